"""rst2dep reads what danwa writes as the same tree."""

import importlib.util
import json
import random
import sys
import types

import pytest


@pytest.fixture(scope="module")
def rst2dep():
    if importlib.util.find_spec("rst2dep") is None:
        pytest.skip("rst2dep is not installed")
    # Its DISRPT part imports Stanza, which takes seconds and is not needed.
    sys.modules["rst2dep.rst2rels"] = types.SimpleNamespace(rst2conllu=None, rst2tok=None, rst2rels=None)
    return importlib.import_module("rst2dep")


def random_tree(seed):
    """A dis tree with n-ary nodes."""
    chance = random.Random(seed)
    tops = [f"(leaf {n}) (text _!a <b> & w{n}_!)" for n in range(1, chance.randint(2, 25))]
    while len(tops) > 1:
        size = chance.randint(2, min(3, len(tops)))
        start = chance.randint(0, len(tops) - size)
        if size > 2 or chance.random() < 0.3:
            labels = [f"Nucleus (rel2par {chance.choice(['list', 'contrast'])})"] * size
        else:
            labels = ["Nucleus (rel2par span)", f"Satellite (rel2par {chance.choice(['cause', 'means'])})"]
            chance.shuffle(labels)
        children = zip(labels, tops[start : start + size], strict=True)
        tops[start : start + size] = [" ".join(f"( {label} {top} )" for label, top in children)]
    return f"( Root {tops[0]} )"


def arcs(rsd):
    return [(row[1], row[2], row[6], row[7]) for row in (line.split("\t") for line in rsd.splitlines())]


def tree(danwa, text, source):
    return json.loads(danwa("convert", "--from", source, "--to", "json", stdin=text).stdout)["rst"]


@pytest.mark.parametrize("seed", range(15))
def test_reads_each_format_as_the_same_tree(danwa, rst2dep, seed):
    dis = random_tree(seed)

    def written(target, scheme="li"):
        return danwa("convert", "--from", "dis", "--to", target, "--dependencies", scheme, stdin=dis).stdout

    for scheme in ("li", "chain", "hirao"):
        theirs = rst2dep.make_rsd(written("rs3"), as_text=True, algorithm=scheme)
        assert arcs(theirs) == arcs(written("rsd", scheme))
    assert arcs(rst2dep.conllu2rsd(written("conllu"))) == arcs(written("rsd"))
    if "leaf 2" in dis:  # It writes a lone segment without its text.
        assert tree(danwa, rst2dep.rsd2rs3(written("rsd")), "rs3") == tree(danwa, dis, "dis")


@pytest.mark.parametrize(
    "folder", ["gum/rst/rstweb", *(f"treebanks/{name}/rs3" for name in ("deu-pcc", "rus-rrt", "zho-gcdt"))]
)
def test_reads_rewritten_treebanks_as_the_same_trees(danwa, rst2dep, corpora, tmp_path, folder):
    danwa("convert", corpora / folder, "--to", "rs4", "-o", tmp_path / "rs4")
    danwa("convert", corpora / folder, "--to", "rsd", "-o", tmp_path / "rsd")
    for file in sorted((tmp_path / "rs4").iterdir())[::8]:
        ours = (tmp_path / "rsd" / file.with_suffix(".rsd").name).read_text()
        assert arcs(rst2dep.make_rsd(str(file))) == arcs(ours), file.name
