"""Paints scenes with pygame."""

from functools import cache, lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray

from environments.scene import Circle, Line, Polygon, Scene, Shape, Text

_OVERSAMPLING = 2  # pygame's polygons have hard edges; painting large and shrinking smooths them


@cache
def font(size: int, *, bold: bool = False, mono: bool = False) -> pygame.font.Font:
    pygame.font.init()
    names = "dejavusansmono,menlo,consolas" if mono else "dejavusans,segoeui,helveticaneue,arial"
    return pygame.font.SysFont(names, size, bold=bold)


def paint(scene: Scene) -> pygame.Surface:
    canvas = pygame.Surface((scene.width * _OVERSAMPLING, scene.height * _OVERSAMPLING), depth=32)
    canvas.fill(scene.colour)
    for shape in (*scene.backdrop, *scene.shapes):
        _draw(canvas, shape, _OVERSAMPLING)
    return pygame.transform.smoothscale(canvas, (scene.width, scene.height))


def pixels(scene: Scene) -> NDArray[np.uint8]:
    """The scene as rows × columns × RGB."""
    return np.ascontiguousarray(pygame.surfarray.array3d(paint(scene)).swapaxes(0, 1), dtype=np.uint8)


@lru_cache(maxsize=2048)
def _lettering(text: str, size: int, colour: str) -> pygame.Surface:
    return font(size).render(text, True, colour)


def _draw(canvas: pygame.Surface, shape: Shape, zoom: int) -> None:
    match shape:
        case Polygon(points, colour):
            pygame.draw.polygon(canvas, colour, [(x * zoom, y * zoom) for x, y in points])
        case Circle((x, y), radius, colour):
            pygame.draw.circle(canvas, colour, (x * zoom, y * zoom), radius * zoom)
        case Line(points, width, colour):
            pygame.draw.lines(canvas, colour, False, [(x * zoom, y * zoom) for x, y in points], round(width * zoom))
        case Text((x, y), text, size, colour):
            image = _lettering(text, round(size * zoom), colour)
            canvas.blit(image, image.get_rect(center=(x * zoom, y * zoom)))
