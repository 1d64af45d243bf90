"""Parsing on a Ray cluster. It needs `pip install danwa[ray]` on every node."""

import os
import shutil
import uuid
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import pyarrow as pa
import pyarrow.fs
import ray.data
from ray.data.datasource import BlockBasedFileDatasink, FileBasedDatasource, WriteResult

from danwa import _core
from danwa._arguments import Path, count
from danwa.document import wrap
from danwa.errors import DanwaWarning, InputError, UsageError
from danwa.files import native_options
from danwa.parser import Parser

_OFFSETS = {"start": pa.int32(), "end": pa.int32()}
_NODE = {
    "first": pa.int32(),
    "last": pa.int32(),
    "parent": pa.int32(),
    "role": pa.string(),
    "relation": pa.string(),
    "span_probability": pa.float32(),
    "label_probability": pa.float32(),
}
_SPAN_LAYERS = ("paragraphs", "sentences", "edus")
_DISCOURSE = pa.struct(
    {
        "model": pa.string(),
        **{layer: pa.list_(pa.struct(_OFFSETS)) for layer in _SPAN_LAYERS},
        "rst": pa.list_(pa.struct(_NODE)),
        "error": pa.string(),
    }
)
_READ_BYTES = 4 << 20


def parse_dataset(
    dataset: ray.data.Dataset,
    *,
    text_column: str = "text",
    column: str = "discourse",
    model: Path | None = None,
    documents_per_task: int = 1000,
) -> ray.data.Dataset:
    """Adds a column with each text's `paragraphs`, `sentences`, `edus` and `rst`, or else its `error`."""
    if schema := dataset.schema(fetch_if_missing=False):  # Else only the workers can tell.
        _check_columns(schema.names, text_column, column)
    options = {"text_column": text_column, "column": column, "model": os.fspath(model or "")}
    return _spread(dataset, _parse_rows, documents_per_task, options)


def parse_parquet(source: Path, target: Path, **options: Any) -> None:
    """`parse_dataset`, with its options, from a Parquet file or folder to a new folder."""
    with _new_folder(target) as folder:
        parse_dataset(ray.data.read_parquet(_located(source)), **options).write_parquet(folder)


def parse_jsonl(
    source: Path,
    target: Path,
    *,
    text_field: str = "text",
    id_field: str = "id",
    model: Path | None = None,
    documents_per_task: int = 1000,
) -> list[str]:
    """From a JSON Lines file or folder to a new folder, with the lines that `danwa parse --to json` writes.

    A bad line is left out. It returns a message for each of those.
    """
    options = {"text_field": text_field, "id_field": id_field, "model": os.fspath(model or "")}
    with _new_folder(target) as folder:
        lines = ray.data.read_datasource(_LineSource(_located(source)))
        sink = _LineSink(folder, file_format="jsonl")
        _spread(lines, _parse_lines, documents_per_task, options).write_datasink(sink)
    if sink.failures:
        message = f"{len(sink.failures)} lines were left out, first {sink.failures[0]}"
        warnings.warn(message, DanwaWarning, stacklevel=2)
    return sink.failures


def _spread(dataset: ray.data.Dataset, parse: Any, rows: int, options: dict[str, Any]) -> ray.data.Dataset:
    # Ray sizes tasks by bytes, which suits work that is far cheaper a byte than parsing. The tasks keep no
    # state, so Ray runs one again if its worker dies, and it then writes the same file again.
    blocks = dataset.repartition(target_num_rows_per_block=count("documents_per_task", rows))
    return blocks.map_batches(parse, fn_kwargs=options, batch_format="pyarrow", batch_size=None)


@lru_cache(maxsize=1)
def _worker_parser(model: str) -> Parser:
    return Parser(model, threads=1)  # Ray gives a task one core.


def _check_columns(names: list[str], text_column: str, column: str) -> None:
    if text_column not in names:
        raise UsageError(f"no column {text_column!r}; give text_column as one of {names}")
    if column in names:
        raise UsageError(f"there is a column {column!r} already; name another with column=")


