"""Pictures for the walls."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from modelling.mesh import Floats
from modelling.raster import fractal, noise, picture
from modelling.solids import bezier
from PIL.Image import Image

from .canvas import Canvas, blend, coordinates, dimmed, rgb

SIZE = 256


def _sky(high: str, low: str, seed: int) -> Floats:
    _, y = coordinates(SIZE)
    clouds = noise(SIZE, (22, 7), seed) + 0.45 * fractal(SIZE, 4, seed)
    return blend(blend(rgb(high), rgb(low), y * 1.8), rgb("#f6ecd8"), clouds * 0.4 - 0.05)


def landscape(high: str, low: str, hills: Sequence[str], seed: int) -> Image:
    """Ranges of hills, farthest first, round a loch."""
    x, y = coordinates(SIZE)
    view = _sky(high, low, seed)
    for index, hill in enumerate(hills):
        valley = np.exp(-(((x - 0.55) * 3.5) ** 2))
        ridge = 0.33 + 0.09 * index + 0.14 * valley + 0.04 * fractal(SIZE, 16, seed + index)[0]
        ground = rgb(hill) * (1 + 0.09 * fractal(SIZE, 5, seed + 9))[..., None]
        view = blend(view, ground, (y - ridge) * 150)
    shore = 175
    ripples = 0.85 + 0.04 * noise(SIZE, (10, 0.6), seed)[shore:, :, None]
    view[shore:] = view[shore : 2 * shore - SIZE : -1] * ripples
    canvas, random = Canvas(view), Random(seed)
    canvas.polygon([(0, 0.78), (0.3, 0.86), (0.6, 1), (0, 1)], "#3d3a1e")
    canvas.line([(0.14, 0.86), (0.16, 0.6), (0.13, 0.4)], 0.02, "#2c2114")
    for _ in range(150):
        green = dimmed("#55622a", random.uniform(0.5, 1.2))
        canvas.disc(random.gauss(0.14, 0.055), random.gauss(0.44, 0.09), 0.02, green)
    return canvas.finish(0.03)


def ship() -> Image:
    _, y = coordinates(SIZE)
    sea = blend(rgb("#1f4d5c"), rgb("#c4d8d0"), noise(SIZE, (7, 1.3), 2) * 0.25)
    canvas = Canvas(blend(_sky("#5b87a8", "#ecd2a0", 4), sea, (y - 0.68) * 150))
    for x, top in ((0.38, 0.3), (0.5, 0.18), (0.62, 0.27)):
        canvas.line([(x, 0.74), (x, top - 0.05)], 0.006, "#2a1c12")
        for tier in range(3):
            half, height = 0.03 + tier * 0.012, (0.7 - top) / 3
            head, foot = top + tier * height, top + (tier + 0.88) * height
            sail = [(x - half, head), (x + half, head), (x + half + 0.02, foot), (x - half, foot)]
            canvas.polygon(sail, dimmed("#fff4dc", 1 - tier * 0.07))
    canvas.polygon([(0.66, 0.34), (0.82, 0.68), (0.7, 0.67)], "#eadcc0")
    canvas.polygon([(0.28, 0.7), (0.78, 0.7), (0.7, 0.79), (0.32, 0.79)], "#2a1c12")
    canvas.line([(0.3, 0.73), (0.75, 0.73)], 0.012, "#c9a050")
    return canvas.finish(0.025)


def portrait(coat: str, hair: str, *, gown: bool) -> Image:
    x, y = coordinates(SIZE)
    canvas = Canvas(blend(rgb("#75683f"), rgb("#1f1c14"), np.hypot(x - 0.6, y - 0.35) * 1.9))
    shoulders = bezier([(0.1, 1), (0.12, 0.4), (0.88, 0.4), (0.9, 1)], 16)
    canvas.disc(0.51, 0.31, 0.145, hair, 0.95)
    canvas.polygon(shoulders, coat)
    canvas.polygon([(0.66, 0.62), (0.8, 0.72), (0.9, 1), (0.62, 1)], dimmed(coat, 0.65))
    canvas.rectangle(0.45, 0.42, 0.11, 0.15, "#b98a68")
    if gown:
        canvas.disc(0.56, 0.17, 0.08, hair, 0.8)
        canvas.disc(0.5, 0.62, 0.2, "#eee2c8", 0.46)
        canvas.disc(0.5, 0.605, 0.17, "#d9ad8a", 0.42)
    else:
        canvas.polygon([(0.42, 0.5), (0.59, 0.5), (0.5, 0.8)], "#eee2c8")
        canvas.line([(0.26, 0.68), (0.66, 1)], 0.05, "#c9a050")
    canvas.disc(0.5, 0.355, 0.108, "#b98a68", 1.15)
    canvas.disc(0.48, 0.35, 0.088, "#e2b996", 1.3)
    canvas.leaf(0.46, 0.225, 0.24, 105, hair, 70)
    for eye in (0.44, 0.525):
        canvas.disc(eye, 0.335, 0.014, "#4a3020", 0.5)
        canvas.line([(eye - 0.022, 0.313), (eye + 0.022, 0.311)], 0.006, "#7a573a")
    canvas.line([(0.485, 0.34), (0.49, 0.385), (0.47, 0.388)], 0.007, "#b98a68")
    canvas.disc(0.48, 0.418, 0.024, "#a85a4c", 0.3)
    return canvas.finish(0.04)


def still_life(ground: str, blooms: Sequence[str]) -> Image:
    canvas, random = Canvas(ground), Random(len(blooms))
    canvas.rectangle(0, 0.82, 1, 0.18, "#6e4a2a")
    canvas.disc(0.5, 0.73, 0.15, "#3f6596")
    canvas.disc(0.45, 0.71, 0.04, "#a9c0d8", 1.6)
    for _ in range(26):
        green = dimmed("#55743a", random.uniform(0.7, 1.2))
        canvas.leaf(0.5, 0.55, random.uniform(0.25, 0.45), random.uniform(-90, 90), green, 20)
    for _ in range(20):
        bloom = random.choice(blooms)
        x, y = random.gauss(0.5, 0.15), random.uniform(0.17, 0.55)
        canvas.flower(x, y, random.uniform(0.04, 0.08), (bloom, dimmed(bloom, 0.8), "#6a4418"))
    return canvas.finish(0.04)


def geometric(colours: Sequence[str], cells: int, seed: int) -> Image:
    """A grid of quarter circles and discs."""
    canvas, random, side = Canvas(colours[0]), Random(seed), 1 / cells
    for x in np.arange(cells) * side:
        for y in np.arange(cells) * side:
            ground, ink = random.sample(colours, 2)
            canvas.rectangle(x, y, side, side, ground)
            turn = random.randrange(5)
            if turn == 4:
                canvas.disc(x + side / 2, y + side / 2, side * 0.4, ink)
                continue
            angles = (turn + np.linspace(0, 1, 14)) * math.pi / 2
            quarter = np.vstack([np.c_[np.cos(angles), np.sin(angles)], (0, 0)])
            canvas.polygon((quarter + np.array([turn in (1, 2), turn > 1])) * side + (x, y), ink)
    return canvas.finish()


def poster(sky: str, sun: str, ranges: Sequence[str]) -> Image:
    canvas, random = Canvas(sky), Random(len(ranges))
    canvas.disc(0.62, 0.3, 0.2, sun, 0.72)
    for index, colour in enumerate(ranges):
        peaks = [(n / 4, 0.36 + index * 0.14 + (n + index) % 2 * 0.13) for n in range(5)]
        ridge = [(x, y + random.uniform(-0.05, 0.05)) for x, y in peaks]
        canvas.polygon([*ridge, (1, 1), (0, 1)], colour)
    return canvas.finish()


def botanical(ink: str, petals: Sequence[str] = ()) -> Image:
    canvas = Canvas("#ece2c8", 128)
    stem = bezier([(0.45, 0.9), (0.42, 0.5), (0.56, 0.22)], 8)
    canvas.line(stem, 0.015, ink)
    for index, (x, y) in enumerate(stem[1 : 5 if petals else 9]):
        for side in (-1, 1):
            canvas.leaf(x, y, 0.36 - index * 0.03, side * 60, ink, side * 25)
    if petals:
        canvas.flower(0.56, 0.26, 0.17, petals)
    return canvas.finish()


def chart() -> Image:
    """An old map of islands."""
    x, y = coordinates(SIZE)
    height = fractal(SIZE, 18, 21, 5) - 6 * ((x - 0.5) ** 2 + (y - 0.5) ** 2) + 0.6
    view = blend(rgb("#8fb0a8"), blend(rgb("#e6d2a0"), rgb("#b08c54"), height / 2), height * 20)
    coast = (np.abs(height) < 0.06) + 0.3 * ((x * 8 % 1 < 0.03) | (y * 6 % 1 < 0.02))
    return picture(blend(view, rgb("#4d3c26"), coast))


def fire() -> Image:
    x, y = coordinates(128)
    heat = y * 1.5 - 7 * (x - 0.5) ** 2 - 0.42 + 0.16 * noise(128, (2.5, 12), 3)
    embers = blend(rgb("#000000"), rgb("#e8500c"), heat * 3)
    return picture(blend(embers, rgb("#ffd070"), heat * 1.8 - 0.7))
