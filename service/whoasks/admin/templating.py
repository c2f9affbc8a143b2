"""What the console's templates and the report's have in common."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from whoasks import __version__
from whoasks.admin import sentences, spending, trials, upright


def templates(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"say": sentences, "prose": _prose, "version": __version__}
    environment.globals |= {"spending": spending, "trials": trials}
    environment.filters |= {"upright": upright.upright, "signed_by": upright.signed_by}
    environment.filters["upright_trial"] = trials.upright
    environment.filters["number"] = "{:,}".format
    return environment


def _prose(text: str) -> Markup:
    """Our own messages put code between backticks."""
    parts = enumerate(text.split("`"))
    return Markup().join(Markup("<code>%s</code>") % part if n % 2 else part for n, part in parts)
