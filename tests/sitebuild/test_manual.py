"""The manual's pages, and the links that lead into them."""

import ast
import re
from html import unescape

import pytest

from sitebuild import manual
from sitebuild.paths import PACKAGE, PAGES

TOOLS = ("tournament", "board", "shuffle")


@pytest.fixture(scope="module")
def chapters():
    return manual.read_manual()


def questions():
    """Each (tool, about) in the source. What the tools share has no tool."""
    for path in [*PACKAGE.rglob("*.py"), *PAGES.rglob("*.js")]:
        parts = path.relative_to(PACKAGE if path.suffix == ".py" else PAGES).with_suffix("").parts
        tool = next((part for part in parts if part in TOOLS), None)
        text = path.read_text(encoding="utf-8")
        yield from ((tool, about) for about in re.findall(r'manualLink\("([\w-]+)"\)', text))
        for node in ast.walk(ast.parse(text)) if path.suffix == ".py" and "about=" in text else ():
            if isinstance(node, ast.keyword) and node.arg == "about":
                values = (getattr(part, "value", None) for part in ast.walk(node.value))
                yield from ((tool, value) for value in values if isinstance(value, str))


def test_each_tool_and_each_question_has_a_part_that_explains_it(chapters):
    explained, asked = manual.addresses(chapters), set(questions())
    assert asked >= {("board", "layout"), (None, "encoding")}
    assert explained.keys() >= set(TOOLS)
    assert {
        (t, about) for t, about in asked if not {f"{t}.{about}", about} & set(explained)
    } == set()


def test_every_link_lands(chapters):
    pages = manual.site_pages(chapters, "styles.css")
    links = list(manual.addresses(chapters).values())
    for name, text in pages.items():
        targets = map(unescape, re.findall(r'<a [^>]*href="(?!\.\./|https:)([^"]*)"', text))
        links += [name + link if link[0] == "#" else f"manual/{link}" for link in targets]

    def lands(name, _, anchor):
        return name in pages and (not anchor or f'id="{anchor}"' in pages[name])

    assert [link for link in links if not lands(*link.partition("#"))] == []


def test_a_page_has_githubs_anchors_and_no_markup_of_its_own(tmp_path):
    doc = tmp_path / "sample.md"
    doc.write_text(
        "# T\n<!-- explains: a.b, c -->\n## The `--deck`, again\n## T\n<b> [x](y.md#z) [f](../f.py)"
    )
    page = manual.read_page(doc)
    assert [heading.anchor for heading in page.headings] == ["t", "the---deck-again", "t-1"]
    assert manual.addresses([page])["c"] == "manual/sample.html#the---deck-again"
    assert '&lt;b&gt; <a href="y.html#z">x</a> <a>f</a>' in page.body
    assert "explains" not in page.body
