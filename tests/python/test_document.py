import copy
import json
import pickle
import weakref
from xml.etree import ElementTree

import danwa
import networkx
import pytest


@pytest.fixture
def snow(treebank):
    return danwa.Document(treebank, format="rs3", id="snow")


def test_a_tree_can_be_walked(snow):
    root = snow.root
    assert [(node.first, node.last, node.role, node.relation) for node in root.walk()] == [
        (0, 3, "root", None),
        (0, 2, "nucleus", "span"),
        (0, 0, "nucleus", "joint-list"),
        (1, 1, "nucleus", "joint-list"),
        (2, 2, "nucleus", "joint-list"),
        (3, 3, "satellite", "causal-cause"),
    ]
    (nucleus,), (satellite,) = root.nuclei, root.satellites
    assert (satellite.text, satellite.start, satellite.is_leaf) == ("because it <b> snowed .", 45, True)
    assert [node.index for node in nucleus.walk()] == [1, 2, 3, 4]
    assert [str(edu) for edu in nucleus.edus] == ["Café 😀 shut ,", "buses stopped ,", "schools closed"]
    assert nucleus.children == snow.leaves[:3]
    assert {nucleus.parent, satellite.parent, root.parent} == {root, None}
    assert satellite.label_probability is None


def test_dependencies_and_reshaping(snow):
    assert [dependency.head for dependency in snow.dependencies()] == [None, 0, 0, 0]
    assert snow.dependencies("chain")[2] == danwa.Dependency(2, 1, "joint-list", True)
    assert len(snow.binarised().nodes) == 7
    assert snow.binarised().flattened() == snow
    assert snow.with_relations("gum15").leaves[3].relation == "causal"


def test_the_graph_has_the_trees_nodes_and_edges(snow):
    graph = snow.to_networkx()
    assert networkx.is_arborescence(graph)
    assert sorted(graph.edges) == [(0, 1), (0, 5), (1, 2), (1, 3), (1, 4)]
    assert graph.edges[0, 5] == {"role": "satellite", "relation": "causal-cause"}
    assert graph.nodes[3]["text"] == "buses stopped ,"


def test_a_notebook_gets_a_drawing_in_which_text_stays_text(snow):
    drawing = ElementTree.fromstring(snow._repr_html_())
    assert drawing.find(".//{http://www.w3.org/2000/svg}svg") is not None
    assert "<b>" in "".join(drawing.itertext())
    assert danwa.Document("No tree.")._repr_html_() is None
    assert "causal-cause" in str(snow)
    assert repr(snow).startswith("<danwa.Document 'snow': 4 EDUs")


def test_pickles_and_json_lose_nothing(snow, story):
    record = danwa.Document('{"id": "a", "text": "Hi.", "n": [1, 2.5]}', format="json")
    assert record.meta == {"n": [1, 2.5]}
    for document in (
        snow,
        record,
        danwa.parse(story),
        danwa.parse(""),
        danwa.parse("a\0b"),
        danwa.Document(story),
    ):
        assert pickle.loads(pickle.dumps(document)) == document
        assert danwa.Document.from_json(document.to_json()) == document
    assert pickle.loads(pickle.dumps(snow.leaves[3])).parent.text == snow.text
    assert len({snow, copy.deepcopy(snow), record}) == 2


def test_a_tree_deeper_than_the_stack_is_walked_pickled_and_freed():
    size = 20_000
    nodes = []
    for edu in range(size - 1):
        link = {"parent": 2 * edu - 2, "role": "satellite", "relation": "more"} if edu else {"role": "root"}
        nodes.append({"first": edu, "last": size - 1, **link})
        nodes.append({"first": edu, "last": edu, "parent": 2 * edu, "role": "nucleus", "relation": "span"})
    nodes.append({**nodes[-2], "first": size - 1, "parent": 2 * size - 4})
    edus = [{"start": 2 * edu, "end": 2 * edu + 1} for edu in range(size)]
    line = json.dumps({"format": 1, "text": "a " * size, "edus": edus, "rst": nodes})
    document = pickle.loads(pickle.dumps(danwa.Document.from_json(line)))
    assert sum(len(node.children) for node in document.root.walk()) == 2 * size - 2
    assert document.to_networkx().number_of_edges() == 2 * size - 2
    layers = weakref.ref(document._layers)
    del document
    assert layers() is None


@pytest.mark.filterwarnings("ignore::danwa.DanwaWarning")
@pytest.mark.parametrize(
    "format", ["json", "edus", "dis", "rs3", "rs4", "rsd", "conllu", "tok", "rels", "tree", "svg", "html"]
)
def test_every_format_is_written_as_the_program_writes_it(format, snow, treebank, program, tmp_path):
    (tmp_path / "snow.rs3").write_text(treebank)
    expected = program("convert", tmp_path / "snow.rs3", "--to", format).stdout
    snow.write(tmp_path / f"out.{format}")
    assert snow.to(format) == (tmp_path / f"out.{format}").read_text() == expected


def test_what_a_format_cannot_hold_is_a_warning(story, tmp_path):
    with pytest.warns(danwa.DanwaWarning, match="left out of the dis output.*probabilit"):
        danwa.parse(story).to("dis")
    with pytest.raises(danwa.UsageError, match="names no format"):
        danwa.parse(story).write(tmp_path / "out.doc")


def test_files_and_folders_are_read_by_extension(snow, treebank, tmp_path):
    (tmp_path / "snow.rs3").write_text(treebank)
    (tmp_path / "a.jsonl").write_text('{"key": "x", "body": "One."}\n\n{"body": "Two."}\n')
    (tmp_path / "photo.png").write_bytes(b"\x89PNG")
    with pytest.warns(danwa.DanwaWarning, match="photo.png"):
        documents = danwa.read(tmp_path, text_field="body", id_field="key")
    assert [(document.id, document.text) for document in documents[:2]] == [("x", "One."), ("a-3", "Two.")]
    assert documents[2:] == [snow]
    assert danwa.loads("café".encode("cp1252"), "text", encoding="cp1252")[0].text == "café"


def test_a_stream_gives_the_lines_before_a_bad_one(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"text": "One."}\n{"text": 2}\n')
    documents = danwa.stream(tmp_path / "a.jsonl")
    assert next(documents).text == "One."
    with pytest.raises(danwa.InputError, match="a.jsonl:2"):
        next(documents)
