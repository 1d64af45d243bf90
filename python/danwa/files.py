"""Reading texts and treebanks, in every format that `danwa parse --from` takes."""

import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING, TypedDict

from danwa import _core
from danwa._arguments import DependencyScheme, ParagraphMode, Path, utf8
from danwa.document import Document, wrap
from danwa.errors import DanwaWarning

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ReadOptions(TypedDict, total=False):
    """As the program's options of these names."""

    encoding: str
    paragraphs: ParagraphMode
    text_field: str
    id_field: str
    dependencies: DependencyScheme


def native_options(
    format: str | None,
    *,
    encoding: str = "",
    paragraphs: ParagraphMode = "auto",
    text_field: str = "text",
    id_field: str = "id",
    dependencies: DependencyScheme = "li",
) -> _core.ReadOptions:
    return _core.ReadOptions(format or "", encoding, paragraphs, text_field, id_field, dependencies)


def _warn(note: str) -> None:
    warnings.warn(note, DanwaWarning, stacklevel=3)


def stream(
    path: Path, *more: Path, format: str | None = None, **options: "Unpack[ReadOptions]"
) -> Iterator[Document]:
    """The documents of files and folders, one at a time. Without `format`, the extensions tell."""
    reader = _core.FileReader([path, *more], native_options(format, **options), _warn)
    return (wrap(native) for natives in iter(reader.next, None) for native in natives)


def read(
    path: Path, *more: Path, format: str | None = None, **options: "Unpack[ReadOptions]"
) -> list[Document]:
    """The same as a list."""
    return list(stream(path, *more, format=format, **options))


def loads(data: str | bytes, format: str, **options: "Unpack[ReadOptions]") -> list[Document]:
    """The documents in a file's content."""
    if not isinstance(data, bytes):
        data, options["encoding"] = utf8(data, "data"), "utf-8"
    natives = _core.read_bytes(data, "data", "data", native_options(format, **options))
    return [wrap(native) for native in natives]
