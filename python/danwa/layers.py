"""Views of a document's layers. Offsets count code points, so `document.text[start:end]` is the text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

Role = Literal["root", "nucleus", "satellite"]


@dataclass(frozen=True, slots=True)
class Span:
    """An EDU or a sentence."""

    start: int
    end: int
    text: str

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class Paragraph(Span):
    kind: Literal["prose", "heading", "list_item", "quote", "code", "table"] = "prose"
    level: int = 0
    """1 to 6 for a heading, else 0."""


@dataclass(frozen=True, slots=True)
class Word(Span):
    """A syntactic word, as in Universal Dependencies. None is CoNLL-U's `_`."""

    form: str
    """The same as `text`, but for markup and for words that share a token's span, as those of "zum" do."""
    head: int | None
    """An index into `Document.words`."""
    relation: str | None = None
    lemma: str | None = None
    upos: str | None = None
    xpos: str | None = None
    features: str | None = None
    continues_token: bool = False


@dataclass(frozen=True, slots=True)
class Mention(Span):
    first: int
    """An index into `Document.words`, as are `last` (inclusive) and `head`."""
    last: int
    head: int


@dataclass(frozen=True, slots=True)
class Entity:
    mentions: tuple[Mention, ...]
    type: str | None = None


@dataclass(frozen=True, slots=True)
class Relation:
    """A discourse relation, as in the Penn Discourse Treebank. An argument or connective may have gaps."""

    arg1: tuple[Span, ...]
    arg2: tuple[Span, ...]
    connective: tuple[Span, ...]
    senses: tuple[str, ...]
    type: str | None = None
    inferred: str | None = None
    probability: float | None = None
    sense_probability: float | None = None


@dataclass(frozen=True, slots=True)
class Clause:
    fields: tuple[str, ...]
    words: tuple[Span, ...]
    """Where it comes from, if that is known."""

    def __str__(self) -> str:
        return " ".join(self.fields)


@dataclass(frozen=True, slots=True)
class Drs(Span):
    """The Discourse Representation Structure of a stretch of text."""

    clauses: tuple[Clause, ...]
    id: str | None = None
    sbn: bool = False


@dataclass(frozen=True, slots=True)
class Dependency:
    """How an EDU hangs on another. A root has no head and no relation."""

    edu: int
    head: int | None
    relation: str | None
    multinuclear: bool


class Layers:
    """A document's JSON, in flat lists. It refers to no Node, so no cycle or chain of objects arises."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.fields = fields
        self.text: str = fields["text"]
        self.nodes: list[dict[str, Any]] = fields["rst"]

    def spans(self, spans: Iterable[dict[str, int]]) -> tuple[Span, ...]:
        return tuple(Span(**span, text=self.text[span["start"] : span["end"]]) for span in spans)

    @cached_property
    def edus(self) -> tuple[Span, ...]:
        return self.spans(self.fields["edus"])

    def word(self, fields: dict[str, Any]) -> Word:
        text = self.text[fields["start"] : fields["end"]]
        return Word(**{"text": text, "form": text, **fields})

    def mention(self, fields: dict[str, int]) -> Mention:
        words = self.fields["words"]
        start, end = words[fields["first"]]["start"], words[fields["last"]]["end"]
        return Mention(start, end, self.text[start:end], **fields)

    def drs(self, fields: dict[str, Any]) -> Drs:
        clauses = (
            Clause(tuple(one["fields"]), self.spans(one.get("words", ()))) for one in fields["clauses"]
        )
        own: dict[str, Any] = {"text": self.text[fields["start"] : fields["end"]], "clauses": tuple(clauses)}
        return Drs(**fields | own)

    def relation(self, fields: dict[str, Any]) -> Relation:
        parts: dict[str, Any] = {
            key: self.spans(fields.get(key, ())) for key in ("arg1", "arg2", "connective")
        }
        parts["senses"] = tuple(fields.get("senses", ()))
        return Relation(**fields | parts)

    @cached_property
    def children(self) -> dict[int | None, list[int]]:
        """By parent; those of None are the roots."""
        children: dict[int | None, list[int]] = {}
        for index, node in enumerate(self.nodes):
            children.setdefault(node["parent"], []).append(index)
        return children

    def children_of(self, parent: int | None) -> tuple[Node, ...]:
        return tuple(Node(self, child) for child in self.children.get(parent, ()))


@dataclass(frozen=True, slots=True)
class LabelChoice:
    nuclearity: Literal["NS", "SN", "NN"]
    relation: str
    probability: float


@dataclass(frozen=True, repr=False, slots=True)
class Node:
    """A node of an RST tree, over EDUs `first` to `last`, inclusive."""

    _layers: Layers
    index: int
    """Its place in `Document.nodes`."""

    @property
    def _fields(self) -> dict[str, Any]:
        return self._layers.nodes[self.index]

    @property
    def first(self) -> int:
        return int(self._fields["first"])

    @property
    def last(self) -> int:
        return int(self._fields["last"])

    @property
    def role(self) -> Role:
        role: Role = self._fields["role"]
        return role

    @property
    def relation(self) -> str | None:
        """None on a root, "span" on the nucleus of a satellite, else the relation's name."""
        return self._fields.get("relation")

    @property
    def span_probability(self) -> float | None:
        """From a parser: that these EDUs form a node."""
        return self._fields.get("span_probability")

    @property
    def label_probability(self) -> float | None:
        """From a parser: that the parent joins its children as given."""
        return self._fields.get("label_probability")

    @property
    def labels(self) -> tuple[LabelChoice, ...]:
        """From a parser with `top_k`: the likeliest ways to join this node's children, the best first."""
        return tuple(LabelChoice(**choice) for choice in self._fields.get("labels", ()))

    @property
    def is_leaf(self) -> bool:
        return self.first == self.last

    @property
    def start(self) -> int:
        return self._layers.edus[self.first].start

    @property
    def end(self) -> int:
        return self._layers.edus[self.last].end

    @property
    def text(self) -> str:
        return self._layers.text[self.start : self.end]

    @property
    def edus(self) -> tuple[Span, ...]:
        return self._layers.edus[self.first : self.last + 1]

    @property
    def parent(self) -> Node | None:
        parent = self._fields["parent"]
        return None if parent is None else Node(self._layers, parent)

    @property
    def children(self) -> tuple[Node, ...]:
        return self._layers.children_of(self.index)

    @property
    def nuclei(self) -> tuple[Node, ...]:
        return tuple(child for child in self.children if child.role == "nucleus")

    @property
    def satellites(self) -> tuple[Node, ...]:
        return tuple(child for child in self.children if child.role == "satellite")

    def walk(self) -> Iterator[Node]:
        """This node and all below it, parents first and from left to right, at any depth."""
        nodes, last = self._layers.nodes, self.last
        for index in range(self.index, len(nodes)):
            if nodes[index]["first"] > last:
                return
            yield Node(self._layers, index)

    def __repr__(self) -> str:
        relation = f" {self.relation!r}" if self.relation else ""
        return f"<danwa.Node {self.index}: {self.role}{relation}, EDUs {self.first} to {self.last}>"
