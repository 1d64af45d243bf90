"""Times the installed Python package against the program, on GUM's texts.

Bulk input as whole processes, one sentence through a loaded parser, the scaling of Python threads (alone,
with torch imported before or after, and after a fork), and the memory of streaming. Each job runs in an
interpreter of its own. Wall-clock times need a quiet machine.
"""

import argparse
import importlib
import importlib.util
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gum import ROOT, read_split

SENTENCE = "The ferry left late because the harbour had frozen during the night."
CORES = len(os.sched_getaffinity(0))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def bulk(model: str, path: str) -> None:
    import danwa

    for document in danwa.Parser(model).pipe(danwa.stream(path)):
        print(document.to_json())


def sentence(model: str) -> None:
    import danwa

    parser = danwa.Parser(model)
    times = [seconds(lambda: parser.parse(SENTENCE).root.children) for _ in range(300)]
    print(f"median {statistics.median(times) * 1e3:.2f} ms, 99% under {sorted(times)[-4] * 1e3:.2f} ms")


def threads(model: str, path: str, setting: str) -> None:
    if setting == "torch first":
        importlib.import_module("torch").ones(256, 256).mul(2)
    import danwa

    if setting == "torch last":
        importlib.import_module("torch").ones(256, 256).mul(2)
    parser = danwa.Parser(model, threads=1)
    documents = danwa.read(path)[:600]
    parser.parse(documents[0])
    if setting == "after a fork" and (child := os.fork()):
        sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))

    def timed(workers: int) -> float:
        with ThreadPoolExecutor(workers) as pool:
            return min(seconds(lambda: list(pool.map(parser.parse, documents))) for _ in range(2))

    print(f"{timed(1) / timed(CORES):.2f}x")


def memory(model: str, count: str) -> None:
    import danwa

    for document in danwa.Parser(model).pipe(f"Number {number} left." for number in range(int(count))):
        assert document.root.text
    print(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.1f} MiB")


def job(function: Callable[..., None], *arguments: object) -> str:
    script = f"import sys, python_speed; python_speed.{function.__name__}(*sys.argv[1:])"
    return output_of(sys.executable, "-c", script, *arguments)


def output_of(*command: object) -> str:
    words = [str(word) for word in command]
    return (
        subprocess.run(words, stdout=subprocess.PIPE, check=True, cwd=ROOT / "bench").stdout.decode().strip()
    )


def compare_bulk(danwa: Path, model: str, path: Path, texts: list[str], rounds: int) -> None:
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    outputs: set[str] = set()
    program, python = [], []
    for _ in range(rounds):
        program.append(
            seconds(lambda: outputs.add(output_of(danwa, "parse", path, "--to", "json", "--model", model)))
        )
        python.append(seconds(lambda: outputs.add(job(bulk, model, path))))
    assert len(outputs) == 1, "Python and the program disagree; build the wheel again"
    words = sum(len(text.split()) for text in texts)
    print(
        f"{len(texts)} {path.stem}: program {words / min(program):,.0f} words/s, "
        f"Python {words / min(python):,.0f} words/s, ratio {min(program) / min(python):.2f}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--danwa", type=Path, default=ROOT / "build/release/bin/danwa")
    parser.add_argument("--corpora", type=Path, required=True, help="the folder that holds gum/")
    parser.add_argument("--model", default="default")
    parser.add_argument("--rounds", type=int, default=2, help="of the bulk runs; the fastest counts")
    parser.add_argument("--stream", type=int, default=100_000, help="how many documents to stream")
    args = parser.parse_args()
    danwa = args.danwa.resolve()
    model = str(Path(args.model).resolve()) if Path(args.model).is_dir() else args.model
    gum = [
        document for split in ("dev", "test") for document in read_split(danwa, args.corpora / "gum", split)
    ]
    sentences = [each["text"][span["start"] : span["end"]] for each in gum for span in each["sentences"]]

    print(f"{CORES} cores, model {model}")
    with tempfile.TemporaryDirectory() as folder:
        short = Path(folder, "sentences.jsonl")
        compare_bulk(
            danwa, model, Path(folder, "documents.jsonl"), [each["text"] for each in gum], args.rounds
        )
        compare_bulk(danwa, model, short, sentences, args.rounds)
        print(f"One sentence of {len(SENTENCE.split())} words: {job(sentence, model)}")
        with_torch = ["torch first", "torch last"] if importlib.util.find_spec("torch") else []
        for setting in ["alone", *with_torch, "after a fork"]:
            print(f"{CORES} Python threads against one, {setting}: {job(threads, model, short, setting)}")
    for count in (1000, args.stream):
        print(f"Peak memory of streaming {count:,} documents: {job(memory, model, count)}")


if __name__ == "__main__":
    main()
