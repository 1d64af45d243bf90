"""Discourse Representation Structures."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from danwa import _core
from danwa._arguments import Path, count
from danwa._stages import MOST_THREADS, Stage, show_download


class DrsParser(Stage):
    """A loaded model that gives `drs`, with a well-formed one for each sentence."""

    def __init__(
        self,
        model: Path | None = None,
        *,
        lines: bool = False,
        rst_model: Path | None = None,
        threads: int | None = None,
        language: str | None = None,
        progress: Callable[[int, int], None] = show_download,
    ) -> None:
        """Without `model`, the installed one named "drs". With `lines`, each line is a sentence."""
        workers = count("threads", threads, most=MOST_THREADS)
        native = _core.DrsParser(model or "", rst_model or "", workers, language or "", progress)
        self._annotate, self._threads = lambda documents: native.annotate(documents, lines), native.threads
        self._load = partial(
            DrsParser, model, lines=lines, rst_model=rst_model, threads=threads, language=language
        )
