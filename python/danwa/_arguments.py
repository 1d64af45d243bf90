"""Types and checks for what callers pass in."""

from operator import index
from os import PathLike
from typing import Literal

from danwa.errors import InputError, UsageError

Path = str | PathLike[str]
ParagraphMode = Literal["auto", "blank-lines", "lines", "none"]
DependencyScheme = Literal["li", "chain", "hirao"]

_LARGEST_INT = 2**31 - 1


def utf8(text: str, name: str) -> bytes:
    if not isinstance(text, str):
        raise TypeError(f"{name} must be a str, not {type(text).__name__}")
    try:
        return text.encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{name}: character {error.start} is the lone surrogate U+{ord(text[error.start]):04X}, which is "
            'not text; decode the source in its own encoding, or use text.encode(errors="replace").decode()'
        ) from None


def count(name: str, value: int | None, least: int = 1, most: int = _LARGEST_INT) -> int:
    """The value as the library takes it, where 0 stands for None."""
    if value is not None and not least <= index(value) <= most:
        raise UsageError(f"{name}={value}: give a number from {least} to {most}")
    return 0 if value is None else index(value)
