"""A replay as a GIF, for a student's written report."""

import os
from pathlib import Path

from msgspec.structs import replace

from reports.figures import Replay


def save_gif(replay: Replay, file: Path) -> None:
    """Pillow merges frames that look the same, so a replay that must keep them all shows a counter."""
    # Imported here, so that a command which saves no GIF does not load pygame.
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from PIL import Image

    from environments.display.painter import pixels

    pictures = (Image.fromarray(pixels(replace(replay.stage, shapes=shapes))) for shapes in replay.frames)
    first = next(pictures).quantize(255, Image.Quantize.MAXCOVERAGE)
    rest = (picture.quantize(palette=first, dither=Image.Dither.NONE) for picture in pictures)
    first.save(file, save_all=True, append_images=rest, duration=1000 / replay.frames_per_second, loop=0)
