"""Rows from a file that a user made: JSON values, a spreadsheet's table, or lines of text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from whoasks.files import MEGABYTE, read_pieces
from whoasks.vocabulary import UserError

LARGEST_ROW = 32 * MEGABYTE
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_TABLES = (".csv", ".tsv")
_JSON = (".jsonl", ".ndjson", ".json")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30  # lines
_LIKE_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')
_FENCED = re.compile(r"```\w*(\n.*)\n```\s*", re.DOTALL)
_QUOTED = r'"((?:[^"]|"")*+)"'
_VALUE = re.compile(r"[^\s,\ufeff]")  # joined files leave byte-order marks between values


class Row(NamedTuple):
    line: int
    value: object  # from a table, a dict by lower-case column name; from text, a string


def read_rows(path: Path, column: str) -> Iterator[Row]:
    """A table is known by a header that has `column`."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in _WORKBOOKS:
        raise UserError(
            f"{path}: whoasks does not read workbooks. Save the sheet as CSV (in Excel: File, "
            f"Save As, CSV UTF-8), with a column named {column}."
        )
    pieces = read_pieces(path)
    text = next(pieces)
    if fenced := _FENCED.fullmatch(text):  # as pasted from a chat
        text = fenced[1]
    if suffix in _JSON or _LIKE_JSON.match(text):
        return json_values(chain([text], pieces), path, "row")
    lines = text.split("\n")
    if header := _header(lines, column, is_table=suffix in _TABLES):
        return _table(lines, *header, path)
    if suffix in _TABLES and text.strip():
        raise UserError(
            f"{path}: no column is named {column}. Put a header row with that name above the data."
        )
    return (Row(n, _unquoted(line)) for n, line in enumerate(lines, 1) if line.strip())


def json_values(pieces: Iterable[str], path: Path, noun: str) -> Iterator[Row]:
    """One value after another, however they are laid out, or the items of an array of them.

    It holds only the piece that it is reading, and any value that began in an earlier one.
    """
    decoder, unread = json.JSONDecoder(), iter(pieces)
    text, line, counted, end, in_array = "", 1, 0, 0, False
    while True:
        found = _VALUE.search(text, end)
        start = found.start() if found else len(text)
        line, counted = line + text.count("\n", counted, start), start
        if found and found[0] == ("]" if in_array else "["):
            in_array, end = not in_array, found.end()
            continue
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # The rest of the value may be in the next piece.
            if len(text) - start < LARGEST_ROW and (piece := next(unread, None)) is not None:
                text, counted, end = text[start:] + piece, 0, 0
                continue
            if not found:
                break
            at_line = line + text.count("\n", start, error.pos)
            size = f", or is over {LARGEST_ROW // MEGABYTE} MB" * (len(text) - start >= LARGEST_ROW)
            raise UserError(
                f"{path}, line {line}: the {noun} that starts here is not valid JSON "
                f"({error.msg}: line {at_line}, column {error.colno}){size}."
            ) from None
        except (RecursionError, ValueError):
            raise UserError(
                f"{path}, line {line}: it nests too deeply, or has too long a number."
            ) from None
        yield Row(line, value)
    if in_array:
        raise UserError(f"{path}: the array is never closed. Was the file cut short?")


def _names(line: str, separator: str) -> list[str]:
    return [name.strip().strip("\"'\ufeff").strip().lower() for name in line.split(separator)]


def _header(lines: list[str], column: str, is_table: bool) -> tuple[int, str] | None:
    """Its index and separator. What is above it, such as a title or `sep=;`, is passed over."""
    for index, line in enumerate(islice(lines, _HEADER_WITHIN)):
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            names = _names(line, separator)
            # Plain text can hold the word too, and the lines above it would be lost.
            sure = is_table or "\t" in line or "topic" in names or not any(lines[:index])
            if column in names and sure:
                return index, separator
    return None


def _table(lines: list[str], start: int, separator: str, path: Path) -> Iterator[Row]:
    body = "\n".join(lines[start:])
    if separator not in lines[start]:
        records = _single_cells(body)
    else:
        records = _records(body, separator, start, path)
    names = [name.strip("'").lower() for name in next(records)[1]]
    for line, cells in records:
        if any(cells[len(names) :]):
            raise UserError(
                f"{path}, line {start + line}: this row has more cells than the header. "
                f"Put double quotes around a cell that holds {separator!r}."
            )
        if any(cells) and [cell.lstrip("\ufeff").lower() for cell in cells] != names:
            # Reversed, so that the first of two columns with one name wins.
            yield Row(
                start + line,
                dict(reversed(list(zip(names, [*cells, *[""] * len(names)], strict=False)))),
            )


def _records(text: str, separator: str, above: int, path: Path) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            f"{path}, line {above + line}: this row is not valid CSV ({error}). A cell that opens "
            'with a quote must end with one, and a quote inside it is doubled: "Say ""hi""".'
        ) from None


def _single_cells(text: str) -> Iterator[tuple[int, list[str]]]:
    """With one column, a comma separates nothing, so people leave it unquoted."""
    line = 1
    for found in re.finditer(rf"(?m)^(?:{_QUOTED}[ \t]*$|.*)", text):
        yield line, [_unquoted(found[0])]
        line += 1 + found[0].count("\n")


def _unquoted(cell: str) -> str:
    """Excel quotes a cell that holds a comma, even in a text file."""
    quoted = re.fullmatch(_QUOTED, cell.strip())
    return (quoted[1].replace('""', '"') if quoted else cell).strip()
