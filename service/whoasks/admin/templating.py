"""What the console's templates and the report's have in common."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from whoasks import __version__
from whoasks.admin import sentences


def templates(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"say": sentences, "version": __version__}
    environment.filters["number"] = "{:,}".format
    return environment
