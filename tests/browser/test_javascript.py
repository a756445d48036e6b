"""JavaScript and TypeScript as they are written, in each engine's sandbox."""

from urllib.parse import quote

from playwright.sync_api import expect

TYPESCRIPT = """\
import { Table } from "./table";

class Pack<T> {
  private cards: T[] = [7, 8, 9] as T[];

  async shuffle(): Promise<void> {
    const word = window.crypto.getRandomValues(new Uint8Array(1))[0];
    console.log({ top: this.cards[0] });
    if (word >= 0) this.cards.reverse().nothing();
  }
}
"""


def test_typescript_runs_and_its_error_has_a_line_and_keeps_the_output(app):
    code = quote(TYPESCRIPT)
    page = app.open(f"#/shuffle?algorithm=javascript&trials=500&code={code}")
    page.get_by_role("button", name="Run this code").click()
    expect(page.get_by_test_id("verdict").first).to_contain_text("line 9: TypeError")
    expect(page.locator(".printed")).to_contain_text("{ top: 7 }")
