"""Times `danwa agree` on four teachers: GUM's trees, each with a different 3% of the relations changed."""

import argparse
import random
import re
import subprocess
import tempfile
from pathlib import Path

from convert import cpu_seconds

COPIES = 4


def write_teacher(folder: Path, trees: list[Path], seed: int) -> None:
    draw = random.Random(seed).random

    def changed(found: re.Match[str]) -> str:
        return found[0] if draw() > 0.03 else "rel2par changed"

    folder.mkdir()
    for copy in range(COPIES):
        for tree in trees:
            text = re.sub(r"rel2par (?!span)[\w-]+", changed, tree.read_text(encoding="utf-8"))
            (folder / f"{tree.stem}-{copy}.dis").write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--danwa", required=True, help="the program")
    parser.add_argument("--corpora", required=True, type=Path, help="the folder that holds gum/")
    args = parser.parse_args()
    trees = sorted((args.corpora / "gum/rst/lisp_binary").glob("*.dis"))
    with tempfile.TemporaryDirectory() as scratch:
        teachers = [Path(scratch, f"teacher{seed}") for seed in range(4)]
        for seed, teacher in enumerate(teachers):
            write_teacher(teacher, trees, seed)
            with teacher.with_suffix(".jsonl").open("w") as lines:
                subprocess.run([args.danwa, "convert", teacher, "--to", "json"], stdout=lines, check=True)
        for kind, inputs in ("dis", teachers), ("JSON", [one.with_suffix(".jsonl") for one in teachers]):
            start = cpu_seconds()
            output = ["--threads", "1", "-o", f"{scratch}/silver.jsonl"]
            subprocess.run([args.danwa, "agree", *inputs, *output], check=True)
            print(f"from {kind}: {COPIES * len(trees) / (cpu_seconds() - start):.0f} documents a CPU second")


if __name__ == "__main__":
    main()
