"""A LangChain text splitter. It needs `pip install danwa[langchain]`."""

import copy
from typing import TYPE_CHECKING, Any

from langchain_core.documents import Document
from langchain_text_splitters import TextSplitter

from danwa._splitting import content_of, heading_path, split_texts
from danwa.parser import Parser, default_parser
from danwa.tasks import Chunker, ChunkOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack


class DiscourseTextSplitter(TextSplitter):
    """Splits at the weakest discourse boundaries. The limits are those of `danwa.Chunker`."""

    def __init__(
        self,
        *,
        parser: Parser | None = None,
        format: str = "text",
        add_start_index: bool = False,
        **limits: "Unpack[ChunkOptions]",
    ) -> None:
        super().__init__(add_start_index=add_start_index)
        self._chunker = Chunker(**limits)
        self._parser = parser or default_parser()
        self._format = format

    def split_text(self, text: str) -> list[str]:
        return [document.page_content for document in self.create_documents([text])]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """Parses the texts in parallel. A chunk within a section has `headings` in its metadata."""
        chunked = split_texts(texts, self._format, self._parser, self._chunker)
        documents = []
        for chunks, metadata in zip(chunked, metadatas or [{}] * len(texts), strict=True):
            for chunk in chunks:
                start = {"start_index": chunk.start} if self._add_start_index else {}
                documents.append(
                    Document(
                        content_of(chunk),
                        metadata={**heading_path(chunk), **copy.deepcopy(metadata), **start},
                    )
                )
        return documents
