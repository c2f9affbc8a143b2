"""Reading the files that users write, and the ones that ship with the package."""

import codecs
import gzip
import logging
import os
import re
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase
from math import inf
from pathlib import Path
from typing import BinaryIO

from charset_normalizer import from_bytes

from whoasks.vocabulary import UserError

# A wheel holds policies/ inside the package; a checkout has it at the top.
_PACKAGE = Path(__file__).parent
POLICIES = next(p for p in (_PACKAGE / "policies", _PACKAGE.parents[1] / "policies") if p.is_dir())

MEGABYTE = 1024 * 1024
LARGEST_FILE = 256 * MEGABYTE
PIECE = 4 * MEGABYTE
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the first that fits is used
_FENCED = re.compile(r"```\w*(\n.*)\n```\s*", re.DOTALL)
_JSON_IN_UTF8 = re.compile(rb'(?:\xef\xbb\xbf)?\s*(?:\{\s*"|\[\s*[{"])')


def is_file(path: Path) -> bool:
    """Unlike Path.is_file, it does not raise for a long name or a folder that is closed to us."""
    return os.path.isfile(path)  # noqa: PTH113


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    """A file's text with \\n line ends, as an editor or Excel saved it. "-" is standard input."""
    with _opened(path) as file:
        return _text(file.read(limit + 1), path, limit)


def read_pieces(path: Path) -> Iterator[str]:
    """As `read_text`, in one piece. But large JSON, such as a log, comes in many, with no limit."""
    with _opened(path) as file:
        data = file.read(PIECE)
        if len(data) < PIECE or not _JSON_IN_UTF8.match(data):
            yield _text(data + file.read(LARGEST_FILE + 1 - len(data)), path, LARGEST_FILE)
            return
        decoder = codecs.getincrementaldecoder("utf-8-sig")()
        while data:
            yield decoder.decode(data)
            data = file.read(PIECE)


def unfenced(text: str) -> str:
    """Without the Markdown fence around what was pasted from a chat. Lines keep their numbers."""
    return fenced[1] if (fenced := _FENCED.fullmatch(text)) else text


@contextmanager
def _opened(path: Path) -> Iterator[BinaryIO | BufferedIOBase]:
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with sys.stdin.buffer if str(path) == "-" else opener(path, "rb") as file:
            yield file
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise UserError(f"{path}: this is not a whole gzip file. Copy it again.") from None
    except UnicodeDecodeError:
        raise _not_text(path) from None
    except OSError as error:
        raise UserError(f"{path}: cannot read it: {error.strerror}.") from None


def _text(data: bytes, path: Path, limit: int) -> str:
    if len(data) > limit:
        raise UserError(f"{path}: over the limit of {limit // MEGABYTE} MB. Split it.")
    # Not the library's best guess, which takes some valid UTF-8 for Windows-1252.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    text = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if text is None or "\0" in str(text):
        raise _not_text(path)
    if text.encoding == "cp1252":  # any bytes can pass for it, such as GBK or Windows-1251
        # A command prints this on standard error, and `serve` in its log.
        logging.getLogger(__name__).warning(
            "%s: it is not UTF-8, so Windows-1252 was assumed. "
            "Unless it is in a Western European language, save it as UTF-8.",
            path,
        )
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def _not_text(path: Path) -> UserError:
    return UserError(f"{path}: this is not text that whoasks can read. Save it as UTF-8.")
