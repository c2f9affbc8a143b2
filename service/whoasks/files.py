"""Reading the files that users write, and the ones that ship with the package."""

import gzip
import sys
import zlib
from pathlib import Path

from charset_normalizer import from_bytes

from whoasks.vocabulary import UserError

# A wheel holds policies/ inside the package; a checkout has it at the top.
_PACKAGE = Path(__file__).parent
POLICIES = next(p for p in (_PACKAGE / "policies", _PACKAGE.parents[1] / "policies") if p.is_dir())

MEGABYTE = 1024 * 1024


def read_text(path: Path, limit: int = 256 * MEGABYTE) -> str:
    """A file's text with \\n line ends, as an editor or Excel saved it. "-" is standard input."""
    opener = gzip.open if path.suffix == ".gz" else open
    try:
        with sys.stdin.buffer if str(path) == "-" else opener(path, "rb") as file:
            data = file.read(limit + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise UserError(f"{path}: this is not a whole gzip file. Copy it again.") from None
    except OSError as error:
        raise UserError(f"{path}: cannot read it: {error.strerror}.") from None
    if len(data) > limit:
        raise UserError(f"{path}: over the limit of {limit // MEGABYTE} MB. Split it.")
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise UserError(f"{path}: this is not text that whoasks can read. Save it as UTF-8.")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")
