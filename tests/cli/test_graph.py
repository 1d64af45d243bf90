"""danwa graph, on a small CoNLL-U file that has every layer."""

import json
import re
from collections import Counter

import networkx
import pytest

# Ann 's ferry sank . | She swam , | as it lay deep .     13 is the hub, 14-16 are mini-hubs, 17-19 EDUs.
EDGES = {
    "next": [(3, 6)],
    "hub": [(3, 13), (6, 13)],
    "coreference": [(5, 0), (9, 2)],
    "mini_hub": [(word, 14 + (word > 4) + (word > 7)) for word in range(13)],
    "rst": [(17, 18, "causal-result"), (18, 19, "causal-cause")],
}


@pytest.fixture(scope="module")
def ferry(root):
    return (root / "tests/fuzz/seeds/conllu/ferry.conllu").read_text()


@pytest.fixture
def graph(danwa):
    def run(conllu, *options, **settings):
        return danwa("graph", "--from", "conllu", *options, stdin=conllu, **settings)

    return run


def stripped(conllu, *keys):
    """Without these items of the last column."""
    lines = [line.split("\t") for line in conllu.split("\n")]
    for cells in (cells for cells in lines if len(cells) == 10):
        cells[9] = "|".join(item for item in cells[9].split("|") if not item.startswith(keys)) or "_"
    return "\n".join("\t".join(cells) for cells in lines)


def edges_of(document, family):
    edges = [edge for edge in document["graph"]["edges"] if edge["family"] == family]
    return [tuple(value for key, value in edge.items() if key != "family") for edge in edges]


def test_the_graph_has_two_levels(graph, ferry):
    document = json.loads(graph(ferry).stdout)
    kinds = [("word", 13), ("hub", 1), ("mini_hub", 3), ("edu", 3)]
    nodes = [(kind, index) for kind, count in kinds for index in range(count)]
    assert [(node["kind"], node["index"]) for node in document["graph"]["nodes"]] == nodes
    assert {family: edges_of(document, family) for family in EDGES} == EDGES
    dependencies = edges_of(document, "dependency")
    assert (len(dependencies), dependencies[:2]) == (11, [(2, 0, "nmod:poss"), (0, 1, "case")])


@pytest.mark.parametrize("family", ["dependency", *EDGES])
def test_each_family_can_be_left_out(graph, ferry, family):
    whole, part = (
        json.loads(graph(ferry, *options).stdout)["graph"] for options in ([], ["--without", family])
    )
    families = Counter(edge["family"] for edge in whole["edges"])
    del families[family]
    assert Counter(edge["family"] for edge in part["edges"]) == families
    assert len(part["nodes"]) == 20 - {"hub": 1, "mini_hub": 3, "rst": 3}.get(family, 0)


def test_the_formats_hold_one_graph(danwa, graph, ferry, tmp_path):
    ferry = ferry.replace("deep", '<b>&"\\').replace("nmod:poss", 'a"<')
    line = graph(ferry).stdout
    theirs = networkx.node_link_graph(json.loads(line)["graph"])
    graph(ferry, "-o", tmp_path / "ferry.GraphML")
    xml = networkx.read_graphml(tmp_path / "ferry.GraphML", node_type=int, force_multigraph=True)
    assert list(xml.edges(data=True)) == list(theirs.edges(data=True))
    assert xml.nodes[11] == {
        "kind": "word",
        "index": 11,
        "start": 38,
        "end": 44,
        "text": '<b>&"\\',
        "lemma": '<b>&"\\',
        "upos": "ADV",
    }
    assert xml.nodes[18]["text"] == "She swam,"
    dot = graph(ferry, "--to", "dot").stdout
    assert sorted((int(a), int(b)) for a, b in re.findall(r"(\d+) -> (\d+)", dot)) == sorted(theirs.edges())
    assert r'11 [kind=word, label="<b>&amp;\"\\"];' in dot
    assert graph(ferry, "--to", "conllu").stdout == ferry
    assert danwa("graph", "--from", "json", stdin=line).stdout == line


def test_a_missing_tree_is_parsed_around_the_given_words(graph, ferry):
    given = json.loads(graph(ferry).stdout)
    parsed = json.loads(graph(stripped(ferry, "Discourse", "Seg")).stdout)
    assert all(parsed[layer] == given[layer] for layer in ("text", "sentences", "words", "entities"))
    starts = {edu["start"] for edu in parsed["edus"]}
    assert {0, 18} <= starts <= {word["start"] for word in given["words"] if "continues_token" not in word}
    assert len(edges_of(parsed, "rst")) == len(starts) - 1


def test_a_long_chain_of_mentions_stays_linear(graph):
    sentence = "1\tIt\t_\t_\t_\t_\t0\troot\t_\tEntity=(e1)\n\n"
    document = json.loads(graph(sentence * 5000, "--without", "mini_hub,rst").stdout)
    assert len(document["graph"]["edges"]) == 4999 + 5000 + 4999


def test_errors_say_the_way_out(graph, ferry, tmp_path):
    assert "choose among dependency, next" in graph(ferry, "--without", "hubs", status=2).stderr
    bare = stripped(ferry, "Entity")
    assert "no such model" in graph(bare, "--syntax-model", tmp_path / "absent", status=1).stderr
    assert edges_of(json.loads(graph(bare, "--without", "coreference").stdout), "next") == EDGES["next"]


@pytest.mark.slow
def test_the_installed_syntax_model_takes_english_and_refuses_german(danwa):
    done = danwa("graph", "--to", "json", stdin="Ann bought a ferry. She cannot sail it.")
    document = json.loads(done.stdout)
    assert [word["relation"] for word in document["words"][:4]] == ["nsubj", "root", "det", "obj"]
    assert [len(entity["mentions"]) for entity in document["entities"]] == [2, 2]
    german = "Die Fähre kam zu spät, weil sich der Nebel nicht lichtete. Also warteten wir im Hafen. " * 2
    assert "German" in danwa("graph", stdin=german, status=1).stderr


def test_raw_text_goes_through_both_models(danwa, syntax_model, tmp_path):
    (tmp_path / "bus.md").write_text("The **bus** came. We left because it rained.\n\nThe bus came.")
    options = ["--syntax-model", syntax_model]
    document = json.loads(danwa("graph", tmp_path / "bus.md", *options).stdout)
    assert edges_of(document, "dependency")[:2] == [(1, 0, "det"), (2, 1, "nsubj")]
    assert (edges_of(document, "next"), edges_of(document, "coreference")) == ([(2, 5), (5, 12)], [(11, 1)])
    assert len(edges_of(document, "rst")) == len(document["edus"]) - 1 >= 2

    danwa("graph", tmp_path / "bus.md", *options, "-o", tmp_path / "bus.conllu")
    assert json.loads(danwa("graph", tmp_path / "bus.conllu").stdout)["graph"] == document["graph"]
    (tmp_path / "bus.conllu").write_text((tmp_path / "bus.conllu").read_text().replace("nsubj", "obj"))
    again = json.loads(danwa("graph", tmp_path / "bus.conllu", "--afresh", *options).stdout)
    assert edges_of(again, "dependency") == edges_of(document, "dependency")
