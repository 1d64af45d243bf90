"""The RST model's speed: against peers and the machine, from a cold start, and by threads and length."""

import argparse
import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import gum
import peers


@dataclass
class Program:
    danwa: Path
    model: str
    instructions: str = ""

    def environment(self) -> dict[str, str]:
        return os.environ | {"DANWA_CPU": self.instructions}

    def parse(self, source: Path, threads: int, runs: int = 3) -> list[float]:
        """The whole process, text in to JSON out: the seconds of each run."""
        command = [
            self.danwa,
            "parse",
            source,
            "--to",
            "json",
            "--model",
            self.model,
            "--threads",
            str(threads),
        ]
        seconds = []
        for _ in range(runs):
            start = time.perf_counter()
            subprocess.run(
                list(map(str, command)), stdout=subprocess.DEVNULL, env=self.environment(), check=True
            )
            seconds.append(time.perf_counter() - start)
        return seconds

    def measured(self, source: Path) -> tuple[float, float]:
        """Seconds and megabytes, by GNU time: a child of this process would count PyTorch's memory too."""
        command = ["time", "-f", "%e %M", str(self.danwa), "parse", str(source), "--model", self.model]
        done = subprocess.run(
            [*command, "--to", "json"], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True
        )
        seconds, kilobytes = map(float, done.stderr.split())
        return seconds, kilobytes * 1024 / 1e6

    def encoder(self, folder: Path, threads: int) -> gum.Json:
        command = [self.danwa.with_name("time_encoder"), self.model, threads, *sorted(folder.iterdir())]
        runs = [
            json.loads(subprocess.check_output(list(map(str, command)), env=self.environment()))
            for _ in range(3)
        ]
        best: gum.Json = min(runs, key=lambda run: run["seconds"])
        return best | {peak: max(run[peak] for run in runs) for peak in ("int8_peak", "float_peak")}


def write_folder(folder: Path, texts: list[str]) -> Path:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number:05}.txt").write_text(text, encoding="utf-8")
    return folder


def ceiling_seconds(shape: dict[str, int], encoder: gum.Json, threads: int) -> float:
    """The encoder's int8 products and float attention at the processor's peak, with nothing else."""
    lengths = [len(window) for window in encoder["windows"]]
    products = sum(lengths) * shape["width"] * (4 * shape["width"] + 2 * shape["inner"])
    attention = sum(length * length for length in lengths) * 2 * shape["width"]
    return float(
        shape["layers"] * (products / encoder["int8_peak"] + attention / encoder["float_peak"]) / threads
    )


def against_peers(program: Program, folder: Path, texts: list[str], threads: int) -> None:
    words = sum(len(text.split()) for text in texts)
    shape = json.loads(subprocess.check_output([program.danwa, "model", "info", program.model]))["encoder"]
    best = program.encoder(folder, threads)
    peer = peers.isanlp_encoder_seconds(texts, threads)
    onnx = peers.onnx_runtime_seconds(shape, best["windows"], threads)
    print(f"{len(texts)} documents, {words} words, {threads} threads")
    print(f"isanlp_rst's encoder alone: {words / peer:.0f} words/s")
    print(f"ONNX Runtime int8, our encoder's shape: {words / onnx:.0f} words/s")
    for instructions in sorted(
        {best["instructions"], "avx2" if "avx" in best["instructions"] else ""} - {""}
    ):
        capped = Program(program.danwa, program.model, instructions)
        encoder = capped.encoder(folder, threads)
        whole = min(capped.parse(folder, threads))
        print(f"danwa on {instructions}: {words / whole:.0f} words/s, {peer / whole:.1f}x the peer")
        print(f"  encoder: {onnx / encoder['seconds']:.2f}x ONNX Runtime")
        if encoder["int8_peak"]:
            share = ceiling_seconds(shape, encoder, threads) / encoder["seconds"]
            print(f"  encoder: {share:.0%} of the ceiling")
        print(f"  all else: {1 - encoder['seconds'] / whole:.0%} of the time")


def by_shape(program: Program, scratch: Path, texts: list[str]) -> None:
    source = scratch / "input.txt"
    source.write_text("The ferry stopped running because the landing had begun to sink.\n")
    start = statistics.median(program.parse(source, 1, runs=21))
    print(f"one sentence: {1000 * start:.0f} ms, {program.measured(source)[1]:.0f} MB")

    paragraphs = [paragraph for text in texts for paragraph in text.split("\n\n")]
    words = sum(len(paragraph.split()) for paragraph in paragraphs)

    def repeated(size: int) -> list[str]:
        return [paragraphs[i % len(paragraphs)] for i in range(size * len(paragraphs) // words)]

    source.write_text("\n\n".join(repeated(30_000)), encoding="utf-8")
    many = write_folder(scratch / "many", repeated(30_000))
    for name, path in (("one long document", source), ("many short documents", many)):
        print(f"two threads, {name}: {min(program.parse(path, 1)) / min(program.parse(path, 2)):.2f}x one")
    shapes = {f"one document of {size} words": "\n\n".join(repeated(size)) for size in (10**4, 10**5, 10**6)}
    bare = re.findall(r"[^\W_]+", " ".join(repeated(10**5)))[: 10**5]
    shapes |= {"100000 words without a mark": " ".join(bare), "100000 one-word lines": "\n".join(bare)}
    for name, text in shapes.items():
        source.write_text(text, encoding="utf-8")
        seconds, megabytes = program.measured(source)
        print(f"{name}: {seconds:.1f} s, {megabytes:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--danwa", type=Path, default=gum.ROOT / "build/release/bin/danwa")
    parser.add_argument(
        "--corpora", type=Path, help="the folder that holds gum/; else the system's licence texts"
    )
    parser.add_argument("--model", default="default")
    options = parser.parse_args()
    if options.corpora:
        texts = [
            document["text"]
            for document in gum.read_split(options.danwa, options.corpora / "gum", "test")[::2]
        ]
    else:
        names = ["Apache-2.0", "Artistic", "GFDL-1.3", "GPL-3", "MPL-2.0"]
        texts = [Path("/usr/share/common-licenses", name).read_text(encoding="utf-8") for name in names]
    program = Program(options.danwa, options.model)
    with tempfile.TemporaryDirectory() as scratch:
        by_shape(program, Path(scratch), texts)
        against_peers(
            program, write_folder(Path(scratch, "texts"), texts), texts, len(os.sched_getaffinity(0))
        )


if __name__ == "__main__":
    main()
