"""Times `danwa graph` on parsed CoNLL-U of two lengths, and `danwa eval syntax` against udtools."""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

UDEVAL = """
import sys
from udtools import udeval
print(udeval.evaluate(*map(udeval.load_conllu_file, sys.argv[1:]))["LAS"].correct)
"""


def measure(*command: str | Path) -> tuple[float, int, bytes]:
    """CPU seconds, peak MiB and the output."""
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss >> 10, output


def write_long(source: Path, copies: int, file: Path) -> None:
    """One document that repeats the source's sentences and entities, each copy with a tree of its own."""
    text = re.sub("^# newdoc.*\n", "", source.read_text(), flags=re.M)
    parts = re.split(r"(?<=Discourse=)([^:]*):(\d+)(?:->(\d+))?:(\d+)[^|\n]*", text)
    edus = len(parts) // 5
    with file.open("w") as out:
        for shift in range(0, copies * edus, edus):
            for at in range(0, 5 * edus, 5):
                before, relation, edu, head, height = parts[at : at + 5]
                arrow = f"->{int(head) + shift}" if head else ""
                out.write(f"{before}{relation}:{int(edu) + shift}{arrow}:{height}")
            out.write(parts[-1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--danwa", required=True, help="the program")
    parser.add_argument("--corpora", required=True, type=Path, help="the folder that holds gum/ and ewt/")
    args = parser.parse_args()
    source = args.corpora / "gum/dep/GUM_bio_byron.conllu"
    words = len(re.findall(r"^\d+\t", source.read_text(), re.M))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "long.conllu")
        for copies in (100_000 // words, 1_000_000 // words):
            write_long(source, copies, file)
            for to in ("json", "conllu", "graphml", "dot"):
                cpu, memory, _ = measure(
                    args.danwa, "graph", file, "--threads", "1", "-o", f"{folder}/out.{to}"
                )
                print(f"graph, {copies * words:7} words, {to:8} {cpu:6.2f} s CPU {memory:5} MiB")
            cpu, memory, _ = measure(args.danwa, "eval", "coref", file, file)
            print(f"eval coref, {copies * words:7} words     {cpu:6.2f} s CPU {memory:5} MiB")
        gold = args.corpora / "ewt/en_ewt-ud-train.conllu"
        file.write_text(gold.read_text().replace("\tobl\t", "\tnmod\t"))
        theirs, _, correct = measure(sys.executable, "-c", UDEVAL, gold, file)
        ours, _, report = measure(args.danwa, "eval", "syntax", gold, file, "--json")
    if json.loads(report)["las"]["matched"] != int(correct):
        sys.exit("the two scorers disagree")
    print(f"eval syntax, EWT train: {ours:.2f} s CPU, udtools {theirs:.2f} s, {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
