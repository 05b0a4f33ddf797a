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
    return blend(blend(rgb(high), rgb(low), y * 1.8), rgb("#f1eade"), clouds * 0.4 - 0.05)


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
    canvas.polygon([(0, 0.78), (0.3, 0.86), (0.6, 1), (0, 1)], "#393726")
    canvas.line([(0.14, 0.86), (0.16, 0.6), (0.13, 0.4)], 0.02, "#282118")
    for _ in range(150):
        green = dimmed("#535b3a", random.uniform(0.5, 1.2))
        canvas.disc(random.gauss(0.14, 0.055), random.gauss(0.44, 0.09), 0.02, green)
    return canvas.finish(0.03)


def ship() -> Image:
    _, y = coordinates(SIZE)
    sea = blend(rgb("#2d4851"), rgb("#c8d4cf"), noise(SIZE, (7, 1.3), 2) * 0.25)
    canvas = Canvas(blend(_sky("#668196", "#dfcfaf", 4), sea, (y - 0.68) * 150))
    for x, top in ((0.38, 0.3), (0.5, 0.18), (0.62, 0.27)):
        canvas.line([(x, 0.74), (x, top - 0.05)], 0.006, "#251c16")
        for tier in range(3):
            half, height = 0.03 + tier * 0.012, (0.7 - top) / 3
            head, foot = top + tier * height, top + (tier + 0.88) * height
            sail = [(x - half, head), (x + half, head), (x + half + 0.02, foot), (x - half, foot)]
            canvas.polygon(sail, dimmed("#f9f2e3", 1 - tier * 0.07))
    canvas.polygon([(0.66, 0.34), (0.82, 0.68), (0.7, 0.67)], "#e3dac8")
    canvas.polygon([(0.28, 0.7), (0.78, 0.7), (0.7, 0.79), (0.32, 0.79)], "#251c16")
    canvas.line([(0.3, 0.73), (0.75, 0.73)], 0.012, "#b69c6d")
    return canvas.finish(0.025)


def still_life(ground: str, blooms: Sequence[str]) -> Image:
    canvas, random = Canvas(ground), Random(len(blooms))
    canvas.rectangle(0, 0.82, 1, 0.18, "#614a36")
    canvas.disc(0.5, 0.73, 0.15, "#48607f")
    canvas.disc(0.45, 0.71, 0.04, "#aebccc", 1.6)
    for _ in range(26):
        green = dimmed("#576b47", random.uniform(0.7, 1.2))
        canvas.leaf(0.5, 0.55, random.uniform(0.25, 0.45), random.uniform(-90, 90), green, 20)
    for _ in range(20):
        bloom = random.choice(blooms)
        x, y = random.gauss(0.5, 0.15), random.uniform(0.17, 0.55)
        canvas.flower(x, y, random.uniform(0.04, 0.08), (bloom, dimmed(bloom, 0.8), "#5c442b"))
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
    canvas = Canvas("#e6e0cf", 128)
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
    view = blend(rgb("#96aba6"), blend(rgb("#dbceae"), rgb("#a18a67"), height / 2), height * 20)
    coast = (np.abs(height) < 0.06) + 0.3 * ((x * 8 % 1 < 0.03) | (y * 6 % 1 < 0.02))
    return picture(blend(view, rgb("#463b2d"), coast))


def fire() -> Image:
    x, y = coordinates(128)
    heat = y * 1.5 - 7 * (x - 0.5) ** 2 - 0.42 + 0.16 * noise(128, (2.5, 12), 3)
    embers = blend(rgb("#000000"), rgb("#e8500c"), heat * 3)
    return picture(blend(embers, rgb("#ffd070"), heat * 1.8 - 0.7))
