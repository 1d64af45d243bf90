"""`--device cuda` against the CPU on GUM: words a second, and how far the trees agree."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

from gum import read_arguments, read_split

COPIES = 3


def main() -> None:
    args = read_arguments(__doc__)
    documents = read_split(args.danwa, args.corpora / "gum", args.split)
    lines = "".join(json.dumps({"id": one["id"], "text": one["text"]}) + "\n" for one in documents)
    words = sum(len(one["text"].split()) for one in documents)

    def seconds(text: str, device: str, threads: int, output: Path) -> float:
        command = [args.danwa, "parse", "--from", "jsonl", "--model", args.model, "--to", "json"]
        began = time.perf_counter()
        with output.open("w") as file:
            options = "--device", device, "--threads", str(threads)
            subprocess.run([*command, *options], input=text.encode(), stdout=file, check=True)
        return time.perf_counter() - began

    with tempfile.TemporaryDirectory() as folder:
        outputs = {device: Path(folder, f"{device}.jsonl") for device in ("cpu", "cuda")}
        for device, threads in ("cuda", 1), ("cuda", 4), ("cpu", 4):
            # The difference leaves out the start.
            more, once = (seconds(lines * n, device, threads, outputs[device]) for n in (1 + COPIES, 1))
            print(f"{device}, {threads} threads: {COPIES * words / (more - once):,.0f} words/s; {once:.1f} s")
        for gold, predicted in (
            (outputs["cpu"], outputs["cuda"]),
            *((args.corpora / "gum", output) for output in outputs.values()),
        ):
            split = ["--split", args.split] if gold.is_dir() else []
            command = [args.danwa, "eval", "rst", gold, predicted, *split, "--json"]
            scores = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
            print(f"{predicted.stem} against {gold.stem}: Full {scores['full']['f1']:.1f}")


if __name__ == "__main__":
    main()
