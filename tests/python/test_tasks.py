import json
import pickle

import danwa
import pytest


def test_chunks_are_the_programs(story, program):
    lines = program("chunk", "--max-words", 16, "--overlap", 1, stdin=story).stdout.splitlines()
    expected = [danwa.Chunk(line["start"], line["end"], line["text"]) for line in map(json.loads, lines)]
    assert len(expected) > 2
    assert danwa.chunk(story, max_words=16, overlap=1) == expected
    assert pickle.loads(pickle.dumps(danwa.Chunker(max_words=16, overlap=1))).chunk(story) == expected


def test_a_chunk_has_its_heading_path():
    page = danwa.Document("# Boats\n\nThey float well.\n\n## Ferries\n\nThey carry cars.", format="markdown")
    assert danwa.chunk(page, max_words=5)[-1].headings == ("Boats", "Ferries")


def test_a_chunk_of_a_web_page_has_its_prose():
    (chunk,) = danwa.chunk(danwa.Document("<p>They <b>float</b> well.</p>", format="html"))
    assert (chunk.prose, "<b>" in chunk.text) == ("They float well.", True)


def test_a_given_tree_is_used_as_it_is(treebank):
    snow = danwa.Document(treebank, format="rs3")
    assert danwa.summarize(snow, max_words=9) == danwa.Summary(
        "Café 😀 shut , buses stopped , schools closed", (0, 1, 2)
    )
    scores = danwa.salience(snow)
    assert scores[0] == 1 > scores[3] > 0


def test_the_summary_and_salience_are_the_programs(story, program):
    expected = json.loads(program("summarize", "--max-words", 20, "--to", "json", stdin=story).stdout)
    summary = danwa.summarize(story, 20)
    assert (str(summary), list(summary.edus)) == (
        expected["text"],
        [edu["index"] for edu in expected["edus"]],
    )
    assert danwa.salience(story) == pytest.approx(expected["salience"], abs=1e-3)


def test_scores_are_the_programs(treebank, program, tmp_path):
    (tmp_path / "gold.rs3").write_text(treebank)
    (tmp_path / "other.rs3").write_text(treebank.replace("causal-cause", "causal-result"))
    gold, other = danwa.read(tmp_path / "gold.rs3", tmp_path / "other.rs3")
    command = ["eval", "rst", tmp_path / "gold.rs3", tmp_path / "other.rs3", "--json"]
    assert danwa.evaluate(gold, other) == json.loads(program(*command).stdout)
    mapped = program(*command, "--relations", "gum15", "--baseline", tmp_path / "gold.rs3").stdout
    assert danwa.evaluate([gold], [other], relations="gum15", baseline=gold) == json.loads(mapped)
    with pytest.raises(danwa.InputError):
        danwa.evaluate(gold, danwa.parse("Another text."))


@pytest.mark.parametrize("options", [{"max_words": 0}, {"max_words": 5, "max_chars": 50}, {"overlap": -1}])
def test_wrong_limits_are_refused(options):
    with pytest.raises(danwa.UsageError):
        danwa.Chunker(**options)
