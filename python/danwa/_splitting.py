"""What the LangChain and LlamaIndex classes share."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from danwa.document import Document
from danwa.parser import Parser
from danwa.tasks import Chunk, Chunker


def split_texts(texts: Sequence[str], format: str, parser: Parser, chunker: Chunker) -> Iterator[list[Chunk]]:
    """Each text's chunks, with offsets into the text as it was given, BOM included."""
    documents = parser.pipe(Document(text, format=format) for text in texts)
    for text, document in zip(texts, documents, strict=True):
        bom = int(text.startswith("\ufeff"))
        yield [
            replace(chunk, start=chunk.start + bom, end=chunk.end + bom) for chunk in chunker.chunk(document)
        ]


def content_of(chunk: Chunk) -> str:
    """What is worth embedding, which of a web page is not its tags."""
    return chunk.prose or chunk.text


def heading_path(chunk: Chunk) -> dict[str, str]:
    """As metadata, which many vector stores want flat."""
    return {"headings": " > ".join(chunk.headings)} if chunk.headings else {}
