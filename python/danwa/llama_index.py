"""A LlamaIndex node parser. It needs `pip install danwa[llama-index]`."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from llama_index.core.node_parser import NodeParser
from llama_index.core.node_parser.node_utils import build_nodes_from_splits
from llama_index.core.schema import BaseNode, Document, MetadataMode, TextNode

from danwa._splitting import content_of, heading_path, split_texts
from danwa.parser import Parser
from danwa.tasks import Chunker, ChunkOptions

# LlamaIndex copies and serialises a parser by its fields, so what they load is kept outside it.
_parser = lru_cache(maxsize=2)(Parser)
_chunker = lru_cache(maxsize=8)(Chunker)


class DiscourseNodeParser(NodeParser):
    """Splits at the weakest discourse boundaries. The limits are those of `danwa.Chunker`."""

    max_words: int | None = None
    max_chars: int | None = None
    max_tokens: int | None = None
    tokenizer: str | None = None
    overlap: int = 0
    format: str = "text"
    model: str | None = None

    @classmethod
    def class_name(cls) -> str:
        return "DiscourseNodeParser"

    def _parse_nodes(
        self, nodes: Sequence[BaseNode], show_progress: bool = False, **_: Any
    ) -> list[BaseNode]:
        chunker = _chunker(**{name: getattr(self, name) for name in ChunkOptions.__annotations__})
        texts = [node.get_content(MetadataMode.NONE) for node in nodes]
        chunked = split_texts(texts, self.format, _parser(self.model), chunker)
        pieces: list[BaseNode] = []
        for node, chunks in zip(nodes, chunked, strict=True):
            built = build_nodes_from_splits(
                [content_of(chunk) for chunk in chunks], node, id_func=self.id_func
            )
            for piece, chunk in zip(built, chunks, strict=True):
                piece.start_char_idx, piece.end_char_idx = chunk.start, chunk.end
                if self.include_metadata:
                    piece.metadata = {**heading_path(chunk), **node.metadata}
            pieces += built
        return pieces

    def _postprocess_parsed_nodes(
        self, nodes: list[BaseNode], parent_doc_map: dict[str, Document]
    ) -> list[BaseNode]:
        # The base class searches for each text again, and in a repetitive document finds it too early.
        exact = [
            (node, node.start_char_idx, node.end_char_idx) for node in nodes if isinstance(node, TextNode)
        ]
        nodes = super()._postprocess_parsed_nodes(nodes, parent_doc_map)
        for node, start, end in exact:
            node.start_char_idx, node.end_char_idx = start, end
        return nodes
