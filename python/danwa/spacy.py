"""The spaCy component "danwa". It needs `pip install danwa[spacy]`.

`doc._.rst` is the danwa.Document. `doc.spans["edus"]` has a span for each EDU, labelled with its relation.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import tee

from spacy.language import Language
from spacy.tokens import Doc

from danwa.document import Document, restore
from danwa.parser import Parser

# The tree is kept as JSON, which Doc.to_bytes, DocBin and n_process can all carry.
_KEY = "danwa"
_restore = lru_cache(maxsize=4)(restore)

Doc.set_extension(
    "rst", getter=lambda doc: _restore(doc.user_data[_KEY]) if _KEY in doc.user_data else None, force=True
)


class DiscourseParser:
    def __init__(self, parser: Parser) -> None:
        self.parser = parser

    def __call__(self, doc: Doc) -> Doc:
        return _annotated(doc, self.parser.parse(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        ahead, behind = tee(docs)
        documents = self.parser.pipe((doc.text for doc in ahead), batch_size=batch_size)
        for document, doc in zip(documents, behind, strict=True):
            yield _annotated(doc, document)


def _annotated(doc: Doc, document: Document) -> Doc:
    bom = len(doc.text) - len(document.text)
    doc.user_data[_KEY] = document.to_json()
    edus = []
    for leaf in document.leaves:
        edu = doc.char_span(
            leaf.start + bom, leaf.end + bom, leaf.relation or "root", alignment_mode="expand"
        )
        assert edu is not None  # An EDU has a character that is no space, and so touches a token.
        edus.append(edu)
    doc.spans["edus"] = edus
    return doc


@Language.factory("danwa", default_config={"model": None, "threads": None})
def make_component(nlp: Language, name: str, model: str | None, threads: int | None) -> DiscourseParser:
    return DiscourseParser(Parser(model, threads=threads))
