"""The one window loop: a game's scene on the left, its gauges on the right and its keys below."""

import os
import traceback
from collections.abc import Callable

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

import pygame

from environments.display import panel
from environments.display.painter import paint
from environments.game import Game, Gauge

_FRAME_RATE = 60
_LONGEST_FRAME = 0.1  # seconds; a slow frame must not make the next one slower still


def show(game: Game, explain: Callable[[BaseException], list[str]] = traceback.format_exception) -> None:
    """Run until the window is closed. An exception pauses the game, with `explain`'s lines on screen."""
    pygame.display.init()
    scene = game.scene()
    size = (scene.width + panel.WIDTH, scene.height + panel.help_height(game.help, scene.width))
    screen = pygame.display.set_mode(size)
    clock = pygame.time.Clock()
    error: list[str] = []
    gauges: list[Gauge] = []
    try:
        while True:
            seconds = min(clock.tick(0 if game.hurried and not game.paused else _FRAME_RATE) / 1000, _LONGEST_FRAME)
            try:
                if not _deliver_events(game, pygame.Rect(0, 0, scene.width, scene.height)):
                    return
                if not game.paused:
                    error = []
                    game.advance(seconds)
                if not error:
                    gauges = game.gauges()
            except (Exception, SystemExit) as raised:
                game.paused = True
                error = explain(raised)
                print("\n".join(error), flush=True)
            status = "Stopped by an error" if error else game.status() + (" · paused" if game.paused else "")
            _draw(screen, game, status, gauges, error)
    finally:
        pygame.display.quit()


def _deliver_events(game: Game, scene: pygame.Rect) -> bool:
    for event in pygame.event.get():
        if event.type == pygame.QUIT or (event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE):
            return False
        if event.type == pygame.KEYDOWN:
            game.press(pygame.key.name(event.key))
        elif event.type == pygame.KEYUP:
            game.release(pygame.key.name(event.key))
        elif event.type == pygame.MOUSEBUTTONDOWN and scene.collidepoint(event.pos):
            game.click(event.pos, event.button)
        elif event.type == pygame.MOUSEMOTION and scene.collidepoint(event.pos):
            game.drag(event.pos, event.buttons.index(1) + 1 if any(event.buttons) else 0)
    return True


def _draw(screen: pygame.Surface, game: Game, status: str, gauges: list[Gauge], error: list[str]) -> None:
    picture = paint(game.scene())
    width, height = picture.get_size()
    screen.fill(panel.BACKGROUND)
    screen.blit(picture, (0, 0))
    panel.draw_gauges(screen.subsurface(width, 0, panel.WIDTH, screen.get_height()), status, gauges)
    panel.draw_help(screen.subsurface(0, height, width, screen.get_height() - height), game.help)
    if error:
        panel.draw_error(screen.subsurface(0, 0, width, height), error)
    caption = f"{game.title} · {status}"
    if pygame.display.get_caption()[:1] != (caption,):
        pygame.display.set_caption(caption)
    pygame.display.flip()
