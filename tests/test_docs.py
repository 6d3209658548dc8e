"""The links between the README, the pages under docs/ and their pictures."""

import re
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@cache
def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """Yields the file and the anchor of each relative link or image."""
    for token in tokens(page):
        for child in token.children or []:
            address = child.attrGet("href") or child.attrGet("src")
            if address and not (url := urlsplit(address)).scheme:
                target = page.parent / unquote(url.path) if url.path else page
                yield target.resolve(), unquote(url.fragment)


def anchors(page):
    """Yields the anchor that GitHub gives to each heading."""
    for place, token in enumerate(tokens(page)):
        if token.type == "heading_open":
            heading = "".join(child.content for child in tokens(page)[place + 1].children)
            yield re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def broken_links(page):
    return [
        (target, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_relative_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_or_anchor_is_found_but_an_example_in_code_is_not(tmp_path):
    page = tmp_path.resolve() / "page.md"
    page.write_text("# The `.jsonl` format\n[a](#the-jsonl-format) [b](#no) ![c](no.svg) `[d](no)`")
    assert broken_links(page) == [(page, "no"), (page.with_name("no.svg"), "")]


def test_the_readme_links_to_every_page():
    assert set(PAGES[1:]) <= {target for target, _ in links(ROOT / "README.md")}


def test_every_picture_is_used():
    used = {target for page in PAGES for target, _ in links(page)}
    assert set((ROOT / "docs/images").glob("*.svg")) <= used
