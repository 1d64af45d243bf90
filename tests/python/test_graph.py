import json
import pickle

import danwa
import networkx
import pytest


@pytest.fixture(scope="module")
def file(root):
    return root / "tests/fuzz/seeds/conllu/ferry.conllu"


@pytest.fixture(scope="module")
def ferry(file):
    return danwa.read(file)[0]


def test_a_document_has_its_words_and_entities(ferry):
    assert ferry.words[1] == danwa.Word(3, 5, "'s", "'s", 0, "case", "'s", "PART", "POS", None, True)
    assert [[mention.text for mention in entity.mentions] for entity in ferry.entities] == [
        ["Ann's", "She"],
        ["Ann's ferry", "it"],
    ]
    assert (ferry.entities[1].type, ferry.entities[1].mentions[0].head) == ("object", 2)
    assert danwa.evaluate_syntax(ferry, ferry)["las"]["matched"] == 13
    assert danwa.evaluate_coreference(ferry, ferry, match="exact")["conll"]["f1"] == 100


def test_the_graph_is_the_programs(program, file, ferry):
    graph = pickle.loads(pickle.dumps(danwa.graph(ferry, without=["next"])))
    for format in "json", "conllu", "dot", "graphml":
        assert graph.to(format) == program("graph", file, "--without", "next", "--to", format).stdout
    theirs = networkx.parse_graphml(graph.to("graphml"), node_type=int, force_multigraph=True)
    ours = graph.to_networkx()
    assert (dict(ours.nodes), list(ours.edges(data=True))) == (
        dict(theirs.nodes),
        list(theirs.edges(data=True)),
    )
    assert (graph.nodes[-1], graph.edges[-1]) == (
        danwa.GraphNode("edu", 2),
        danwa.GraphEdge(18, 19, "rst", "causal-cause"),
    )


def test_a_missing_tree_is_parsed(ferry):
    bare = danwa.Document.from_json(json.dumps(ferry.to_dict() | {"edus": [], "rst": []}))
    document = danwa.graph(bare).document
    assert (document.model, document.words) == ("default", ferry.words)


def test_arrays_number_edge_types_alike_in_every_document(root, ferry):
    labels = json.loads((root / "models/default/manifest.json").read_text())["labels"]
    assert {name for name in danwa.EDGE_TYPES if name.startswith("rst")} == {f"rst:{x[3:]}" for x in labels}
    graph = danwa.graph(ferry)
    arrays = graph.to_arrays(reverse=True)
    forward = [[edge.source, edge.target] for edge in graph.edges]
    assert arrays["edge_index"].T.tolist() == forward + [pair[::-1] for pair in forward]
    first, reversed_first = arrays["edge_type"][:: len(forward)]
    assert (danwa.EDGE_TYPES[first], reversed_first) == ("dependency:nmod", first + 72)
    assert arrays["node_type"].tolist() == [0] * 13 + [1, 2, 2, 2, 3, 3, 3]
    assert arrays["node_item"].tolist() == [*range(13), 0, 0, 1, 2, 0, 1, 2]
    assert graph.to_arrays([*danwa.EDGE_TYPES, "dependency:nmod:poss"])["edge_type"][0] == 72
    renamed = danwa.graph(ferry.with_relations("rstdt18"))
    with pytest.raises(danwa.InputError, match='no edge type fits "rst:Cause"'):
        renamed.to_arrays()
    assert renamed.to_arrays([*danwa.EDGE_TYPES, "rst"])["edge_type"][-1] == 72
    assert danwa.graph("").to_arrays()["edge_index"].shape == (2, 0)


def test_the_manuals_example_runs(root, file, python, tmp_path):
    (tmp_path / "talk.conllu").write_bytes(file.read_bytes())
    example = (root / "docs/graph.md").read_text().partition("```python\n")[2].partition("```")[0]
    assert python(example).endswith("relation='nmod:poss') Ann\n")


def test_a_str_goes_through_the_syntax_model(syntax_model):
    syntax = pickle.loads(pickle.dumps(danwa.SyntaxParser(syntax_model, threads=1)))
    one, other = syntax.pipe(["The bus came.", "We left."])
    assert ([word.head for word in one.words], other.words[1].lemma) == ([1, 2, None, 2], "leave")
    assert danwa.graph("The bus came.", syntax=syntax).document.words == one.words
