"""The spaCy, LangChain and LlamaIndex classes, against those packages. Nothing here needs a download."""

import pickle

import danwa
import pytest

pytestmark = pytest.mark.slow

# The same words twice, so that searching for a chunk's text would find the wrong place.
PAGE = "\ufeff# Boats\n\nFerries 😀 carry cars. Ferries 😀 carry cars.\n\n## Small\n\nFerries 😀 carry cars."
REFRAIN = "Row the boat.\n\n" * 6


@pytest.fixture(autouse=True)
def no_tracing(monkeypatch):
    for name in ("LANGSMITH_TRACING", "LANGCHAIN_TRACING_V2"):
        monkeypatch.setenv(name, "false")


def test_spacy_finds_the_component_without_an_import(python, story):
    script = """
import sys, spacy
nlp = spacy.blank("en")
nlp.add_pipe("danwa")
print(nlp(sys.argv[1])._.rst.to_json())
print(*(doc._.rst.text for doc in nlp.pipe(["One.", "Two.", "Three."], n_process=2, batch_size=1)))
"""
    assert python(script, story) == f"{danwa.parse(story).to_json()}\nOne. Two. Three.\n"


def test_spacy_has_a_span_for_each_edu_and_keeps_the_tree(story, tmp_path):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("danwa", config={"threads": 1})
    nlp.to_disk(tmp_path)
    doc, marked, empty = spacy.load(tmp_path).pipe([story, "\ufeff " + story, ""])
    expected = danwa.parse(story)
    for each in (doc, marked):
        assert [(span.text, span.label_) for span in each.spans["edus"]] == [
            (leaf.text, leaf.relation) for leaf in expected.leaves
        ]
    assert len(empty.spans["edus"]) == 0
    assert spacy.tokens.Doc(nlp.vocab).from_bytes(doc.to_bytes())._.rst == expected
    assert nlp.make_doc(story)._.rst is None


def test_langchain_gets_chunks_with_exact_offsets_and_headings(story):
    from danwa.langchain import DiscourseTextSplitter
    from langchain_core.documents import Document

    plain = pickle.loads(pickle.dumps(DiscourseTextSplitter(max_chars=60)))
    assert plain.split_text(story) == [chunk.text for chunk in danwa.chunk(story, max_chars=60)]
    assert DiscourseTextSplitter(format="html").split_text("<p>They <b>float</b>.</p>") == ["They float."]

    splitter = DiscourseTextSplitter(max_words=6, format="markdown", add_start_index=True)
    pieces = splitter.transform_documents([Document(PAGE, metadata={"source": "boats.md"})])
    starts = [piece.metadata["start_index"] for piece in pieces]
    assert [PAGE[start:][: len(piece.page_content)] for start, piece in zip(starts, pieces, strict=True)] == [
        piece.page_content for piece in pieces
    ]
    assert pieces[-1].metadata == {
        "source": "boats.md",
        "headings": "Boats > Small",
        "start_index": PAGE.index("## Small"),
    }


def test_llama_index_gets_linked_nodes_with_exact_offsets():
    from danwa.llama_index import DiscourseNodeParser
    from llama_index.core import Document
    from llama_index.core.ingestion import IngestionPipeline

    song = Document(text=REFRAIN, metadata={"source": "song"})
    parser = pickle.loads(pickle.dumps(DiscourseNodeParser(max_words=6)))
    nodes = IngestionPipeline(transformations=[parser]).run(documents=[song])
    chunks = danwa.chunk(REFRAIN, max_words=6)
    assert len(chunks) >= 3
    assert [danwa.Chunk(node.start_char_idx, node.end_char_idx, node.text) for node in nodes] == chunks
    assert [(node.ref_doc_id, node.metadata) for node in nodes] == [(song.id_, {"source": "song"})] * len(
        nodes
    )
    assert nodes[0].next_node.node_id == nodes[1].node_id

    last = DiscourseNodeParser(max_words=6, format="markdown")([Document(text=PAGE)])[-1]
    assert (last.start_char_idx, last.metadata) == (PAGE.index("## Small"), {"headings": "Boats > Small"})
