"""danwa convert, on published treebanks."""

import json
import re

import pytest

FOLDERS = [
    "gum/rst/rstweb",
    "gum/rst/lisp_binary",
    "gum-v9/rst/lisp_binary",
    "treebanks/deu-pcc/rs3",
    "treebanks/fas-prstc/rs3",
    "treebanks/rus-rrg/rs3",
    "treebanks/rus-rrt/rs3",
    "treebanks/zho-gcdt/rs3",
    "treebanks/zho-gcdt/rs3-double",
    "treebanks/zho-gcdt/dis",
    "treebanks/zho-gcdt/dis-double",
]


def documents(danwa, folder, *options):
    lines = danwa("convert", folder, "--to", "json", *options).stdout.split("\n")[:-1]
    return {document["id"]: document for document in map(json.loads, lines)}


def layers(found, *keys):
    return {name: [document.get(key) for key in keys] for name, document in found.items()}


def rows(file):
    return [line.split("\t") for line in file.read_text().split("\n") if "\t" in line]


@pytest.mark.parametrize("folder", FOLDERS)
def test_every_file_survives_a_round_trip(danwa, corpora, tmp_path, folder):
    original = documents(danwa, corpora / folder)
    assert len(original) == len(list((corpora / folder).iterdir()))
    for key in ("signals", "secondary_edges"):
        assert any(key in document for document in original.values()) == folder.endswith("rstweb")
    for target in ("rs4", "dis"):
        danwa("convert", corpora / folder, "--to", target, "-o", tmp_path / target)
        keys = ["text", "paragraphs", "edus", "rst"] + ["signals", "secondary_edges"] * (target == "rs4")
        assert layers(documents(danwa, tmp_path / target), *keys) == layers(original, *keys)


def test_gum_converts_to_its_own_binary_trees(danwa, corpora, tmp_path):
    danwa("convert", corpora / "gum/rst/rstweb", "--to", "dis", "--binarise", "-o", tmp_path)
    other_words = []
    for theirs in sorted((corpora / "gum/rst/lisp_binary").iterdir()):
        texts = [file.read_text() for file in (theirs, tmp_path / theirs.name)]
        assert re.sub("_!.*_!", "", texts[0]) == re.sub("_!.*_!", "", texts[1]), theirs.name
        if texts[0] != texts[1] and "reddit" not in theirs.name:
            other_words.append(theirs.stem)
    assert other_words == ["GUM_conversation_artist", "GUM_court_property"]  # GUM spells a word two ways.


def test_gum_converts_to_its_own_dependencies(danwa, corpora, tmp_path):
    danwa("convert", corpora / "gum/rst/rstweb", "--to", "rsd", "-o", tmp_path)
    other_marks = set()
    for theirs in (corpora / "gum/rst/dependencies").iterdir():
        for one, other in zip(rows(theirs), rows(tmp_path / theirs.name), strict=True):
            assert (one[0], one[2], one[6], one[7]) == (other[0], other[2], other[6], other[7]), theirs.name
            marks = [(row[1], sorted(row[8].split("|")), row[9]) for row in (one, other)]
            if marks[0] != marks[1] and "reddit" not in theirs.name:
                other_marks.add(theirs.stem)
    # In the first, GUM's signals are misplaced after a gap in the ids. In the others it leaves out a signal
    # that stands on a nucleus.
    assert other_marks == {"GUM_conversation_gossip", "GUM_letter_marcie3", "GUM_podcast_movie"}


@pytest.mark.parametrize("folder", ["gum/rst/dependencies", "gum/dep"])
def test_gums_dependencies_read_as_its_trees(danwa, corpora, folder):
    trees = layers(documents(danwa, corpora / "gum/rst/rstweb"), "rst")
    assert layers(documents(danwa, corpora / folder), "rst") == trees


def test_discourse_marks_are_spelled_as_in_gum(danwa, corpora):
    def marks(conllu):
        return [sorted(mark.split(";")) for mark in re.findall(r"Discourse=([^|\n]*)", conllu)]

    for theirs in sorted((corpora / "gum/dep").glob("GUM_news_*")):
        ours = danwa("convert", corpora / f"gum/rst/rstweb/{theirs.stem}.rs4", "--to", "conllu").stdout
        assert marks(ours) == marks(theirs.read_text()), theirs.name


def test_gum_converts_to_the_disrpt_samples(danwa, corpora, tmp_path):
    sample = corpora / "disrpt-samples/eng.erst.gum_dev.sample.tok"
    names = list(documents(danwa, sample))
    files = [corpora / f"gum/rst/rstweb/{name}.rs4" for name in names]
    assert "".join(danwa("convert", file, "--to", "tok").stdout for file in files) == sample.read_text()

    def without_sentences(table):
        return {(*row[:5], *row[11:14]) for row in table}

    ours = [
        line.split("\t") for f in files for line in danwa("convert", f, "--to", "rels").stdout.splitlines()
    ]
    assert without_sentences(rows(sample.with_suffix(".rels"))) <= without_sentences(ours)
    assert layers(documents(danwa, sample.with_suffix(".rels")), "text", "edus") == layers(
        documents(danwa, sample), "text", "edus"
    )


@pytest.mark.parametrize("path", ["gum/dep", "ewt/en_ewt-ud-dev.conllu"])
def test_syntax_and_entities_survive_a_round_trip(danwa, corpora, tmp_path, path):
    def syntax(files):
        return [row[:8] for file in files for row in rows(file) if "." not in row[0]]

    source = corpora / path
    files = sorted(source.glob("GUM_[a-c]*")) if source.is_dir() else [source]
    (tmp_path / "all.conllu").write_text(danwa("convert", *files, "--to", "conllu").stdout)
    assert syntax([tmp_path / "all.conllu"]) == syntax(files)
    assert documents(danwa, tmp_path / "all.conllu") == documents(danwa, *files)


@pytest.mark.parametrize(
    ("corpus", "path", "count"), [("gum", "dep", 30), ("ewt", "en_ewt-ud-dev.conllu", 318)]
)
def test_a_corpus_of_syntax_has_its_splits(danwa, corpora, corpus, path, count):
    done = danwa("eval", "syntax", corpora / corpus, corpora / corpus / path, "--split", "dev", "--json")
    scores = json.loads(done.stdout)
    assert (scores["documents"], scores["las"]["f1"]) == (count, 100)
