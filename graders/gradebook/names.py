"""Compares the names of people and of groups. Punctuation may differ, but it always keeps numbers apart."""

import re
import unicodedata

from graders.text.values import bare

# What platforms, spreadsheets and people write for "in no group", without case or punctuation.
_NO_GROUP = """none na nan null nil no nogroup noteam nogroupyet notinagroup notinanygroup notassigned unassigned
    ungrouped notapplicable unknown empty blank missing false tba tbc tbd alone solo single individual defaultgroup
    kein keine keinegruppe standardgruppe ohne ingen ingengrupp aucun aucune aucungroupe sansgroupe ninguno ninguna
    singrupo nenhum semgrupo nessuno nessungruppo geen geengroep nv""".split()  # noqa: SIM905


def words(name: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def spelling(name: str) -> str:
    """The same for Team Red and team-red, and not for Team 1-11 and Team 11-1."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words(name)))


def spellings(name: str) -> set[str]:
    """A person's name, with the family name first or last."""
    parts = words(name)
    if any(part.isdecimal() for part in parts):
        return {spelling(name)}
    return {"".join(parts[start:] + parts[:start]) for start in range(len(parts))}


def agree(first: str, second: str) -> bool:
    """Whether one is the other, in any order, or a shorter form of it. An empty name agrees with nothing."""
    if spellings(first) & spellings(second):
        return True
    return overlap(first, second) and (_is_part_of(first, second) or _is_part_of(second, first))


def overlap(first: str, second: str) -> bool:
    """Whether they could be one person's, as Bob Birch and Robert Birch could."""
    shared = set(words(first)) & set(words(second))
    return any(len(word) > 1 for word in shared) or bool(spellings(first) & spellings(second))


def _is_part_of(short: str, long: str) -> bool:
    whole = words(long)
    initials = [word[0] for word in whole]
    return all(word in whole or word in initials for word in words(short))


def group_key(name: str) -> str:
    """A group's name without case or extra spaces, so A+ and A- differ. Empty for a placeholder like N/A."""
    has_no_sign = not bare(name) and not any(unicodedata.category(letter) == "So" for letter in name)
    if has_no_sign or bare(name) in _NO_GROUP:
        return ""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
