"""What the reproductions share: a work folder whose finished files are kept, so that a run can go on."""

import argparse
import json
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

from gum import ROOT, Json

Argument = str | Path


class Study:
    def __init__(self, description: str | None, arms: Iterable[str]) -> None:
        parser = argparse.ArgumentParser(description=description)
        parser.add_argument("arms", nargs="*", help=f"run only these, and print no table: {', '.join(arms)}")
        parser.add_argument("--danwa", type=Path, default=ROOT / "build/release/bin/danwa")
        parser.add_argument("--corpora", type=Path, required=True, help="the folder that holds the corpora")
        parser.add_argument("--work", type=Path, required=True, help="for models and predictions")
        parser.add_argument("--vectors", type=Path, help="static word vectors, as spacy_vectors.py writes")
        parser.add_argument("--threads", help="for each command")
        parser.add_argument("--device", default="cpu", help="for training")
        args = parser.parse_args()
        self.arms: list[str] = args.arms
        self.corpora: Path = args.corpora
        self.work: Path = args.work
        self.vectors: Path | None = args.vectors
        self.program: Path = args.danwa
        self.device: str = args.device
        self.threads = ["--threads", args.threads] if args.threads else []
        self.work.mkdir(parents=True, exist_ok=True)

    def made(self, name: str, *arguments: Argument) -> Path:
        """The file or folder that a verb writes."""
        output = self.work / name
        if not output.exists():
            threads = [] if arguments[0] == "knowledge" else self.threads
            subprocess.run([self.program, *arguments, *threads, "-o", output], check=True)
        return output

    def trained(self, name: str, recipe: str, corpus: Path, settings: Json) -> Path:
        model = self.work / name
        if not (model / "manifest.json").exists():
            settings = settings | ({} if recipe == "svm.toml" else {"training.score_every": 100})
            sets = [word for key, value in settings.items() for word in ("--set", f"{key}={value}")]
            command: list[Argument] = [self.program, "train", ROOT / "recipes" / recipe, "--corpus", corpus]
            subprocess.run([*command, *sets, *self.threads, "--device", self.device, "-o", model], check=True)
        return model

    def printed(self, *arguments: Argument) -> list[Json]:
        done = subprocess.run([self.program, *arguments], stdout=subprocess.PIPE, check=True)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def scores(self, task: str, *arguments: Argument) -> Json:
        return self.printed("eval", task, *arguments, "--json")[0]

    def written(self, name: str, documents: Iterable[Json]) -> Path:
        output = self.work / name
        if not output.exists():
            output.parent.mkdir(parents=True, exist_ok=True)
            aside = output.with_suffix(".part")
            aside.write_text("".join(json.dumps(document) + "\n" for document in documents))
            aside.rename(output)
        return output

    def gum_files(self, corpus: str, *splits: str) -> list[Path]:
        """Without Reddit, whose text is underscores."""
        listing = (
            line.split("\t") for line in (self.corpora / corpus / "splits.tsv").read_text().splitlines()
        )
        names = [name for name, split in listing if split in splits and not name.startswith("GUM_reddit")]
        return [self.corpora / corpus / "dep" / f"{name}.conllu" for name in names]

    def static_vectors(self) -> Path:
        if self.vectors is None:
            raise SystemExit("this arm needs --vectors")
        return self.vectors


def documents_in(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def with_interval(row: Json, key: str) -> str:
    return f"{row[key]:.1f} ({row['low']:.1f} to {row['high']:.1f})"


def print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells), "|")
