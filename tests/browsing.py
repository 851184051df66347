"""For tests in a browser."""

import pytest

# Firefox costs several times as much as Chromium. It cannot emulate print or a dark theme.
in_both_browsers = pytest.mark.parametrize(
    "browser", ["chromium", pytest.param("firefox", marks=pytest.mark.long)], indirect=True
)


def go_back(page):
    """Playwright's own `go_back` waits for a load, and Firefox restores a page without one."""
    here = page.url
    page.evaluate("setTimeout(() => history.back())")
    page.wait_for_function("here => location.href !== here && document.readyState === 'complete'", arg=here)
