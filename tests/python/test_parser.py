import itertools
import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import danwa
import pytest


@pytest.fixture(scope="module")
def parser():
    return danwa.Parser(threads=2)


@pytest.mark.parametrize("verb", ["parse", "segment"])
def test_the_result_is_the_programs(verb, story, program, tmp_path):
    (tmp_path / "story.txt").write_text(story)
    document = getattr(danwa, verb)(danwa.Document(story, id="story"))
    assert document.to_json() + "\n" == program(verb, tmp_path / "story.txt", "--to", "json").stdout
    assert len(document.nodes) == (2 * len(document.edus) - 1 if verb == "parse" else 0)


@pytest.mark.parametrize(
    "text", ["Zoë 😀 left.\r\n\r\n東京 e\u0301 [SEP] stayed.", "a\0b came. Then \0 left.", "x"]
)
def test_offsets_count_code_points(parser, text):
    document = parser.parse(text)
    assert document.text == text
    for layer in (document.edus, document.sentences, document.paragraphs, document.leaves):
        assert [text[span.start : span.end] for span in layer] == [span.text for span in layer]
        assert "".join("".join(span.text.split()) for span in layer) == "".join(text.split())


def test_empty_text_has_no_edus(parser):
    document = parser.parse(" \n")
    assert (document.edus, document.roots, document.dependencies()) == ((), (), [])
    with pytest.raises(danwa.InputError, match="0 roots"):
        _ = document.root


def test_given_edus_are_kept_and_the_argument_is_unchanged(parser):
    given = danwa.Document("We left\nearly because\nit rained.", format="edus")
    assert [edu.text for edu in parser.parse(given).edus] == ["We left", "early because", "it rained."]
    assert given.to_dict()["rst"] == []


def test_a_lone_surrogate_is_named(parser):
    with pytest.raises(danwa.InputError, match="character 3 is the lone surrogate U[+]DCE9"):
        parser.parse("caf\udce9")


def test_pipe_keeps_the_order_whatever_the_batch(parser, story):
    texts = [story[: 12 * size] for size in (9, 1, 17, 0, 4, 12, 2)]
    expected = [parser.parse(text) for text in texts]
    assert list(parser.pipe(texts)) == expected
    assert list(parser.pipe(iter(texts), batch_size=3)) == expected
    assert list(parser.pipe(texts, trees=False)) == [parser.segment(text) for text in texts]


def test_pipe_reads_only_a_batch_ahead(parser):
    numbers = itertools.count()
    documents = parser.pipe((f"Text {number}." for number in numbers), batch_size=4)
    assert [next(documents).text for _ in range(5)] == [f"Text {number}." for number in range(5)]
    assert next(numbers) == 8


def test_pipe_delivers_what_precedes_a_bad_text(parser):
    texts = ["One.", "\ud800", "Three."]
    documents = parser.pipe(texts)
    assert next(documents).text == "One."
    with pytest.raises(danwa.InputError, match=r"texts\[1\].*surrogate"):
        next(documents)
    kinds = [type(result) for result in parser.pipe(texts, errors="yield")]
    assert kinds == [danwa.Document, danwa.InputError, danwa.Document]


def test_pipe_delivers_what_precedes_a_failure_of_its_source(parser):
    documents = parser.pipe(f"Part {1 // number}." for number in (1, 0))
    assert next(documents).text == "Part 1."
    with pytest.raises(ZeroDivisionError):
        next(documents)


def test_threads_share_a_parser(parser, story):
    texts = [f"Case {number}. {story}" for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(parser.parse, texts)) == list(parser.pipe(texts))


def test_a_parser_pickles_with_its_options(story, program):
    copy = pickle.loads(pickle.dumps(danwa.Parser(threads=3, decoder="greedy")))
    expected = json.loads(program("parse", "--decoder", "greedy", "--to", "json", stdin=story).stdout)
    assert (copy.threads, copy(story).to_dict()["rst"]) == (3, expected["rst"])


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: danwa.Parser("absent"), danwa.ModelError, "absent: no such model"),
        (lambda: danwa.Parser("caf\udce9"), danwa.ModelError, r"caf\\xe9: no such model"),
        (lambda: danwa.Parser(threads=0), danwa.UsageError, "threads=0"),
        (lambda: danwa.Parser(decoder="beam"), danwa.UsageError, "one of mbr, greedy"),
        (lambda: danwa.Document("a", format="pdf"), danwa.UsageError, "rs3"),
        (lambda: danwa.Document("a", paragraphs="some"), danwa.UsageError, "blank-lines"),
        (lambda: danwa.Document("<rst>", format="rs3"), danwa.InputError, "text:1"),
        (lambda: danwa.Document(" " * (2**28 + 1)), danwa.LimitError, "256 MiB"),
        (lambda: danwa.read("absent.txt"), danwa.FileError, "absent.txt"),
        (lambda: danwa.parse(b"bytes"), TypeError, "not bytes"),
        (lambda: danwa.parse(None), TypeError, "not NoneType"),
        (lambda: danwa.Parser().pipe("one text"), TypeError, "call parse"),
    ],
)
def test_each_fault_has_its_exception(call, kind, message):
    with pytest.raises(kind, match=message) as caught:
        call()
    assert type(caught.value) is kind


def test_top_k_lists_labels_and_survives_a_pickle():
    parser = pickle.loads(pickle.dumps(danwa.Parser(top_k=3, language="en")))
    root, left, right = parser.parse("It rained, so we left.").nodes
    assert len(root.labels) == 3 and not left.labels
    assert root.labels[0].relation in (left.relation, right.relation)
    assert root.labels[0].probability == pytest.approx(left.label_probability, abs=1e-3)
    with pytest.raises(danwa.UsageError, match="gum"):
        danwa.Parser(treebank="rstdt")
