"""What is made from trees: chunks, summaries, scores. The default model parses what has no tree."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from danwa import _core
from danwa._arguments import DependencyScheme, Path, count
from danwa._stages import Text
from danwa.document import Document
from danwa.layers import Span
from danwa.parser import parse

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, slots=True)
class Chunk(Span):
    headings: tuple[str, ...] = ()
    """Of the sections in which it starts, outermost first."""
    prose: str | None = None
    """Only for a web page: the chunk without tags and scripts."""


@dataclass(frozen=True, slots=True)
class Summary:
    text: str
    edus: tuple[int, ...]
    """Indices into `Document.edus`, in text order."""

    def __str__(self) -> str:
        return self.text


class ChunkOptions(TypedDict, total=False):
    """The arguments of `Chunker`."""

    max_words: int | None
    max_chars: int | None
    max_tokens: int | None
    tokenizer: Path | None
    overlap: int


class Chunker:
    """Cuts texts at their weakest discourse boundaries. Any number of threads may share one."""

    def __init__(
        self,
        *,
        max_words: int | None = None,
        max_chars: int | None = None,
        max_tokens: int | None = None,
        tokenizer: Path | None = None,
        overlap: int = 0,
    ) -> None:
        """Give at most one limit; with none, a chunk has at most 200 words.

        `tokenizer` counts `max_tokens`: a tokenizer.json, its folder, or a Hugging Face name, which is
        downloaded on first use. A chunk repeats up to `overlap` EDUs, as far as they fit in half the limit.
        """
        limits = {"max_words": max_words, "max_chars": max_chars, "max_tokens": max_tokens}
        words, chars, tokens = (count(name, value) for name, value in limits.items())
        self._native = _core.Chunker(
            words, chars, tokens, tokenizer or "", count("overlap", overlap, least=0)
        )
        self._load = partial(Chunker, **limits, tokenizer=tokenizer, overlap=overlap)

    def chunk(self, text: Text) -> list[Chunk]:
        """The chunks cover the text in order, and none exceeds the limit."""
        document = _with_tree(text)
        return [
            Chunk(start, end, document.text[start:end], tuple(headings), prose or None)
            for start, end, headings, prose in self._native.chunk(document._native)
        ]

    def __reduce__(self) -> tuple[Any, ...]:
        return self._load, ()


def _with_tree(text: Text) -> Document:
    return text if isinstance(text, Document) and not text._native.lacks_tree else parse(text)


def _natives_of(documents: Document | Iterable[Document]) -> list[_core.Document]:
    listed = [documents] if isinstance(documents, Document) else list(documents)
    if not all(isinstance(document, Document) for document in listed):
        raise TypeError("evaluate takes documents; read files with danwa.read")
    return [document._native for document in listed]


def chunk(text: Text, **options: "Unpack[ChunkOptions]") -> list[Chunk]:
    """`Chunker(**options).chunk(text)`. For many texts and a tokenizer, keep one Chunker."""
    return Chunker(**options).chunk(text)


def summarize(text: Text, max_words: int = 100) -> Summary:
    """The extract of most worth within the limit. A satellite comes only with its nucleus."""
    limit = count("max_words", max_words)
    extract, edus = _core.summarize(_with_tree(text)._native, limit)
    return Summary(extract, tuple(edus))


def salience(text: Text) -> list[float]:
    """How central each EDU is: 1 for the top nucleus, falling towards 0."""
    return _core.salience(_with_tree(text)._native)


def evaluate(
    gold: Document | Iterable[Document],
    predicted: Document | Iterable[Document],
    *,
    baseline: Document | Iterable[Document] | None = None,
    relations: Path | None = None,
    dependencies: DependencyScheme = "li",
    agreement: bool = False,
) -> dict[str, Any]:
    """What `danwa eval rst --json` reports. Documents are paired by id or, if one a side, as they are."""
    others = None if baseline is None else _natives_of(baseline)
    sides = _natives_of(gold), _natives_of(predicted), others
    return dict(json.loads(_core.evaluate(*sides, relations or "", dependencies, agreement)))


def evaluate_syntax(
    gold: Document | Iterable[Document], predicted: Document | Iterable[Document]
) -> dict[str, Any]:
    """What `danwa eval syntax --json` reports."""
    return dict(json.loads(_core.evaluate_syntax(_natives_of(gold), _natives_of(predicted))))


def evaluate_coreference(
    gold: Document | Iterable[Document],
    predicted: Document | Iterable[Document],
    *,
    match: Literal["head", "exact"] = "head",
    singletons: bool = False,
) -> dict[str, Any]:
    """What `danwa eval coref --json` reports."""
    return dict(
        json.loads(_core.evaluate_coreference(_natives_of(gold), _natives_of(predicted), match, singletons))
    )


def evaluate_relations(
    gold: Document | Iterable[Document],
    predicted: Document | Iterable[Document],
    *,
    type: str | None = None,
    baseline: Document | Iterable[Document] = (),
) -> dict[str, Any]:
    """What `danwa eval relations --json` reports."""
    sides = _natives_of(gold), _natives_of(predicted)
    return dict(json.loads(_core.evaluate_relations(*sides, type or "", _natives_of(baseline))))
