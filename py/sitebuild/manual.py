"""The manual: each file of docs/ as a page of the site, and a table of contents.

A line `<!-- explains: board, board.layout -->` above a heading makes the Board page, and its
questions about `layout`, link to that heading.
"""

import json
import re
import sys
from dataclasses import dataclass
from html import escape
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from sitebuild.paths import PAGES, ROOT

FOLDER = "manual"
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
_EXPLAINS = re.compile(r"^<!-- explains: (.*) -->$", re.MULTILINE)
_LISTED = re.compile(r"^\| \[.*\]\((docs/[\w-]+\.md)\) \| (.*) \|$", re.MULTILINE)
_DOC = re.compile(r"([\w-]+)\.md(#.*)?")
# What scrolls sideways on a phone must be within the keyboard's reach.
_SCROLLING = {
    "<pre>": '<pre tabindex="0">',
    "<table>": '<div class="scroll" tabindex="0"><table>',
    "</table>": "</table></div>",
}


@dataclass(frozen=True)
class Heading:
    text: str
    anchor: str
    level: int
    line: int


@dataclass(frozen=True)
class Page:
    name: str  # of its file in the site's folder
    summary: str
    body: str
    headings: list[Heading]
    explains: dict[str, Heading]

    @property
    def title(self) -> str:
        return self.headings[0].text


def main(site: str, styles: str, listed: str) -> None:
    """Writes the pages into the folder `site`, and their `addresses` into the file `listed`."""
    pages = read_manual()
    Path(site, FOLDER).mkdir()
    for name, text in site_pages(pages, styles).items():
        Path(site, name).write_bytes(text.encode())
    Path(listed).write_text(json.dumps(addresses(pages)), encoding="utf-8")


def read_manual() -> list[Page]:
    """In the order of the README's tables, and with what they say of each."""
    rows = _LISTED.findall((ROOT / "README.md").read_text(encoding="utf-8"))
    summaries = {ROOT / name: _MARKDOWN.renderInline(summary) for name, summary in rows}
    docs = dict.fromkeys([*summaries, *sorted((ROOT / "docs").glob("*.md"))])
    return [read_page(doc, summaries.get(doc, "")) for doc in docs]


def read_page(doc: Path, summary: str = "") -> Page:
    text = doc.read_text(encoding="utf-8")
    tokens = _MARKDOWN.parse(_EXPLAINS.sub("", text))
    headings = _anchor_headings(tokens)
    for token in tokens:
        _relink(token.children or [])
    body = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    for tag, scrolling in _SCROLLING.items():
        body = body.replace(tag, scrolling)
    explains: dict[str, Heading] = {}
    for marker in _EXPLAINS.finditer(text):
        line = text.count("\n", 0, marker.start())
        below = next(heading for heading in headings if heading.line > line)
        explains |= dict.fromkeys(marker[1].replace(",", " ").split(), below)
    return Page(f"{doc.stem}.html", summary, body, headings, explains)


def addresses(pages: list[Page]) -> dict[str, str]:
    """Where each tool and question is explained, and under "" the contents."""
    explained = {
        topic: f"{FOLDER}/{page.name}" + (f"#{heading.anchor}" if heading.level > 1 else "")
        for page in pages
        for topic, heading in page.explains.items()
    }
    return {"": f"{FOLDER}/index.html", **explained}


def site_pages(pages: list[Page], styles: str) -> dict[str, str]:
    """Each page's HTML, by its path in the site."""
    cards = "".join(
        f'<li class="card"><h2><a href="{page.name}">{escape(page.title)}</a></h2>'
        f'<p class="hint">{page.summary}</p></li>'
        for page in pages
    )
    contents = f'<h1>Manual</h1><ul class="contents">{cards}</ul>'
    bodies = {"index.html": ("Manual", contents)}
    for page in pages:
        beside = f'<a href="index.html">All of the manual</a>{_sections(page)}'
        body = f'<nav aria-label="Contents">{beside}</nav><article>{page.body}</article>'
        bodies[page.name] = page.title, f'<div class="chapter">{body}</div>'
    template = (PAGES / "manual.html").read_text(encoding="utf-8")
    template = template.replace(
        "<!-- build:head -->", f'<link rel="stylesheet" href="../{styles}" />'
    )
    return {
        f"{FOLDER}/{name}": template.replace("{title}", escape(title)).replace(
            "<!-- build:body -->", body
        )
        for name, (title, body) in bodies.items()
    }


def _sections(page: Page) -> str:
    items = "".join(
        f'<li><a href="{page.name}#{heading.anchor}">{escape(heading.text)}</a></li>'
        for heading in page.headings
        if heading.level == 2
    )
    return items and f"<ul>{items}</ul>"


def _anchor_headings(tokens: list[Token]) -> list[Heading]:
    """Anchors are made as GitHub makes them, so that one link serves both."""
    headings, seen = [], list[str]()
    for opening, inline in pairwise(tokens):
        if opening.type == "heading_open" and opening.map:
            text = "".join(part.content for part in inline.children or [])
            words = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            anchor = f"{words}-{seen.count(words)}" if words in seen else words
            seen.append(words)
            opening.attrSet("id", anchor)
            headings.append(Heading(text, anchor, int(opening.tag[1]), opening.map[0]))
    return headings


def _relink(inline: list[Token]) -> None:
    """A link to another doc leads to its page. The repository's other files are not on the site."""
    for token in inline:
        target = str(token.attrGet("href") or "#")
        if doc := _DOC.fullmatch(target):
            token.attrSet("href", f"{doc[1]}.html{doc[2] or ''}")
        elif not target.startswith(("#", "https://")):
            del token.attrs["href"]


if __name__ == "__main__":
    main(*sys.argv[1:])
