"""Multiple-choice questions about a passage."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from danwa import _core
from danwa._arguments import Path, count, utf8
from danwa._stages import MOST_THREADS, Text, native_of, show_download
from danwa.errors import InputError


class PassageReader:
    """A loaded reader. It is shared and pickled as a `Parser` is."""

    def __init__(
        self,
        model: Path,
        *,
        syntax_model: Path | None = None,
        rst_model: Path | None = None,
        threads: int | None = None,
        language: str | None = None,
        progress: Callable[[int, int], None] = show_download,
    ) -> None:
        """`model` is a reader's folder, since the wheel has none. The other two give the passage's graph."""
        workers = count("threads", threads, most=MOST_THREADS)
        self._native = _core.PassageReader(
            model, syntax_model or "", rst_model or "", workers, language or "", progress
        )
        self._load = partial(
            PassageReader,
            model,
            syntax_model=syntax_model,
            rst_model=rst_model,
            threads=threads,
            language=language,
        )

    def answer(
        self, passage: Text, questions: Sequence[str], options: Sequence[Sequence[str]]
    ) -> list[list[float]]:
        """For each question, the probability of each of its options."""
        if isinstance(questions, str) or any(isinstance(own, str) for own in options):
            raise TypeError("answer takes a list of questions, and a list of options for each")
        if len(questions) != len(options):
            raise InputError(f"there are {len(questions)} questions but {len(options)} lists of options")
        for text in (*questions, *(option for own in options for option in own)):
            utf8(text, "a question or option")
        return self._native.answer(native_of(passage), list(zip(questions, options, strict=True)))

    def __reduce__(self) -> tuple[Any, ...]:
        return self._load, ()
