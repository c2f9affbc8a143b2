"""What the console's templates and the report's have in common."""

from pathlib import Path

from jinja2 import BytecodeCache, Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup

from whoasks import __version__
from whoasks.admin import scans, sentences, spending, trials, upright


class _Compiled(BytecodeCache):
    """Each report has an environment of its own, and compiling takes longer than rendering."""

    def __init__(self) -> None:
        self._held: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._held.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._held[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _Compiled()


def templates(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(folder),
        bytecode_cache=_COMPILED,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"say": sentences, "prose": _prose, "version": __version__}
    environment.globals |= {"scans": scans, "spending": spending, "trials": trials}
    environment.filters |= {"upright": upright.upright}
    environment.filters["upright_trial"] = trials.upright
    environment.filters["number"] = "{:,}".format
    return environment


def _prose(text: str) -> Markup:
    """Our own messages put code between backticks."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>%s</code>") % part if n % 2 else part for n, part in parts)
