"""A text and its annotation."""

from __future__ import annotations

import json
import os
import reprlib
import warnings
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from danwa import _core
from danwa._arguments import DependencyScheme, ParagraphMode, Path, count, utf8
from danwa.errors import DanwaWarning, InputError, UsageError
from danwa.layers import Dependency, Drs, Entity, Layers, Node, Paragraph, Relation, Span, Word

if TYPE_CHECKING:
    import networkx

_MOST_EDUS_DRAWN = 2000


class Document:
    """A text and the layers that point into it. It never changes: parsing gives a new one."""

    _native: _core.Document

    def __init__(
        self, text: str, *, format: str = "text", id: str = "", paragraphs: ParagraphMode = "auto"
    ) -> None:
        """Reads one document, without parsing it. `format` is any that `danwa parse --from` takes."""
        options = _core.ReadOptions(format, "utf-8", paragraphs, "text", "id", "li")
        name = utf8(id, "id").decode() or "text"
        documents = _core.read_bytes(utf8(text, name), name, id, options)
        if len(documents) != 1:
            raise InputError(f"{name}: holds {len(documents)} documents; read them with danwa.loads")
        self._native = documents[0]

    @cached_property
    def _layers(self) -> Layers:
        return Layers(self.to_dict())

    @property
    def id(self) -> str:
        return self._native.id

    @cached_property
    def text(self) -> str:
        """The input, unchanged but for a dropped BOM."""
        return self._native.text

    @property
    def model(self) -> str | None:
        """The model that annotated it."""
        return self._layers.fields.get("model")

    @property
    def meta(self) -> dict[str, Any]:
        """A copy of the other fields of a JSON record."""
        return dict(self._layers.fields.get("meta", {}))

    @cached_property
    def paragraphs(self) -> tuple[Paragraph, ...]:
        blocks = self._layers.fields["paragraphs"]
        return tuple(Paragraph(**block, text=self.text[block["start"] : block["end"]]) for block in blocks)

    @cached_property
    def sentences(self) -> tuple[Span, ...]:
        return self._layers.spans(self._layers.fields["sentences"])

    @property
    def edus(self) -> tuple[Span, ...]:
        return self._layers.edus

    @cached_property
    def words(self) -> tuple[Word, ...]:
        """From CoNLL-U, `SyntaxParser` or `danwa.graph`, as are `entities`."""
        return tuple(map(self._layers.word, self._layers.fields.get("words", ())))

    @cached_property
    def entities(self) -> tuple[Entity, ...]:
        return tuple(
            Entity(tuple(map(self._layers.mention, entity["mentions"])), entity.get("type"))
            for entity in self._layers.fields.get("entities", ())
        )

    @cached_property
    def relations(self) -> tuple[Relation, ...]:
        """From `RelationParser` or a corpus."""
        return tuple(map(self._layers.relation, self._layers.fields.get("relations", ())))

    @cached_property
    def drs(self) -> tuple[Drs, ...]:
        """From `DrsParser` or a corpus."""
        return tuple(map(self._layers.drs, self._layers.fields.get("drs", ())))

    @cached_property
    def nodes(self) -> tuple[Node, ...]:
        """Parents first, and from left to right."""
        return tuple(Node(self._layers, index) for index in range(len(self._layers.nodes)))

    @cached_property
    def leaves(self) -> tuple[Node, ...]:
        """The node of each EDU."""
        return tuple(node for node in self.nodes if node.is_leaf)

    @property
    def roots(self) -> tuple[Node, ...]:
        """One for a parse, none for an empty text, perhaps several in a treebank."""
        return self._layers.children_of(None)

    @property
    def root(self) -> Node:
        """Raises InputError unless there is exactly one."""
        if len(roots := self.roots) != 1:
            way_out = "parse it first" if self._native.lacks_tree else "use `roots`"
            raise InputError(f"the document has {len(roots)} roots; {way_out}")
        return roots[0]

    def dependencies(self, scheme: DependencyScheme = "li") -> list[Dependency]:
        """The head of each EDU."""
        return [
            Dependency(edu, head if head >= 0 else None, relation or None, multinuclear)
            for edu, (head, relation, multinuclear) in enumerate(self._native.dependencies(scheme))
        ]

    def binarised(self) -> Document:
        """With two children for every inner node."""
        return wrap(self._native.binarised())

    def flattened(self) -> Document:
        """With right-branching nuclei of one relation joined into one node."""
        return wrap(self._native.flattened())

    def with_relations(self, table: Path) -> Document:
        """With relations renamed by "rstdt18", "gum15", or a file of old and new names."""
        return wrap(self._native.with_relations(table))

    def to(self, format: str, *, dependencies: DependencyScheme = "li", width: int = 100) -> str:
        """In any format that `danwa convert --to` takes. It warns of what the format cannot hold."""
        return self._render(format, dependencies, count("width", width))

    def write(self, path: Path, format: str | None = None, *, dependencies: DependencyScheme = "li") -> None:
        """The file appears whole or not at all. Without `format`, its extension tells."""
        format = format or _core.format_of(path)
        if format is None:
            raise UsageError(f'{os.fspath(path)}: the extension names no format; give one, as format="rs3"')
        _core.write_file(path, self._render(format, dependencies))

    def to_json(self) -> str:
        """The line that `danwa parse --to json` writes, without its line break."""
        return self._render("json")[:-1]

    @staticmethod
    def from_json(line: str) -> Document:
        return Document(line, format="json")

    def to_dict(self) -> dict[str, Any]:
        """The same as Python values, with a treebank's signals and secondary edges."""
        return dict(json.loads(self.to_json()))

    def to_networkx(self) -> networkx.DiGraph[int]:
        """Edges lead from parent to child. Nodes are indices into `nodes`; a leaf has its `text`."""
        import networkx

        graph: networkx.DiGraph[int] = networkx.DiGraph(id=self.id)
        for node, fields in zip(self.nodes, self._layers.nodes, strict=True):
            own = {key: value for key, value in fields.items() if key != "parent"}
            text = {"text": node.text} if node.is_leaf else {}
            graph.add_node(node.index, start=node.start, end=node.end, **own, **text)
            if fields["parent"] is not None:
                graph.add_edge(fields["parent"], node.index, role=node.role, relation=node.relation)
        return graph

    def _render(self, format: str, dependencies: DependencyScheme = "li", width: int = 100) -> str:
        text, losses = self._native.render(format, dependencies, width)
        warn_of_losses(format, losses, stacklevel=4)
        return text

    def _repr_html_(self) -> str | None:
        if not self.roots or len(self.edus) > _MOST_EDUS_DRAWN:
            return None
        # Notebooks shrink a wide picture to the cell; in a box of its own width it scrolls instead.
        svg, _ = self._native.render("svg", "li", 100)
        return f'<div style="overflow:auto;max-height:80vh"><div style="width:max-content">{svg}</div></div>'

    def __str__(self) -> str:
        """The tree as the terminal shows it or, without one, the text."""
        return self._native.render("tree", "li", 100)[0].rstrip("\n") if self.roots else self.text

    def __repr__(self) -> str:
        name = f" {self.id!r}" if self.id else ""
        return f"<danwa.Document{name}: {len(self.edus)} EDUs, {reprlib.repr(self.text)}>"

    def __eq__(self, other: object) -> bool:
        return self._native.equals(other._native) if isinstance(other, Document) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.id, self.text))

    def __reduce__(self) -> tuple[Callable[[str], Document], tuple[str]]:
        return restore, (self.to_json(),)


def warn_of_losses(format: str, losses: list[str], stacklevel: int) -> None:
    if losses:
        warnings.warn(
            f"left out of the {format} output: {', '.join(losses)}", DanwaWarning, stacklevel=stacklevel
        )


def wrap(native: _core.Document) -> Document:
    document = Document.__new__(Document)
    document._native = native
    return document


def restore(line: str) -> Document:
    """Pickles name this function, so it must keep its name."""
    return wrap(_core.restore(line))
