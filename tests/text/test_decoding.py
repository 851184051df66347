"""A file's text is the same however it was saved."""

import pytest

from graders.text.decoding import decoded


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize(
    "text", ["", "é", "x = a+AGE-b + ~{ab~}\n", "# coding: latin-1\nα = 1\n", "x = 1\n" * 50_000 + "# 👩‍🎨\n"], ids=len
)
def test_unicode_is_never_mistaken_for_a_code_page(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_a_binary_file_is_no_text():
    assert decoded(b"\0\5\26\7\0\2\0\0Mac OS X") is None
