"""The formats of discourse relations, `danwa eval relations` and `danwa knowledge`."""

import json
import re

import pytest

RAW = "Zoë left because it rained. The bus came."
EXPECTED = [
    ("Explicit", ["Contingency.Cause.Reason"], "Zoë left", "it rained", "because"),
    ("Implicit", ["Expansion.Conjunction"], "Zoë left because it rained", "The bus came", ""),
]


@pytest.fixture(scope="module")
def seeds(root):
    return root / "tests/fuzz/seeds"


def quoted(line):
    document = json.loads(line)

    def text(spans):
        return " … ".join(document["text"][span["start"] : span["end"]] for span in spans)

    parts = "arg1", "arg2", "connective"
    return [
        (one["type"], one.get("senses"), *(text(one.get(part, ())) for part in parts))
        for one in document["relations"]
    ]


def pdtb3(*rows):
    columns = 0, 1, 8, 14, 20
    return "".join(
        "|".join(dict(zip(columns, row, strict=True)).get(at, "") for at in range(34)) + "\r\n"
        for row in rows
    )


def test_each_format_gives_the_same_relations(danwa, seeds, tmp_path):
    (tmp_path / "raw").mkdir()
    (tmp_path / "raw/bus").write_text(RAW)
    rows = (
        ("Explicit", "9..16", "contingency.cause.reason", "0..8", "17..26"),
        ("Implicit", "", "Expansion.Conjunction", "0..26", "28..40"),
    )
    (tmp_path / "bus.pipe").write_text("\ufeff" + pdtb3(*rows))
    raw = "--raw", tmp_path / "raw"
    for source in [seeds / "pdtb/bus.pipe"], [seeds / "conll16/bus.json", "--from", "conll16"]:
        for options in (), raw:
            assert quoted(danwa("convert", *source, *options, "--to", "json").stdout) == EXPECTED
    line = danwa("convert", tmp_path / "bus.pipe", *raw, "--to", "json").stdout
    assert (quoted(line), json.loads(line)["text"]) == (EXPECTED, RAW)
    assert danwa("convert", "--from", "json", "--to", "json", stdin=line).stdout == line
    assert "--raw" in danwa("convert", tmp_path / "bus.pipe", status=1).stderr
    (tmp_path / "raw/bus").write_text(RAW[:20])
    assert (
        "bus.pipe:1: this relation ends at character 26"
        in danwa("convert", tmp_path / "bus.pipe", *raw, status=1).stderr
    )


def test_offsets_may_be_written_as_a_data_frame_does(danwa, seeds):
    floats, changed = re.subn(r"(\d)\]", r"\1.0]", (seeds / "conll16/bus.json").read_text())
    assert (
        changed
        and quoted(danwa("convert", "--from", "conll16", "--to", "json", stdin=floats).stdout) == EXPECTED
    )


def test_a_tables_direction_is_the_senses_and_not_the_arguments(danwa, seeds):
    table = (
        (seeds / "rels/pairs.rels")
        .read_text()
        .replace("arg2-as-cond", "arg1-as-cond")
        .replace("1<2", "1>2", 1)
    )
    line = danwa("convert", "--from", "rels", "--to", "json", stdin=table).stdout
    assert quoted(line)[0][2:4] == ("We left", "if they sang .")
    rows = danwa("convert", "--from", "json", "--to", "rels", stdin=line).stdout.splitlines()
    assert [row.split("\t")[11] for row in rows[:3]] == ["dir", "1>2", "1<2"]


def test_a_table_is_written_as_it_is_read(danwa, seeds):
    table = danwa("convert", seeds / "rels/pairs.rels", "--to", "rels").stdout
    lines = [
        danwa("convert", "--from", "rels", "--to", "json", stdin=one).stdout
        for one in (table, (seeds / "rels/pairs.rels").read_text())
    ]
    assert quoted(lines[0]) == quoted(lines[1])
    assert quoted(lines[0])[0] == (
        "Explicit",
        ["Contingency.Condition.Arg2-as-cond"],
        "We left",
        "if they sang .",
        "",
    )


def test_either_gold_sense_is_right_to_the_second_level(danwa, tmp_path):
    def written(name, *senses):
        relations = [
            {
                "type": "Implicit",
                "senses": own,
                "arg1": [{"start": i, "end": i + 1}],
                "arg2": [{"start": 9, "end": 16}],
            }
            for i, own in enumerate(senses)
        ]
        (tmp_path / name).write_text(json.dumps({"format": 1, "text": RAW, "relations": relations}))
        return tmp_path / name

    cause, contrast = "Contingency.Cause", "Comparison.Contrast"
    gold = written("gold.json", [f"{cause}.Reason"], [cause, contrast], [contrast])
    predicted = written("predicted.json", [f"{cause}.Result"], [contrast], [cause])
    scores = json.loads(danwa("eval", "relations", gold, predicted, "--baseline", gold, "--json").stdout)
    assert (scores["accuracy"], scores["macro_f1"]) == pytest.approx((200 / 3, 200 / 3), abs=1e-3)
    assert (scores["senses"][cause]["precision"], scores["senses"][cause]["recall"]) == (50, 100)
    assert scores["implicit"]["difference"] == pytest.approx(-100 / 3, abs=1e-3)


def test_conceptnets_assertions_and_triples_give_one_index(danwa, tmp_path):
    def assertion(start, end):
        return f"/a/[x]\t/r/IsA\t/c/{start}\t/c/{end}\t{{}}\n"

    official = (
        assertion("en/ice_cream/n", "en/food")
        + assertion("de/eis", "en/food")
        + assertion("en/ice_cream", "en/food/n/wn")
    )
    assert "terms: 2, edges: 1" in danwa("knowledge", "-", "-o", tmp_path / "a", stdin=official).stderr
    danwa(
        "knowledge",
        "-",
        "-o",
        tmp_path / "b",
        stdin='\ufeffIsA\tIce cream\tfood\r"IsA"\t"ice_cream"\t"food"\r\n\r\n',
    )
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert (
        "standard input:1: expected"
        in danwa("knowledge", "-", "-o", tmp_path / "c", stdin="IsA,a,b", status=1).stderr
    )
    assert not (tmp_path / "c").exists()
