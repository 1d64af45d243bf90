"""The speed of syntax and coreference against a bare pass of roberta-base in transformers, in CPU time."""

import argparse
import json
import subprocess
from pathlib import Path

import gum
import peers


def measured(danwa: Path, model: str, texts: list[str]) -> tuple[float, float]:
    """CPU seconds and megabytes of the whole process on one thread, text in to CoNLL-U out."""
    command = ["time", "-f", "%U %S %M", str(danwa), "graph", "--syntax-model", model, "--threads", "1"]
    command += ["--without", "mini_hub,rst", "--from", "jsonl", "--to", "conllu"]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
    done = subprocess.run(command, input=lines, capture_output=True, text=True, check=True)
    user, system, kilobytes = map(float, done.stderr.split()[-3:])
    return user + system, kilobytes * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--danwa", type=Path, default=gum.ROOT / "build/release/bin/danwa")
    parser.add_argument("--corpora", type=Path, required=True, help="the folder that holds gum/")
    parser.add_argument("--model", default="syntax", help="a model over roberta-base")
    parser.add_argument("--longest", type=int, default=100_000, help="the words of the longest document")
    options = parser.parse_args()
    texts = [document["text"] for document in gum.read_split(options.danwa, options.corpora / "gum", "dev")]

    measured(options.danwa, options.model, ["An adapter is merged on its first use."])
    seconds, megabytes = measured(options.danwa, options.model, ["The ferry stopped running."])
    print(f"one sentence: {seconds:.2f} s, {megabytes:.0f} MB")

    sample = texts[::3]
    words = sum(len(text.split()) for text in sample)
    ours, peer = measured(options.danwa, options.model, sample)[0], peers.roberta_base_cpu_seconds(sample)
    print(f"{len(sample)} documents, {words} words, one thread")
    print(f"roberta-base in transformers: {words / peer:.0f} words/s")
    print(f"danwa: {words / ours:.0f} words/s, {peer / ours:.2f}x the bare pass")

    spaced = "\n\n".join(texts).split(" ")
    size = 10_000
    while size <= options.longest:
        text = " ".join(spaced[i % len(spaced)] for i in range(size))
        seconds, megabytes = measured(options.danwa, options.model, [text])
        print(f"one document of {len(text.split())} words: {seconds:.1f} s, {megabytes:.0f} MB")
        size *= 10


if __name__ == "__main__":
    main()
