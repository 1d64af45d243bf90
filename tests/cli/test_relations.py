"""`danwa relations`, and `danwa train` for the tasks relations and mage-gru."""

import json
import random

import pytest
from tiny_training import CLAUSES

from .test_relation_formats import quoted

TEXT = "We left because they sang. It rained if the bus came."


@pytest.fixture(scope="module")
def relations(danwa, relations_model):
    return lambda *args, **options: danwa("relations", "--model", relations_model, *args, **options)


def test_raw_text_gets_relations_and_its_tree_signals(relations):
    line = relations(stdin=TEXT).stdout
    assert quoted(line) == [
        ("Explicit", ["Contingency.Cause.Reason"], "We left", "they sang.", "because"),
        (
            "Implicit",
            ["Contingency.Cause.Reason"],
            "We left because they sang.",
            "It rained if the bus came.",
            "",
        ),
        ("Explicit", ["Contingency.Condition.Arg2-as-cond"], "It rained", "the bus came.", "if"),
    ]
    document = json.loads(line)
    assert all(
        0.5 < one["probability"] <= 1 and 0.5 < one["sense_probability"] <= 1 for one in document["relations"]
    )
    signals = [
        (document["rst"][one["source"]]["first"], one["type"], one["tokens"]) for one in document["signals"]
    ]
    assert signals == [(1, "dm", [{"start": 8, "end": 15}]), (3, "dm", [{"start": 37, "end": 39}])]
    assert relations("--from", "json", stdin=line).stdout == line
    assert 'type="dm" subtype="dm" tokens="3"' in relations("--to", "rs4", stdin=TEXT).stdout
    assert len(relations("--to", "rels", stdin=TEXT).stdout.splitlines()) == 4


def test_no_relation_joins_two_paragraphs_or_lies_in_nothing(relations):
    assert [row[0] for row in quoted(relations(stdin=TEXT.replace(". ", ".\n\n")).stdout)] == ["Explicit"] * 2
    for text in "", "Because":
        assert "relations" not in json.loads(relations(stdin=text).stdout)


def test_a_long_text_is_read_to_its_end(relations):
    found = quoted(relations(stdin=" ".join([TEXT] * 150)).stdout)
    assert [row[4] for row in found if row[0] == "Explicit"] == ["because", "if"] * 150


def test_pairs_keep_their_rows_but_for_the_label(danwa, relations, root, tmp_path):
    gold = root / "tests/fuzz/seeds/rels/pairs.rels"
    header, *rows = gold.read_text().splitlines()
    unlabelled = "\r\n".join([header, *(row.rpartition("\t")[0] + "\t_" for row in rows)]) + "\r\n"
    (tmp_path / "pairs.rels").write_text(unlabelled)
    relations("--pairs", tmp_path / "pairs.rels", "-o", tmp_path / "out.rels")
    assert (tmp_path / "out.rels").read_text() == gold.read_text()
    assert (
        json.loads(danwa("eval", "relations", gold, tmp_path / "out.rels", "--json").stdout)["accuracy"]
        == 100
    )
    assert "no pairs" in relations("--pairs", "--from", "text", stdin=TEXT, status=1).stderr


@pytest.mark.parametrize("recurrence", ["forward", "both"])
def test_mage_gru_learns_and_counts_its_edges(danwa, relations_model, tmp_path, recurrence):
    draw = random.Random(0).gauss
    vectors = {word: [draw(0, 1) for _ in range(16)] for word in " ".join([*CLAUSES, "because if"]).split()}
    vectors["coach"] = [value + 0.1 for value in vectors["bus"]]
    (tmp_path / "vectors.txt").write_text(
        "".join(f"{word} {' '.join(map(str, row))}\n" for word, row in vectors.items())
    )
    danwa(
        "knowledge",
        "-",
        "-o",
        tmp_path / "index",
        stdin="Causes\trained\tshut\nAntonym\tcoach\tleft\nIsA\tthe\tit\n",
    )
    recipe = f"""task = "mage-gru"
        data = {{corpus = "pairs", train = "train.jsonl", dev = "dev.jsonl", types = "implicit"}}
        vectors.file = "vectors.txt"
        knowledge = {{index = "index", neighbours = 2}}
        mage.recurrence = "{recurrence}"
        sizes = {{hidden = 24, part = 2}}
        training = {{optimiser = "adagrad", head_rate = 0.2, pairs = 4, epochs = 30, patience = 8}}"""
    (tmp_path / "mage.toml").write_text(recipe)
    done = danwa(
        "train",
        "mage.toml",
        "--corpus",
        relations_model.parent / "pairs",
        "-o",
        "mage",
        "--threads",
        1,
        cwd=tmp_path,
    )
    said = done.stdout + done.stderr
    before, after = (float(part[:4]) for part in said.split("edges an example: ")[1:])
    assert 0 < before < after
    assert "keeping epoch" in said and "epoch 30/" not in said
    manifest = json.loads((tmp_path / "mage/manifest.json").read_text())
    assert {label for label in manifest["labels"] if label.startswith("edge:")} == {
        "edge:Causes",
        "edge:Causes-reversed",
        "edge:Antonym",
    }
    assert manifest["scores"]["dev.accuracy.implicit"] == 100
    assert (
        "only labels given pairs"
        in danwa("relations", "--model", tmp_path / "mage", stdin=TEXT, status=2).stderr
    )
