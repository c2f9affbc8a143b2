"""Rows from a file that a user made: JSON values, a spreadsheet's table, or lines of text."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

from whoasks.files import MEGABYTE, read_pieces, unfenced
from whoasks.vocabulary import UserError

LARGEST_ROW = 32 * MEGABYTE
_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_TABLES = (".csv", ".tsv")
_JSON = (".jsonl", ".ndjson", ".json")
_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 30  # lines
_LIKE_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')
_QUOTED = r'"((?:[^"]|"")*+)"'
_DIVIDER = re.compile(r"(?:[-=*_~#–—] ?){3,}")
_VALUE = re.compile(r"[^\s,\ufeff]")  # joined files leave byte-order marks between values


class Row(NamedTuple):
    line: int
    value: object  # from a table, a dict by lower-case column name; from text, a string


def read_rows(path: Path, column: str, *, may_be_text: bool = False) -> Iterator[Row]:
    """A table is known by a header that has `column`."""
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix in _WORKBOOKS:
        raise UserError(
            f"{path}: whoasks does not read workbooks. Save the sheet as CSV (in Excel: File, "
            f"Save As, CSV UTF-8), with a column named {column}."
        )
    pieces = read_pieces(path)
    text = unfenced(next(pieces))
    if suffix in _JSON or _LIKE_JSON.match(text):
        return _json_values(chain([text], pieces), path, "row")
    lines = text.split("\n")
    if may_be_text and suffix not in _TABLES:
        header = _header_in_text(lines, column, path)
        return _table(lines, *header, path) if header else _lines_of_text(lines, path)
    if header := next(_headers(lines, column), None):
        return _table(lines, *header, path)
    if text.strip():
        raise UserError(
            f"{path}: no column is named {column}. Put a header row with that name above the data."
        )
    return iter(())


def read_json_rows(path: Path, noun: str) -> Iterator[Row]:
    return _json_values(map(unfenced, read_pieces(path)), path, noun)


def _json_values(pieces: Iterable[str], path: Path, noun: str) -> Iterator[Row]:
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


def _headers(lines: list[str], column: str) -> Iterator[tuple[int, str]]:
    """The index and separator of each line that could be one. A title may stand above it."""
    for index, line in enumerate(islice(lines, _HEADER_WITHIN)):
        for separator in sorted(_SEPARATORS, key=line.count, reverse=True):
            if column in _names(line, separator):
                yield index, separator


def _header_in_text(lines: list[str], column: str, path: Path) -> tuple[int, str] | None:
    """Excel saves tables as .txt too. But a sentence may hold the column's name between commas."""
    for index, separator in _headers(lines, column):
        header = lines[index]
        if not _is_row_of_names(header, separator):
            continue
        first_row = next(filter(str.strip, lines[index + 1 :]), header)
        # A spreadsheet pads a title with separators, as it does any short row.
        only_titles = all(line.endswith(separator) for line in filter(str.strip, lines[:index]))
        rows_fit = separator in first_row or separator not in header
        if only_titles and rows_fit and not header.rstrip().endswith((".", "?", "!")):
            return index, separator
        if separator in header:
            raise UserError(
                f"{path}, line {index + 1}: this could be a table's header or a {column}. If the "
                "file is a table, name it .csv. If not, put this line in double quotes."
            )
    return None


def _is_row_of_names(line: str, separator: str) -> bool:
    if re.fullmatch(_QUOTED, line.strip()) and separator in line:  # one cell
        return False
    is_spaced_as_prose = separator in ",;" and f"{separator} " in line
    return not is_spaced_as_prose or all(
        re.fullmatch(r"[\w#-]*", name) for name in _names(line, separator)
    )


def _lines_of_text(lines: list[str], path: Path) -> Iterator[Row]:
    """A row for each line, less dividers such as ---."""
    rows = (Row(number, line.strip()) for number, line in enumerate(lines, 1) if line.strip())
    runs = groupby(rows, key=lambda row: bool(_DIVIDER.fullmatch(str(row.value))))
    parts = [list(run) for is_divider, run in runs if not is_divider]
    for part in parts:
        if len(parts) > 1 and len(part) > 1:
            raise UserError(
                f"{path}, line {part[0].line}: between dividers such as ---, lines {part[0].line} "
                f"to {part[-1].line} could be one prompt or several. For one prompt a line, remove "
                "the dividers. For prompts of several lines, use CSV or JSON Lines."
            )
    return (Row(line, _unquoted(str(text))) for part in parts for line, text in part)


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
