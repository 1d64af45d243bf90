"""From text to EDUs and trees, and to words and entities."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import Any, Literal, cast, overload

from danwa import _core
from danwa._arguments import Path, count
from danwa.document import Document, wrap
from danwa.errors import InputError, UsageError

Text = str | Document
"""A str is plain text; `Document(text, format=...)` reads any other format."""

# For each thread: enough that the wait for a batch's last document is a small share of its time.
_BATCH_DOCUMENTS = 128
_BATCH_BYTES = 128 << 10
MOST_THREADS = 4096


def show_download(done: int, total: int) -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        line = "" if done == total else f"downloading the encoder: {done >> 20} of {total >> 20} MiB"
        print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)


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
        return _pipe(lambda batch: annotate(batch, trees), self.threads, texts, batch_size, errors)

    def _annotate(self, text: Text, trees: bool) -> Document:
        return _only(self._native.annotate([native_of(text)], trees))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._load, ()


class SyntaxParser:
    """A loaded model of syntax and coreference. It is shared and pickled as a `Parser` is."""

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
        self._native = _core.SyntaxParser(model or "", workers, language or "", progress)
        self._load = partial(SyntaxParser, model, threads=threads, language=language)

    def parse(self, text: Text) -> Document:
        """With sentences, words and entities. A Document keeps all that it has."""
        return _only(self._native.annotate([native_of(text)]))

    __call__ = parse

    def pipe(self, texts: Iterable[Text], *, batch_size: int | None = None) -> Iterator[Document]:
        """As `Parser.pipe`."""
        return cast(
            Iterator[Document], _pipe(self._native.annotate, self._native.threads, texts, batch_size, "raise")
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return self._load, ()


def _only(results: list[_core.Document | InputError]) -> Document:
    if isinstance(results[0], InputError):
        raise results[0]
    return wrap(results[0])


def _pipe(
    annotate: Callable[[list[_core.Document]], list[_core.Document | InputError]],
    threads: int,
    texts: Iterable[Text],
    batch_size: int | None,
    errors: str,
) -> Iterator[Document | InputError]:
    if isinstance(texts, str | bytes):
        raise TypeError("pipe takes several texts; for one, call parse")
    if errors not in ("raise", "yield"):
        raise UsageError(f"errors={errors!r}: give one of raise, yield")
    size = count("batch_size", batch_size) or _BATCH_DOCUMENTS * threads

    def results() -> Iterator[Document | InputError]:
        number = 0
        for batch in _batches(texts, size, _BATCH_BYTES * threads):
            annotated = iter(annotate([item for item in batch if not isinstance(item, InputError)]))
            for item in batch:
                result = item if isinstance(item, InputError) else next(annotated)
                if errors == "raise" and isinstance(result, InputError):
                    raise type(result)(f"texts[{number}]: {result}")
                yield result if isinstance(result, InputError) else wrap(result)
                number += 1

    return results()


def native_of(text: Text) -> _core.Document:
    return (text if isinstance(text, Document) else Document(text))._native


def _batches(
    texts: Iterable[Text], most: int, most_bytes: int
) -> Iterator[list[_core.Document | InputError]]:
    batch: list[_core.Document | InputError] = []
    size = 0
    try:
        for text in texts:
            try:
                batch.append(native := native_of(text))
                size += native.size
            except InputError as error:
                batch.append(error)
            if len(batch) == most or size >= most_bytes:
                yield batch
                batch, size = [], 0
    except Exception:
        # What was taken from a source that then failed cannot be taken again.
        yield batch
        raise
    yield batch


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
