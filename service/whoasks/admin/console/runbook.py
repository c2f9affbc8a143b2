"""docs/alerts.md as a page, which is where every alert's runbook_url leads."""

import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from whoasks.files import POLICIES, read_text

# docs/ lies beside policies/, both in a wheel and in a checkout.
_SOURCE = POLICIES.parent / Path("docs", "alerts.md")


class Runbook(NamedTuple):
    html: Markup
    contents: list[tuple[str, str, str]]  # each heading's tag, anchor and text


def runbook() -> Runbook:
    markdown = MarkdownIt("js-default")  # tables, and no raw HTML
    # The other pages of the manual are not served, so a link to one becomes its file's name.
    text = re.sub(r"\[([^]]+)]\(([\w/-]+\.md)[^)]*\)", _file_name, read_text(_SOURCE))
    tokens, contents = markdown.parse(text), []
    for opening, heading in pairwise(tokens):
        if opening.type == "heading_open":
            anchor = re.sub(r"[^\w-]", "", heading.content.lower().replace(" ", "-"))
            opening.attrSet("id", anchor)
            contents.append((opening.tag, anchor, heading.content))
    return Runbook(Markup(markdown.renderer.render(tokens, markdown.options, {})), contents[1:])


def _file_name(found: re.Match[str]) -> str:
    words, name = found.groups()
    path = f"`docs/{name}`"
    return path if words.lower() == Path(name).stem else f"{words} ({path})"
