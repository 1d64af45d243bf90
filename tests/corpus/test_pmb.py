"""DRSs of the Parallel Meaning Bank, against what the official Counter and Referee gave."""

import json
import re

import pytest

ORACLES = ["dev.bert_char_1enc.run1", "dev.bert_only.run1", "dev.boxer", "test.boxer"]


@pytest.fixture(scope="module")
def pmb(corpora):
    return corpora / "pmb"


@pytest.fixture(scope="module")
def score(danwa):
    return lambda *args: json.loads(danwa("eval", "drs", *args, "--json").stdout)


@pytest.mark.parametrize("oracle", ORACLES)
def test_counts_and_rejections_are_counters(score, pmb, oracle):
    split, system = oracle.split(".", 1)
    scores = score(pmb / f"3.0.0/en/gold/{split}.clf", pmb / f"outputs/3.0.0/en/{split}/{system}.clf")
    rows = (pmb / f"oracle/{oracle}.counts.tsv").read_text().splitlines()[1:]
    assert scores["by_drs"] == [[int(cell) for cell in row.split()[1:]] for row in rows]
    assert scores["exact"]
    printed = (pmb / f"oracle/{oracle}.counter-output.txt").read_text()
    assert [str(one["drs"]) for one in scores["ill_formed"]] == re.findall(
        r"DRS (\d+) is ill-formed", printed
    )
    # Equally good mappings share out the matches differently.
    for row in "operators", "roles", "concepts", "nouns", "verbs":
        theirs = float(re.search(rf"F1 {row}: .*, (.*)", printed)[1])
        assert scores["breakdown"][row]["f1"] == pytest.approx(100 * theirs, abs=0.5)


def test_gold_and_published_outputs_are_well_formed(danwa, pmb):
    files = [*pmb.glob("[23].*/en/gold/*.clf"), *pmb.glob("outputs/*/*/*/*.clf")]
    assert len(danwa("check", *[file for file in files if file.stem != "boxer"]).stdout.splitlines()) == 20


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0"])
def test_clauses_keep_their_links_to_the_raw_text(danwa, pmb, release):
    gold = pmb / release / "en/gold/dev.clf"
    written = danwa("convert", gold, "--to", "clf").stdout
    links = [
        re.findall(r"\S+(?= \[\d+\.\.\.)", line) for line in written.splitlines() if re.match("[a-z]", line)
    ]
    lines = [line for line in gold.read_text().splitlines() if re.match("[a-z]", line)]
    assert links == [re.findall(r"\S+(?= \[\d+\.\.\.)", line) for line in lines]
    assert " ø " not in written


def test_synonyms_are_counters(score, pmb, tmp_path):
    pairs = [line.split() for line in (pmb / "signature/wordnet30-synset-map.tsv").read_text().splitlines()][
        ::7
    ]
    for side in 0, 1:
        concepts = (f'b REF x\nb {pair[side][:-5]} "{pair[side][-4:]}" x\n\n' for pair in pairs)
        (tmp_path / f"{side}.clf").write_text("".join(concepts))
    assert score(tmp_path / "0.clf", tmp_path / "1.clf")["matched"] == len(pairs)


@pytest.mark.parametrize("release", ["2.2.0", "3.0.0"])
def test_the_relative_form_loses_no_clause(danwa, score, pmb, tmp_path, release):
    gold = pmb / release / "en/gold/dev.clf"
    danwa("convert", gold, "-o", tmp_path / "dev.relative")
    assert score(gold, tmp_path / "dev.relative")["f1"] == 100


def test_position_tokens_shrink_the_vocabulary_and_come_back(danwa, score, pmb, tmp_path):
    gold = pmb / "3.0.0/en/gold"
    train = "--train", gold / "train.reconstructed.clf", "--train-words", gold / "train.conll"
    options = "--words", gold / "dev.conll", *train
    tokens = danwa("positions", gold / "dev.clf", *options).stdout
    plain = danwa("convert", gold / "dev.clf", "--to", "relative").stdout
    assert len(set(tokens.split())) < len(set(plain.split())) / 5
    danwa("positions", "-", "--restore", *options, "-o", tmp_path / "back.clf", stdin=tokens)
    assert score(gold / "dev.clf", tmp_path / "back.clf")["f1"] == 100


@pytest.mark.parametrize("name", ["en/gold/dev", "de/gold/dev", "it/gold/dev", "nl/gold/dev"])
def test_sbn_is_written_as_it_was_read(danwa, score, pmb, name):
    file = pmb / f"5.1.0/{name}.sbn"
    assert danwa("convert", file, "--to", "sbn").stdout.split() == file.read_text().split()
    assert score(file, file)["f1"] == 100
