"""`danwa chunk` and `danwa summarize`. The searches themselves are tested in tests/tasks."""

import json
import os

import pytest

BRIDGE = """( Root (span 1 4)
  ( Nucleus (span 1 2) (rel2par span)
    ( Nucleus (leaf 1) (rel2par span) (text _!The café will close_!) )
    ( Satellite (leaf 2) (rel2par cause) (text _!because it leaks._!) ) )
  ( Satellite (span 3 4) (rel2par elaboration)
    ( Satellite (leaf 3) (rel2par condition) (text _!If it snows,_!) )
    ( Nucleus (leaf 4) (rel2par span) (text _!repairs will wait._!) ) ) )
"""
GUIDE = """# Guide

Water the seedlings each morning, because the soil dries out by noon.

## Tools *needed*

- a trowel with a narrow blade
- a can that pours slowly

## Script

```sh
echo one two three four five
echo six seven eight nine ten
echo eleven twelve thirteen fourteen fifteen
```
"""


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def without_model(danwa, tmp_path):
    def run(*args, **options):
        return danwa(*args, "--from", "dis", "--model", tmp_path / "absent", stdin=BRIDGE, **options)

    return run


def test_a_given_tree_needs_no_model(without_model):
    chunks = records(without_model("chunk", "--max-words", 10))
    assert [(c["index"], c["start"], c["end"], c["text"]) for c in chunks] == [
        (0, 0, 37, "The café will close because it leaks."),
        (1, 38, 69, "If it snows, repairs will wait."),
    ]
    assert without_model("summarize", "--max-words", 5).stdout == "The café will close\n"
    (summary,) = records(without_model("summarize", "--max-words", 5, "--to", "json"))
    assert summary["edus"] == [{"index": 0, "start": 0, "end": 19}]
    assert summary["salience"] == pytest.approx([1, 1 / 2, 1 / 3, 1 / 2], abs=1e-5)


@pytest.mark.parametrize("name", ["short.jsonl", "SHORT.JSON"])
def test_the_extension_asks_for_a_summary_in_json(without_model, tmp_path, name):
    without_model("summarize", "--max-words", 5, "-o", tmp_path / name)
    assert json.loads((tmp_path / name).read_text())["text"] == "The café will close"


def test_an_empty_summary_is_explained(without_model):
    done = without_model("summarize", "--max-words", 3)
    assert done.stdout == "\n" and "raise --max-words" in done.stderr


def test_text_needs_the_model(danwa, tmp_path):
    assert "absent" in danwa("chunk", "--model", tmp_path / "absent", stdin="It rained.", status=1).stderr


def test_tokens_leave_room_for_the_special_two(without_model, tmp_path):
    words = ["[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    tokenizer = {
        "added_tokens": [{"id": id_, "content": word, "special": True} for id_, word in enumerate(words)],
        "normalizer": {"type": "BertNormalizer", "lowercase": True},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "max_input_chars_per_word": 100,
            "vocab": {w: i for i, w in enumerate(words)},
        },
    }
    (tmp_path / "tokenizer.json").write_text(json.dumps(tokenizer))
    offline = os.environ | {"HF_HUB_OFFLINE": "1"}
    # The text has 13 words and 3 marks.
    for name in (tmp_path, tmp_path / "tokenizer.json"):
        for limit, chunks in ((18, 1), (17, 2)):
            done = without_model("chunk", "--max-tokens", limit, "--tokenizer", name, env=offline)
            assert len(records(done)) == chunks


def test_markdown_keeps_its_marks_and_headings(danwa):
    chunks = records(danwa("chunk", "--from", "markdown", "--max-words", 18, stdin=GUIDE))
    assert all(GUIDE[c["start"] : c["end"]] == c["text"] and len(c["text"].split()) <= 18 for c in chunks)
    assert " ".join(c["text"] for c in chunks).split() == GUIDE.split()
    assert [c["headings"] for c in chunks] == [
        ["Guide"],
        ["Guide", "Tools needed"],
        *[["Guide", "Script"]] * 2,
    ]
    assert chunks[3]["text"].startswith("echo")


def test_a_page_gives_prose_without_its_scripts(danwa):
    page = (
        f"<html><h1>Rain</h1><p>It <b>rained</b> all day.</p><script>{'x = 1; ' * 30}</script><p>We left.</p>"
    )
    chunks = records(danwa("chunk", "--from", "html", "--max-words", 20, stdin=page))
    assert [c["prose"] for c in chunks] == ["Rain\n\nIt rained all day.", "We left."]
    assert all(page[c["start"] : c["end"]] == c["text"] for c in chunks)


def test_records_keep_their_ids_and_fields(danwa):
    lines = '{"id": "a", "text": "It rained.", "url": 1}\n{"id": "b", "text": " "}\n'
    assert records(danwa("chunk", "--from", "jsonl", stdin=lines)) == [
        {
            "id": "a",
            "index": 0,
            "start": 0,
            "end": 10,
            "text": "It rained.",
            "headings": [],
            "meta": {"url": 1},
        }
    ]
    assert danwa("summarize", "--from", "jsonl", stdin=lines).stdout == "It rained.\n\n"
