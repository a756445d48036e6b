"""Debian's WebKit behind Playwright's interface, so that one test runs in all three engines.

Playwright drives only its own patched WebKit, which no package registry has. Here its locators
and `expect` run unchanged, on a page that carries them out through WebDriver. That leans on
private parts of the one pinned Playwright. What WebDriver cannot do (emulation, workers, touch,
scripts that run before the page's own) is missing, and raises AttributeError or TypeError.
"""

from tests.support.webkit.browser import Browser, launch

__all__ = ["Browser", "launch"]
