"""Connectives and implicit relations, in the manner of the Penn Discourse Treebank."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from danwa import _core
from danwa._arguments import Path, count
from danwa._stages import MOST_THREADS, Stage, native_of, only, show_download
from danwa.document import Document


class RelationParser(Stage):
    """A loaded model that gives `relations`, and a tree with the connectives as its signals."""

    def __init__(
        self,
        model: Path | None = None,
        *,
        rst_model: Path | None = None,
        threads: int | None = None,
        language: str | None = None,
        progress: Callable[[int, int], None] = show_download,
    ) -> None:
        """Without `model`, the installed one named "relations". `rst_model` gives the EDUs and the tree."""
        workers = count("threads", threads, most=MOST_THREADS)
        native = _core.RelationParser(model or "", rst_model or "", workers, language or "", progress)
        self._native, self._threads = native, native.threads
        self._annotate = lambda documents: native.annotate(documents, False)
        self._load = partial(RelationParser, model, rst_model=rst_model, threads=threads, language=language)

    def classify(self, document: Document) -> Document:
        """With one new sense for each of the relations that it has."""
        return only(self._native.annotate([native_of(document)], True))
