import json

import pytest


@pytest.mark.parametrize("predicted", ["rst/lisp_binary", "rst/rstweb", "dep"])
def test_gum_agrees_with_itself_in_every_format(danwa, corpora, predicted):
    done = danwa("eval", "rst", corpora / "gum", corpora / "gum" / predicted, "--split", "dev", "--json")
    scores = json.loads(done.stdout)
    assert (scores["documents"], scores["edus"]) == (30, "gold")
    assert (scores["full"]["gold"], scores["full"]["f1"]) == (3604, 100)


def test_a_checkout_needs_a_split(danwa, corpora):
    assert "--split dev" in danwa("eval", "rst", corpora / "gum", corpora / "gum/dep", status=2).stderr


def test_stats_count_every_signal_of_gum(danwa, corpora):
    folder = corpora / "gum/rst/rstweb"
    rows = danwa("stats", folder, "--by", "signal").stdout.splitlines()[1:]
    signals = sum(file.read_bytes().count(b"<signal ") for file in folder.iterdir())
    assert sum(int(row.split("\t")[2]) for row in rows) == signals
