"""A model's scores on its treebanks other than GUM or, if it has none, on GUM 9 in 18 classes."""

import json
import subprocess
from pathlib import Path

import gum
from accuracy import report, scores


def read_split(danwa: Path, folder: Path, files: str, split: str) -> list[gum.Json]:
    """The gold documents, where `files` is their path with {} for the name."""
    listing = [line.split("\t") for line in (folder / "splits.tsv").read_text().splitlines()]
    paths = [folder / files.format(name) for name, part in listing if part == split and "reddit" not in name]
    done = subprocess.run([danwa, "convert", *paths, "--to", "json"], capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def main() -> None:
    options = gum.read_arguments(__doc__)
    danwa = options.danwa
    treebanks = json.loads(subprocess.check_output([danwa, "model", "info", options.model]))["treebanks"]
    if len(treebanks) == 1:
        gold = read_split(danwa, options.corpora / "gum-v9", "dep/{}.conllu", options.split)
        parsed = gum.run(danwa, ["parse", "--model", options.model], gold)
        report("gum-v9, gold EDUs", scores(danwa, gold, parsed, "--relations", "rstdt18"))
    for name in [treebank["name"] for treebank in treebanks if treebank["name"] != "gum"]:
        gold = read_split(danwa, options.corpora / "treebanks" / name, "rs3/{}.rs3", options.split)
        forms = {name: [document["text"] for document in gold]}
        if name.startswith("zho"):
            forms["  without spaces"] = [text.replace(" ", "") for text in forms[name]]
        for form, texts in forms.items():
            raw = [{"id": document["id"], "text": text} for document, text in zip(gold, texts, strict=True)]
            parsed = gum.run(danwa, ["parse", "--model", options.model, "--treebank", name], raw)
            report(form, scores(danwa, gold, parsed))


if __name__ == "__main__":
    main()
