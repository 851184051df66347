"""Python source as coloured lines of HTML."""

import re
from functools import lru_cache

from markupsafe import Markup, escape

_LONGEST_COLOURED = 50_000  # lexing is slow, and nobody reads more
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\u202a-\u202e\u2066-\u2069]")


@lru_cache(64)
def coloured_lines(source: str) -> list[Markup]:
    from pygments.lexers.python import PythonLexer
    from pygments.token import Token

    kinds = {"k": Token.Keyword, "s": Token.String, "c": Token.Comment, "n": Token.Number}
    source = _CONTROL.sub("\ufffd", source).removesuffix("\n")
    if len(source) > _LONGEST_COLOURED:
        return list(map(escape, source.split("\n")))
    html = []
    for _, token, text in PythonLexer().get_tokens_unprocessed(f"{source}\n"):
        kind = next((name for name, family in kinds.items() if f"{token}.".startswith(f"{family}.")), None)
        parts = str(escape(text)).split("\n")
        html.append("\n".join(f'<span class="{kind}">{part}</span>' if kind and part else part for part in parts))
    return list(map(Markup, "".join(html).split("\n")[:-1]))
