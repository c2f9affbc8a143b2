"""The manual's links, and the pages that code and configuration name, lead somewhere."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
SOURCES = ["benchmarks", "deploy", "policies", "scripts", "service", "training"]


@cache
def tokens_of(page):
    return MarkdownIt("js-default").parse(page.read_text(encoding="utf-8"))


def anchors(page):
    """As GitHub derives them from headings."""
    pairs = pairwise(tokens_of(page))
    headings = [text.content for opening, text in pairs if opening.type == "heading_open"]
    return {re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings}


def relative_links(page):
    inline = [child for token in tokens_of(page) for child in token.children or []]
    links = [each.attrGet("href") or each.attrGet("src") for each in inline]
    return [link for link in links if link and not re.match(r"\w+:", link)]


def leads_somewhere(link, page):
    path, _, anchor = link.partition("#")
    target = (page.parent / path).resolve() if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def test_every_relative_link_and_anchor_resolves():
    links = [(page, link) for page in PAGES for link in relative_links(page)]
    assert links
    assert [f"{page}: {link}" for page, link in links if not leads_somewhere(link, page)] == []


def test_every_page_that_the_source_names_exists():
    files = [*ROOT.iterdir(), *(path for name in SOURCES for path in (ROOT / name).rglob("*"))]
    named = [
        (path, name.decode())
        for path in files
        if path.is_file() and path.suffix != ".pyc"
        for name in re.findall(rb"(?<![\w/])docs/[\w/-]+\.md", path.read_bytes())
    ]
    assert named
    assert [f"{path}: {name}" for path, name in named if not (ROOT / name).exists()] == []
