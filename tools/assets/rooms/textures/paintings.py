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


def portrait(ground: str, coat: str, hair: str) -> Image:
    """A sitter in three-quarter view, darkened by its varnish."""
    x, y = coordinates(SIZE)
    glow = np.exp(-6 * ((x - 0.62) ** 2 + (y - 0.35) ** 2))
    canvas = Canvas(blend(rgb(dimmed(ground, 0.45)), rgb(ground), glow))
    canvas.polygon(bezier([(0.08, 1), (0.1, 0.42), (0.9, 0.42), (0.92, 1)], 16), coat)
    canvas.polygon([(0.43, 0.5), (0.56, 0.5), (0.57, 0.6), (0.51, 0.76), (0.42, 0.6)], "#c4b79c")
    canvas.disc(0.48, 0.34, 0.14, hair, 0.95)
    canvas.disc(0.51, 0.39, 0.105, "#96704f", 1.1)
    canvas.disc(0.535, 0.385, 0.075, "#bd9670", 1.35)
    for eye in (0.49, 0.57):
        canvas.disc(eye, 0.365, 0.016, "#5a402d", 0.5)
    canvas.line([(0.51, 0.455), (0.56, 0.455)], 0.01, "#7f4d3b")
    return canvas.finish(0.06)


def colour_field(ground: str, upper: str, lower: str, seed: int) -> Image:
    """Two blocks of thin paint with brushed edges."""
    x, y = coordinates(SIZE)
    ragged = 0.012 * fractal(SIZE, 7, seed)
    view = rgb(ground) * (1 + 0.04 * noise(SIZE, (3, 30), seed))[..., None]
    for colour, middle, half in ((upper, 0.33, 0.25), (lower, 0.78, 0.14)):
        inside = np.minimum(0.42 - np.abs(x - 0.5), half - np.abs(y - middle)) + ragged
        wash = rgb(colour) * (1 + 0.05 * noise(SIZE, (25, 4), seed + 1))[..., None]
        view = blend(view, wash, inside * 35)
    return picture(view)


def rooftops(high: str, low: str, walls: str, seed: int) -> Image:
    """Rows of gables and a spire, which fade with distance."""
    canvas, random = Canvas(_sky(high, low, seed)), Random(seed)
    for row, shade in enumerate((1.5, 1.0, 0.55)):
        x, eaves = -0.05, 0.52 + 0.15 * row
        while x < 1:
            width, top = random.uniform(0.07, 0.13) * (1 + row / 2), eaves + random.gauss(0, 0.03)
            ridge = (x + width / 2, top - (0.3 if random.random() < 0.08 else 0.05))
            house = [(x, 1), (x, top), ridge, (x + width, top), (x + width, 1)]
            canvas.polygon(house, dimmed(walls, shade * random.uniform(0.8, 1.15)))
            canvas.rectangle(x + width / 3, top + 0.04, width / 4, 0.04, dimmed(low, 0.8))
            x += width
    return canvas.finish(0.03)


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
