"""A document's syntax, coreference and RST tree as one graph."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from danwa import _core
from danwa._arguments import DependencyScheme
from danwa._stages import Text, native_of
from danwa.document import Document, warn_of_losses, wrap
from danwa.parser import Parser, SyntaxParser, default_parser, default_syntax_parser

if TYPE_CHECKING:
    import networkx
    import numpy
    from numpy.typing import NDArray

NodeKind = Literal["word", "hub", "mini_hub", "edu"]
EdgeFamily = Literal["dependency", "next", "hub", "coreference", "mini_hub", "rst"]

EDGE_TYPES: tuple[str, ...] = tuple(_core.standard_edge_types())
"""The families without relations, the universal dependency relations, and GUM's RST relations."""


@dataclass(frozen=True, slots=True)
class GraphNode:
    kind: NodeKind
    index: int
    """Into `Document.words` or `Document.edus`; 0 for the hub."""


@dataclass(frozen=True, slots=True)
class GraphEdge:
    source: int
    """An index into `Graph.nodes`, as is `target`."""
    target: int
    family: EdgeFamily
    relation: str | None


class Graph:
    """Made by `danwa.graph`. Node i is word i; the hub, the mini-hubs and the EDUs follow."""

    def __init__(self, document: Document, without: str, dependencies: DependencyScheme) -> None:
        self._arguments = document, without, dependencies
        self._native = _core.Graph(document._native, without, dependencies)

    @property
    def document(self) -> Document:
        """With the layers that the graph is made from."""
        return self._arguments[0]

    @cached_property
    def nodes(self) -> tuple[GraphNode, ...]:
        return tuple(GraphNode(*row) for row in self._native.nodes())

    @cached_property
    def edges(self) -> tuple[GraphEdge, ...]:
        return tuple(GraphEdge(*row) for row in self._native.edges())

    def to(self, format: str) -> str:
        """In any format that `danwa graph --to` takes."""
        text, losses = self._native.render(self.document._native, format, self._arguments[2])
        warn_of_losses(format, losses, stacklevel=3)
        return text

    def to_arrays(
        self, edge_types: Sequence[str] = EDGE_TYPES, *, reverse: bool = False
    ) -> dict[str, NDArray[numpy.int64]]:
        """`edge_index` (2 x edges), `edge_type`, `node_type` and `node_item`, for PyTorch Geometric.

        An edge's type is its place in `edge_types`, and so the same in every document. With `reverse`, each
        edge also runs backwards, with `len(edge_types)` added to its type.
        """
        import numpy

        nodes, edges = (
            numpy.frombuffer(data, numpy.int64) for data in self._native.matrices(edge_types, reverse)
        )
        nodes, edges = nodes.reshape(2, -1), edges.reshape(3, -1)
        return {"edge_index": edges[:2], "edge_type": edges[2], "node_type": nodes[0], "node_item": nodes[1]}

    def to_networkx(self) -> networkx.MultiDiGraph[int]:
        """With the attributes that GraphML has."""
        import networkx

        graph: networkx.MultiDiGraph[int] = networkx.MultiDiGraph(name=self.document.id)
        graph.add_nodes_from(
            (number, self._attributes(*row)) for number, row in enumerate(self._native.nodes())
        )
        for source, target, family, relation in self._native.edges():
            graph.add_edge(
                source, target, None, family=family, **({"relation": relation} if relation else {})
            )
        return graph

    def _attributes(self, kind: NodeKind, index: int) -> dict[str, Any]:
        fields: dict[str, Any] = {"kind": kind, "index": index}
        if kind == "edu":
            edu = self.document.edus[index]
            fields.update(start=edu.start, end=edu.end, text=edu.text)
        elif kind == "word":
            word = self.document.words[index]
            fields.update(start=word.start, end=word.end, text=word.form, lemma=word.lemma, upos=word.upos)
        return {key: value for key, value in fields.items() if value is not None}

    def __reduce__(self) -> tuple[Any, ...]:
        return Graph, self._arguments


def graph(
    text: Text,
    *,
    without: EdgeFamily | Iterable[EdgeFamily] = (),
    dependencies: DependencyScheme = "li",
    parser: Parser | None = None,
    syntax: SyntaxParser | None = None,
) -> Graph:
    """A document keeps its layers. The others come from `parser` and `syntax`, or the default models."""

    def stage(model: Callable[[], Parser | SyntaxParser]) -> Callable[[_core.Document], _core.Document]:
        return lambda native: model().parse(wrap(native))._native

    names = without if isinstance(without, str) else ",".join(without)
    stages = stage(lambda: syntax or default_syntax_parser()), stage(lambda: parser or default_parser())
    return Graph(wrap(_core.with_graph_layers(native_of(text), names, *stages)), names, dependencies)