def _parse_rows(rows: pa.Table, text_column: str, column: str, model: str) -> pa.Table:
    _check_columns(rows.column_names, text_column, column)
    values = [_discourse_of(text, _worker_parser(model)) for text in rows[text_column].to_pylist()]
    return rows.append_column(column, pa.array(values, _DISCOURSE))


def _discourse_of(text: str | None, parser: Parser) -> dict[str, Any]:
    if text is None:
        return {"error": "the text is null"}
    try:
        fields = parser.parse(text).to_dict()
    except InputError as error:
        return {"error": str(error)}
    bom = len(text) - len(fields["text"])
    for layer in _SPAN_LAYERS:
        fields[layer] = [{edge: span[edge] + bom for edge in _OFFSETS} for span in fields[layer]]
    return fields


def _parse_lines(lines: pa.Table, text_field: str, id_field: str, model: str) -> pa.Table:
    options = native_options("jsonl", text_field=text_field, id_field=id_field)
    parser = _worker_parser(model)
    results = []
    for line in lines.to_pylist():
        try:
            natives = _core.read_line(line["bytes"], line["path"], line["number"], options)
            results += [{"json": parser.parse(wrap(native)).to_json()} for native in natives]
        except InputError as error:
            results.append({"error": str(error)})
    return pa.Table.from_pylist(results, pa.schema({"json": pa.large_string(), "error": pa.string()}))


class _LineSource(FileBasedDatasource):
    """Lines as they are. Ray's JSON reader would give a user's fields types, and stop at a bad line."""

    def _read_stream(self, f: pa.NativeFile, path: str) -> Iterator[pa.Table]:
        number, rest = 1, b""
        while (more := f.read(max(_READ_BYTES, len(rest)))) or rest:
            *lines, rest = (rest + (more or b"\n")).split(b"\n")
            if lines:
                numbers = range(number, number + len(lines))
                yield pa.table({"path": [path] * len(lines), "number": numbers, "bytes": lines})
                number += len(lines)


class _LineSink(BlockBasedFileDatasink):
    def __init__(self, path: str, **options: Any) -> None:
        super().__init__(path, **options)
        self.failures: list[str] = []

    def write(self, blocks: Iterable[pa.Table], ctx: Any) -> Any:
        tables = [table for table in blocks if table.num_rows > 0]
        super().write(tables, ctx)
        return [error for table in tables for error in table["error"].drop_null().to_pylist()]

    def write_block_to_file(self, block: Any, file: pa.NativeFile) -> None:
        file.write("".join(f"{line}\n" for line in block.to_arrow()["json"].drop_null().to_pylist()).encode())

    def on_write_complete(self, write_result: WriteResult[Any]) -> None:
        self.failures = [error for errors in write_result.write_returns for error in errors]


def _located(path: Path) -> str:
    """Workers have working folders of their own."""
    return os.fspath(path) if "://" in os.fspath(path) else os.path.abspath(path)


@contextmanager
def _new_folder(target: Path) -> Iterator[str]:
    """Where to write. On a file system, a hidden folder that becomes `target` once all is written."""
    place = _located(target)
    remote = "://" in place
    filesystem, path = pa.fs.FileSystem.from_uri(place) if remote else (pa.fs.LocalFileSystem(), place)
    if filesystem.get_file_info(pa.fs.FileSelector(path, allow_not_found=True)):
        raise UsageError(f"{place}: holds files already; name a new or empty folder")
    if remote:
        yield place
        return
    parent, name = os.path.split(os.path.realpath(place))
    aside = os.path.join(parent, f".{name}.{uuid.uuid4().hex}.partial")
    os.makedirs(aside)
    try:
        yield aside
    except BaseException:
        shutil.rmtree(aside, ignore_errors=True)
        raise
    os.makedirs(aside, exist_ok=True)  # Ray may remove a folder to which it wrote nothing.
    os.rename(aside, os.path.join(parent, name))
