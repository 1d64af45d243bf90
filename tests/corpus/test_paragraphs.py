"""Paragraphs of GUM train and dev are found again in text saved in other ways. `-s` prints the counts."""

import itertools
import json
import re
import textwrap

import pytest


def fill(sentences, width, indent=""):
    return textwrap.fill(" ".join(sentences), width, initial_indent=indent, break_long_words=False)


# Each way has a separator, a writer of one paragraph, and the least precision and recall.
WAYS = {
    "blank lines": ("\n\n", lambda sentences, _: " ".join(sentences), 1, 1),
    "a paragraph a line": ("\n", lambda sentences, _: " ".join(sentences), 1, 1),
    "wrapped, blank lines": ("\n\n", fill, 1, 1),
    "wrapped, first-line indents": (
        "\n",
        lambda sentences, width: fill(sentences, width, "    "),
        0.998,
        0.998,
    ),
    "wrapped, neither": ("\n", fill, 0.98, 0.96),
    "a sentence a line, blank lines": ("\n\n", lambda sentences, _: "\n".join(sentences), 0.9, 1),
}


@pytest.fixture(scope="module")
def texts(corpora):
    splits = dict(line.split() for line in (corpora / "gum/splits.tsv").read_text().splitlines())
    found = []
    for path in sorted((corpora / "gum/dep").glob("*.conllu")):
        if splits[path.stem] != "test" and "reddit" not in path.stem:
            parts = re.split(r"^# newpar$", path.read_text(), flags=re.M)
            found.append(
                [sentences for part in parts if (sentences := re.findall(r"^# text = (.*)", part, re.M))]
            )
    return found


def boundaries(paragraphs):
    return set(itertools.accumulate(len("".join(paragraph.split())) for paragraph in paragraphs[:-1]))


@pytest.mark.parametrize("way", WAYS)
def test_paragraphs_are_found_again(danwa, texts, way):
    between, write, least_precision, least_recall = WAYS[way]
    saved = [between.join(write(p, 60 + number % 41) for p in text) for number, text in enumerate(texts)]
    lines = "".join(json.dumps({"text": text}) + "\n" for text in saved)
    output = danwa("convert", "--from", "jsonl", "--to", "json", stdin=lines).stdout
    right = true = found = whole = 0
    for text, document in zip(texts, map(json.loads, output.splitlines()), strict=True):
        gold = boundaries(["".join(sentences) for sentences in text])
        read = boundaries([document["text"][p["start"] : p["end"]] for p in document["paragraphs"]])
        right, true, found, whole = (
            right + len(gold & read),
            true + len(gold),
            found + len(read),
            whole + (gold == read),
        )
    print(f"\n{way}: {true - right} of {true} missed, {found - right} added, {whole} texts exact")
    assert true > 4000
    assert right / found >= least_precision
    assert right / true >= least_recall
