"""Draws the window's gauges, key help and error box."""

import math
from collections.abc import Sequence

import pygame

from environments.display.painter import font
from environments.game import Bars, Curve, Gauge, Reading

WIDTH = 330
BACKGROUND = "#151b26"
_INK = "#e8edf5"
_MUTED = "#9aa7bb"
_TRACK = "#273143"
_ACCENT = "#5aa9f0"
_CHOSEN = "#f2b84b"
_MARGIN = 16
_ROW = 21
_HELP_COLUMN = 215
_HELP_ROW = 25


def draw_gauges(area: pygame.Surface, status: str, gauges: list[Gauge]) -> None:
    heading = font(15, bold=True).render(status, True, _INK, wraplength=WIDTH - 2 * _MARGIN)
    area.blit(heading, (_MARGIN, _MARGIN))
    y = _MARGIN + max(heading.get_height(), 36) + 6
    for gauge in gauges:
        match gauge:
            case Reading(label, value):
                _label(area, label, value, y)
                y += _ROW
            case Bars():
                y = _bars(area, gauge, y + 10)
            case Curve():
                y = _curve(area, gauge, y + 10)


def help_height(keys: Sequence[tuple[str, str]], width: int) -> int:
    return math.ceil((len(keys) + 1) / (width // _HELP_COLUMN)) * _HELP_ROW + 22


def draw_help(area: pygame.Surface, keys: Sequence[tuple[str, str]]) -> None:
    columns = area.get_width() // _HELP_COLUMN
    for index, (key, meaning) in enumerate([*keys, ("Esc", "quit")]):
        x = _MARGIN + index % columns * _HELP_COLUMN
        y = 12 + index // columns * _HELP_ROW
        name = font(12, bold=True).render(key, True, _INK)
        cap = pygame.Rect(x, y, max(name.get_width() + 12, 24), 21)
        pygame.draw.rect(area, _TRACK, cap, border_radius=4)
        area.blit(name, name.get_rect(center=cap.center))
        area.blit(font(13).render(meaning, True, _MUTED), (cap.right + 7, y + 2))


def draw_error(area: pygame.Surface, lines: list[str]) -> None:
    width = area.get_width() - 4 * _MARGIN
    text = font(14, mono=True).render("\n".join(lines[-16:]).replace("\0", ""), True, "#ffe3e0", wraplength=width - 32)
    frame = pygame.Rect(2 * _MARGIN, 2 * _MARGIN, width, text.get_height() + 64)
    pygame.draw.rect(area, "#5c1a1a", frame, border_radius=8)
    area.blit(font(16, bold=True).render("Your code raised an error", True, "white"), (frame.x + 16, frame.y + 14))
    area.blit(text, (frame.x + 16, frame.y + 46))


def _label(area: pygame.Surface, label: str, value: str, y: int) -> None:
    name = font(14).render(label, True, _MUTED)
    area.blit(name, (_MARGIN, y))
    face = font(14, mono=True)
    room = (WIDTH - 2 * _MARGIN - name.get_width() - 10) // face.size("0")[0]
    shown = face.render((value if len(value) <= room else value[: room - 1] + "…").replace("\0", ""), True, _INK)
    area.blit(shown, (WIDTH - _MARGIN - shown.get_width(), y))


def _bars(area: pygame.Surface, bars: Bars, y: int) -> int:
    _label(area, bars.label, "", y)
    finite = [value for _, value in bars.values if value is not None and math.isfinite(value)]
    for index, (name, value) in enumerate(bars.values):
        y += _ROW
        _label(area, name, "–" if value is None else f"{value:.4g}", y)
        track = pygame.Rect(108, y + 3, 120, 11)
        pygame.draw.rect(area, _TRACK, track, border_radius=3)
        if value is not None and math.isfinite(value) and any(finite):
            track.width = max(3, round(track.width * bar_length(value, finite)))
            pygame.draw.rect(area, _CHOSEN if index == bars.chosen else _ACCENT, track, border_radius=3)
    return y + _ROW


def bar_length(value: float, values: Sequence[float]) -> float:
    """From 0 to 1. The best value has the longest bar, and values that are alike look alike, whatever their sign."""
    low, high = min(0.0, *values), max(values)
    return high / value if high < 0 else (value / 2 - low / 2) / (high / 2 - low / 2)


def _curve(area: pygame.Surface, curve: Curve, y: int) -> int:
    frame = pygame.Rect(_MARGIN, y + _ROW + 2, WIDTH - 2 * _MARGIN, 84)
    values = [value for value in curve.values[:: len(curve.values) // frame.width + 1] if abs(value) < 1e300]
    _label(area, curve.label, f"{curve.values[-1]:.4g}" if values else "–", y)
    pygame.draw.rect(area, _TRACK, frame, border_radius=4)
    if len(values) > 1:
        inner = frame.inflate(-10, -12)
        low = min(values)
        span = max(values) - min(values) or 1.0
        points = [
            (
                inner.left + inner.width * i / (len(values) - 1),
                inner.bottom - inner.height * (value - low) / span,
            )
            for i, value in enumerate(values)
        ]
        pygame.draw.aalines(area, _ACCENT, False, points)
    return frame.bottom + 4
