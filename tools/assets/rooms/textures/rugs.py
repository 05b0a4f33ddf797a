"""Whole rugs."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from modelling.mesh import floats
from modelling.raster import fractal, noise, picture
from PIL.Image import Image

from .canvas import Canvas, blend, dimmed, rgb


def _worn(canvas: Canvas) -> Image:
    """Faded in bands, where the dye lot changed, and trodden thin in patches."""
    size = canvas.size
    dyed = floats(np.asarray(canvas.finish(0.03))) / 255
    bare = 0.24 + 0.09 * fractal(size, 16, 3) + 0.05 * noise(size, (40, 1.5), 4)
    return picture(blend(dyed, rgb("#8f8578"), bare + 0.08 * noise(size, 0.6, 5)))


def persian(field: str, border: str, ivory: str = "#cbc2af", gold: str = "#9d8667") -> Image:
    canvas = Canvas(field, 384)
    for row in range(15):
        for column in range(15):
            ink = (gold, border, dimmed(ivory, 0.8))[(abs(row - 7) + abs(column - 7)) % 3]
            canvas.flower((column + 0.5) / 15, (row + 0.5) / 15, 0.018, (ink, field))
    for radius, colour in ((0.25, ivory), (0.235, border), (0.15, gold), (0.135, field)):
        canvas.star(0.5, 0.5, radius, colour, 12, 0.82)
        for x, y in ((0.13, 0.13), (0.87, 0.13), (0.13, 0.87), (0.87, 0.87)):
            canvas.star(x, y, radius * 0.62, colour, 12, 0.82)
    canvas.flower(0.5, 0.5, 0.08, (ivory, border, gold))
    for width, colour in ((0.135, ivory), (0.122, border), (0.035, gold), (0.022, field)):
        canvas.line([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (1, 0)], width * 2, colour)
    for t in np.linspace(0.078, 0.922, 12):
        for x, y in ((t, 0.078), (t, 0.922), (0.078, t), (0.922, t)):
            canvas.flower(x, y, 0.03, (ivory, field, gold))
    return _worn(canvas)


def kilim(colours: Sequence[str]) -> Image:
    canvas = Canvas(colours[0])
    for row in range(7):
        ground, ink, eye = (colours[(abs(row - 3) + n) % len(colours)] for n in range(3))
        canvas.rectangle(0, row / 7, 1, 1 / 7, ground)
        canvas.rectangle(0, row / 7, 1, 0.012, colours[0])
        for x in (np.arange(7) + 0.5) / 7:
            canvas.star(x, (row + 0.54) / 7, 0.062, ink, 4, 0.7)
            canvas.star(x, (row + 0.54) / 7, 0.028, eye, 4, 0.7)
    return _worn(canvas)
