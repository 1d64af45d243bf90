"""What the benchmarks of chunks and summaries share: GUM's documents, and calls of the program."""

import argparse
import json
import re
import subprocess
from pathlib import Path
from typing import Any

Json = dict[str, Any]
ROOT = Path(__file__).resolve().parent.parent


def read_arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--danwa", type=Path, default=ROOT / "build/release/bin/danwa")
    parser.add_argument("--corpora", type=Path, required=True, help="the folder that holds gum/")
    parser.add_argument("--split", choices=["train", "dev", "test"], default="dev")
    parser.add_argument("--model", default="default")
    return parser.parse_args()


def run(danwa: Path, arguments: list[str], documents: list[Json]) -> list[Json]:
    """The JSON lines that a verb writes for these documents."""
    lines = "".join(json.dumps(document) + "\n" for document in documents)
    command = [str(danwa), *arguments, "--from", "jsonl", "--to", "json"]
    done = subprocess.run(command, input=lines.encode(), stdout=subprocess.PIPE, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def read_split(danwa: Path, gum: Path, split: str) -> list[Json]:
    """Gold trees on raw text, with `heads` (an EDU's index or None) and `summaries` under `meta`.

    The Reddit documents are left out, as their text is underscores.
    """
    listing = [line.split("\t") for line in (gum / "splits.tsv").read_text().splitlines()]
    documents = []
    for name in [name for name, part in listing if part == split and not name.startswith("GUM_reddit")]:
        conllu = gum / "dep" / f"{name}.conllu"
        command = [str(danwa), "convert", str(conllu), "--to", "json"]
        document = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        rows = (gum / "rst/dependencies" / f"{name}.rsd").read_text(encoding="utf-8").split("\n")
        heads = [int(row.split("\t")[6]) for row in rows if row]
        summaries = re.findall(
            r"^# meta::summary\d* = (?:\(.*?\) )?(.*)", conllu.read_text(encoding="utf-8"), re.M
        )
        document["meta"] = {"heads": [head - 1 if head else None for head in heads], "summaries": summaries}
        documents.append(document)
    return documents


def parse(danwa: Path, model: str, documents: list[Json]) -> list[Json]:
    """The model's analyses of the documents' text alone."""
    texts = [{"id": document["id"], "text": document["text"]} for document in documents]
    return run(danwa, ["parse", "--model", model], texts)
