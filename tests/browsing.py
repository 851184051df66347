"""For tests in a browser."""

import pytest

# Firefox costs several times as much as Chromium. It cannot emulate print or a dark theme.
in_both_browsers = pytest.mark.parametrize(
    "browser", ["chromium", pytest.param("firefox", marks=pytest.mark.long)], indirect=True
)
