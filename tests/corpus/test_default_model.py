"""The shipped model keeps the scores that its manifest states."""

import json

import pytest


def test_dev_scores_from_raw_text(danwa, corpora, tmp_path):
    splits = [line.split("\t") for line in (corpora / "gum/splits.tsv").read_text().splitlines()]
    files = [
        corpora / f"gum/dep/{name}.conllu" for name, part in splits if part == "dev" and "reddit" not in name
    ]
    for line in danwa("convert", *files, "--to", "json").stdout.split("\n")[:-1]:
        document = json.loads(line)
        (tmp_path / f"{document['id']}.txt").write_text(document["text"])
    parsed = danwa("parse", tmp_path, "--to", "json").stdout
    (tmp_path / "parsed.json").write_text(parsed)
    scores = json.loads(
        danwa("eval", "rst", corpora / "gum", tmp_path / "parsed.json", "--split", "dev", "--json").stdout
    )
    stated = json.loads(danwa("model", "info", "default").stdout)["scores"]
    # Instruction sets round floats differently, which moves a few close choices.
    assert scores["segmentation"]["f1"] == pytest.approx(stated["dev.raw_text.segmentation"], abs=0.3)
    assert scores["full"]["f1"] == pytest.approx(stated["dev.raw_text.full"], abs=0.7)
