"""Discourse parsing: plain text in, RST tree out. Start with `danwa.parse(text)`."""

import _danwa_program

from danwa import _core
from danwa.document import Document
from danwa.drs import DrsParser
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
from danwa.graphs import EDGE_TYPES, Graph, GraphEdge, GraphNode, graph
from danwa.layers import (
    Clause,
    Dependency,
    Drs,
    Entity,
    LabelChoice,
    Mention,
    Node,
    Paragraph,
    Relation,
    Span,
    Word,
)
from danwa.parser import Parser, SyntaxParser, parse, segment
from danwa.reading import PassageReader
from danwa.relations import RelationParser
from danwa.tasks import (
    Chunk,
    Chunker,
    Summary,
    chunk,
    evaluate,
    evaluate_coreference,
    evaluate_relations,
    evaluate_syntax,
    salience,
    summarize,
)

__version__: str = _core.version

__all__ = [
    "EDGE_TYPES",
    "Chunk",
    "Chunker",
    "Clause",
    "DanwaWarning",
    "Dependency",
    "Document",
    "Drs",
    "DrsParser",
    "Entity",
    "Error",
    "FileError",
    "Graph",
    "GraphEdge",
    "GraphNode",
    "InputError",
    "LabelChoice",
    "LimitError",
    "Mention",
    "ModelError",
    "Node",
    "Paragraph",
    "Parser",
    "PassageReader",
    "Relation",
    "RelationParser",
    "Span",
    "Summary",
    "SyntaxParser",
    "UsageError",
    "Word",
    "chunk",
    "evaluate",
    "evaluate_coreference",
    "evaluate_relations",
    "evaluate_syntax",
    "graph",
    "loads",
    "parse",
    "read",
    "salience",
    "segment",
    "stream",
    "summarize",
]

_danwa_program.lend_certificates()
