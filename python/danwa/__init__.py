"""Discourse parsing: plain text in, RST tree out. Start with `danwa.parse(text)`."""

import _danwa_program

from danwa import _core
from danwa.document import Document
from danwa.errors import (
    DanwaWarning,
    Error,
    FileError,
    InputError,
    LimitError,
    ModelError,
    UsageError,
)
from danwa.files import loads, read, stream
from danwa.layers import Dependency, LabelChoice, Node, Paragraph, Span
from danwa.parser import Parser, parse, segment
from danwa.tasks import Chunk, Chunker, Summary, chunk, evaluate, salience, summarize

__version__: str = _core.version

__all__ = [
    "Chunk",
    "Chunker",
    "DanwaWarning",
    "Dependency",
    "Document",
    "Error",
    "FileError",
    "InputError",
    "LabelChoice",
    "LimitError",
    "ModelError",
    "Node",
    "Paragraph",
    "Parser",
    "Span",
    "Summary",
    "UsageError",
    "chunk",
    "evaluate",
    "loads",
    "parse",
    "read",
    "salience",
    "segment",
    "stream",
    "summarize",
]

_danwa_program.lend_certificates()
