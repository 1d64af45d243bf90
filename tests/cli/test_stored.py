"""What users stored in a released format opens, whole. The files in tests/stored are never written again."""

import json

import pytest


@pytest.fixture
def stored(root):
    return root / "tests/stored/format-1"


def test_a_document_keeps_every_layer(danwa, stored):
    lines = (stored / "documents.jsonl").read_text().splitlines()
    written = danwa("convert", stored / "documents.jsonl", "--to", "json").stdout.splitlines()
    assert list(map(json.loads, written)) == list(map(json.loads, lines))


def test_a_model_gives_its_tree(danwa, stored):
    expected = json.loads((stored / "parsed.json").read_text())
    parsed = json.loads(
        danwa("parse", "--model", stored / "model", "--to", "json", stdin=expected["text"]).stdout
    )
    assert parsed["edus"] == expected["edus"]
    assert parsed["rst"] == [pytest.approx(node, abs=0.02) for node in expected["rst"]]
