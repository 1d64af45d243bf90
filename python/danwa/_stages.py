"""What the loaded models share: their inputs, batches and errors."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any, cast

from danwa import _core
from danwa._arguments import count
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


class Stage:
    """A model that adds a layer to documents. It is shared and pickled as a `Parser` is."""

    _annotate: Callable[[list[_core.Document]], list[_core.Document | InputError]]
    _threads: int
    _load: Callable[[], Stage]

    def parse(self, text: Text) -> Document:
        """With the model's layers. A Document keeps the others that it has."""
        return only(self._annotate([native_of(text)]))

    __call__ = parse

    def pipe(self, texts: Iterable[Text], *, batch_size: int | None = None) -> Iterator[Document]:
        """As `Parser.pipe`."""
        return cast(Iterator[Document], pipe(self._annotate, self._threads, texts, batch_size, "raise"))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._load, ()


def only(results: list[_core.Document | InputError]) -> Document:
    if isinstance(results[0], InputError):
        raise results[0]
    return wrap(results[0])


def pipe(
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
