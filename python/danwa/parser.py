"""From text to EDUs and trees, and to words and entities."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, Literal, overload

from danwa import _core
from danwa._arguments import Path, count
from danwa._stages import MOST_THREADS, Stage, Text, native_of, only, pipe, show_download
from danwa.document import Document
from danwa.errors import InputError


class Parser:
    """A loaded model. Any number of threads may share one, also after a fork. A pickle holds its options."""

    def __init__(
        self,
        model: Path | None = None,
        *,
        threads: int | None = None,
        decoder: Literal["mbr", "greedy"] = "mbr",
        language: str | None = None,
        treebank: str | None = None,
        top_k: int | None = None,
        progress: Callable[[int, int], None] = show_download,
    ) -> None:
        """`model` is an installed model's name or a model's folder. Without `threads`, one a core.

        `language` ("de") spares the detection, and `treebank` names the conventions to follow. With `top_k`,
        inner nodes have `labels`. `progress` hears the bytes done and in all while an encoder is downloaded.
        """
        self._native = _core.Parser(
            model or "",
            count("threads", threads, most=MOST_THREADS),
            decoder,
            language or "",
            treebank or "",
            count("top_k", top_k),
            progress,
        )
        self._load = partial(
            Parser, model, threads=threads, decoder=decoder, language=language, treebank=treebank, top_k=top_k
        )

    @property
    def threads(self) -> int:
        return self._native.threads

    def parse(self, text: Text) -> Document:
        """With sentences, EDUs and a tree. A Document's own EDUs are kept exactly."""
        return self._annotate(text, trees=True)

    __call__ = parse

    def segment(self, text: Text) -> Document:
        """The same without the tree."""
        return self._annotate(text, trees=False)

    @overload
    def pipe(
        self,
        texts: Iterable[Text],
        *,
        trees: bool = ...,
        batch_size: int | None = ...,
        errors: Literal["raise"] = ...,
    ) -> Iterator[Document]: ...

    @overload
    def pipe(
        self,
        texts: Iterable[Text],
        *,
        trees: bool = ...,
        batch_size: int | None = ...,
        errors: Literal["yield"],
    ) -> Iterator[Document | InputError]: ...

    def pipe(
        self,
        texts: Iterable[Text],
        *,
        trees: bool = True,
        batch_size: int | None = None,
        errors: str = "raise",
    ) -> Iterator[Document | InputError]:
        """Parses on all of the parser's threads, in order and in flat memory. Without `trees` it segments.

        It reads at most `batch_size` texts ahead. A bad text raises InputError once all before it are
        delivered or, with errors="yield", gives that error in its place.
        """
        annotate = self._native.annotate
        return pipe(lambda batch: annotate(batch, trees), self.threads, texts, batch_size, errors)

    def _annotate(self, text: Text, trees: bool) -> Document:
        return only(self._native.annotate([native_of(text)], trees))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._load, ()


class SyntaxParser(Stage):
    """A loaded model that gives sentences, words and entities."""

    def __init__(
        self,
        model: Path | None = None,
        *,
        threads: int | None = None,
        language: str | None = None,
        progress: Callable[[int, int], None] = show_download,
    ) -> None:
        """Without `model`, the installed one named "syntax"."""
        workers = count("threads", threads, most=MOST_THREADS)
        native = _core.SyntaxParser(model or "", workers, language or "", progress)
        self._annotate, self._threads = native.annotate, native.threads
        self._load = partial(SyntaxParser, model, threads=threads, language=language)


@cache
def default_parser() -> Parser:
    return Parser()


@cache
def default_syntax_parser() -> SyntaxParser:
    return SyntaxParser()


def parse(text: Text) -> Document:
    """`Parser.parse` with the default model, which is loaded on first use."""
    return default_parser().parse(text)


def segment(text: Text) -> Document:
    """`Parser.segment` with the default model."""
    return default_parser().segment(text)
