"""Tiling building materials. The pale, colourless ones are tinted by vertex colours."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from modelling.mesh import Floats, floats
from modelling.raster import fractal, noise, normal_map, picture
from PIL.Image import Image

from .canvas import Canvas, blend, coordinates, dimmed, rgb


def plaster() -> Image:
    return picture(0.97 + 0.004 * fractal(128, 8, 2))


def plaster_relief() -> Image:
    """Trowel marks under a roller's stipple."""
    return normal_map(0.1 * noise(128, 7, 12) + 0.035 * noise(128, 0.8, 13))


def _threads(size: int) -> Floats:
    """Slubs in the warp and the weft."""
    return floats(noise(size, (5, 0.45), 14) + noise(size, (0.45, 5), 15))


def cloth() -> Image:
    return picture(0.93 + 0.022 * _threads(256) + 0.008 * fractal(256, 14, 16))


def cloth_relief() -> Image:
    """The weave, over the creases of cloth that has been sat on."""
    creases = np.abs(noise(256, (22, 9), 17)) + np.abs(noise(256, (8, 26), 18))
    return normal_map(0.09 * _threads(256) + 0.9 * creases)


def pile_relief() -> Image:
    return normal_map(0.22 * noise(256, 0.6, 19) + 0.5 * noise(256, 9, 20))


def smudges() -> Image:
    """glTF's metallic-roughness texture, for a polish that is worn in places."""
    rough = 0.8 + 0.08 * fractal(128, 9, 21) + 0.03 * noise(128, (8, 0.6), 22)
    return picture(np.stack([np.ones_like(rough), rough, np.ones_like(rough)], axis=-1))


def relief(albedo: Image, depth: float) -> Image:
    """A normal map that sinks the dark parts of a picture: black by `depth` texels."""
    return normal_map(depth * floats(np.asarray(albedo.convert("L"))) / 255)


def _grain(size: int) -> Floats:
    """Annual rings, cut at a slant, and pores. It runs along the rows."""
    rings = (coordinates(size)[1] * 22 + 0.9 * noise(size, (size / 7, size / 26), 23)) % 1
    pores = 0.03 * noise(size, (14, 0.6), 3) + 0.035 * noise(size, (50, 4), 4)
    return floats(pores - 0.11 * (rings**3 - 0.25))


def wood() -> Image:
    return picture(0.87 + _grain(256).T)


def marble() -> Image:
    x, y = coordinates(256)
    wave = np.abs(np.sin((x + 2 * y) * math.pi + 0.7 * fractal(256, 24, 5)))
    return picture(0.95 - 0.2 * np.exp(-wave * 12) + 0.015 * fractal(256, 10, 6))


def boards() -> Image:
    """Eight planks side by side."""
    x, y = coordinates(512)
    plank = (x * 8).astype(int)
    random = np.random.default_rng(7)
    along = (y + random.random(8)[plank]) % 1
    tone = (
        random.uniform(0.76, 0.95, 8)[plank] + _grain(512).T[(along * 512).astype(int), range(512)]
    )
    return picture(np.where((x * 8 % 1 < 0.03) | (along < 0.004), tone * 0.5, tone))


def herringbone() -> Image:
    """Blocks of one by four."""
    x, y = coordinates(512)
    column, row = (x * 16).astype(int), (y * 16).astype(int)
    phase = (column - row) % 8
    level = phase < 4
    first_column = np.where(level, column - phase, column) % 16
    first_row = np.where(level, row, row - (7 - phase)) % 16
    tone = np.random.default_rng(8).uniform(0.72, 0.95, (16, 16))[first_row, first_column]
    joint = ((x * 16 - first_column) % 16 < 0.05) | ((y * 16 - first_row) % 16 < 0.05)
    grain = _grain(512)
    return picture((tone + np.where(level, grain, grain.T)) * np.where(joint, 0.55, 1))


def courses(
    colours: Sequence[str], joint: str, across: int, down: int, bond: float = 0.5, rough: float = 0
) -> Image:
    """Bricks, tiles or flags, each row shifted by `bond` of a unit."""
    canvas, random = Canvas(joint, tiling=True), Random(across)
    gap = 0.006 + rough * 0.08
    for row in range(down):
        for column in range(across):
            colour = dimmed(random.choice(colours), random.uniform(0.94 - rough, 1.03))
            x = (column + row * bond % 1) / across
            canvas.rectangle(x, row / down, 1 / across - gap, 1 / down - gap, colour)
    return canvas.finish(0.012 + rough * 0.6)


def rubble() -> Image:
    """Field stones in lime mortar: the cells of a jittered, staggered grid."""
    x, y = coordinates(384)
    random = np.random.default_rng(9)
    cells = floats([(i + j % 2 / 2, j) for i in range(5) for j in range(10)])
    centres = (cells + random.uniform(-0.33, 0.33, cells.shape)) / (5, 10)
    dx = np.abs((x[..., None] - centres[:, 0] + 0.5) % 1 - 0.5)
    dy = np.abs((y[..., None] - centres[:, 1] + 0.5) % 1 - 0.5) * 1.8
    distance = (dx**4 + dy**4) ** 0.25
    nearest = np.sort(distance, axis=2)
    hues = floats([rgb(hue) for hue in ("#aea18e", "#988e7f", "#9f8e7b", "#948f88", "#bcb3a1")])
    stone = hues[np.argmin(distance, axis=2) * 7 % 11 % 5]
    stone = stone * (1 + 0.05 * fractal(384, 5, 10))[..., None]
    return picture(blend(rgb("#666056"), stone, (nearest[..., 1] - nearest[..., 0] - 0.005) * 70))


def chequer(light: str, dark: str) -> Image:
    canvas = Canvas(light, 128, tiling=True)
    canvas.polygon([(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)], dark)
    return canvas.finish()


def encaustic(ground: str, first: str, second: str) -> Image:
    canvas = Canvas(ground, 128, tiling=True)
    canvas.star(0.5, 0.5, 0.44, first, 8, 0.72)
    canvas.star(0.5, 0.5, 0.24, ground, 8, 0.55)
    canvas.disc(0.5, 0.5, 0.08, second)
    canvas.star(0, 0, 0.24, second, 4, 0.7)
    canvas.line([(0, 1), (0, 0), (1, 0)], 0.01, dimmed(ground, 0.7))
    return canvas.finish()


def frieze() -> Image:
    """Dentils over a swag, with the relief painted in."""
    canvas = Canvas("#c4c4c4", 128, tiling=True)
    canvas.rectangle(0, 0, 1, 0.33, "#8a8a8a")
    for x in np.arange(4) / 4:
        canvas.rectangle(x, 0, 0.16, 0.26, "#ffffff")
    canvas.rectangle(0, 0.33, 1, 0.06, "#ffffff")
    for colour, drop in (("#969696", 0.03), ("#ffffff", 0)):
        for t in np.linspace(0, math.pi, 11):
            sag = math.sin(t)
            canvas.disc(t / math.pi, 0.53 + drop + 0.28 * sag, 0.035 + 0.035 * sag, colour)
        canvas.flower(0, 0.54 + drop, 0.1, (colour,))
    return canvas.finish(0)


def rosette() -> Image:
    """A plaster ceiling rose, with the relief painted in."""
    canvas = Canvas("#ffffff")
    for radius, count in ((0.46, 28), (0.25, 14)):
        canvas.disc(0.5, 0.5, radius + 0.015, "#ffffff")
        canvas.disc(0.5, 0.5, radius, "#a8a8a8")
        for angle in np.arange(count) * math.tau / count:
            x, y = 0.5 + (radius - 0.21) * math.sin(angle), 0.5 - (radius - 0.21) * math.cos(angle)
            canvas.leaf(x, y, 0.2, math.degrees(angle), "#ffffff")
    return canvas.finish(0)


def pressed_tin() -> Image:
    canvas = Canvas("#f4f4f4", 128, tiling=True)
    for inset, colour in ((0.05, "#9c9c9c"), (0.08, "#ffffff"), (0.13, "#c0c0c0")):
        canvas.rectangle(inset, inset, 1 - 2 * inset, 1 - 2 * inset, colour)
    for angle in range(0, 360, 45):
        canvas.leaf(0.5, 0.5, 0.44 if angle % 90 else 0.3, angle, "#ffffff")
    canvas.flower(0.5, 0.5, 0.1, ("#909090", "#ffffff"))
    return canvas.finish(0)


def slats() -> Image:
    x, _ = coordinates(256)
    tone = np.random.default_rng(11).uniform(0.8, 0.95, 8)[(x * 8).astype(int)]
    return picture(np.where(x * 8 % 1 < 0.25, 0.3, tone + _grain(256).T * 0.6))


def glow() -> Image:
    """A lampshade from rim to rim: brightest beside the bulb, and warmer where it is dim."""
    _, y = coordinates(32)
    return picture(blend(rgb("#b09878"), rgb("#ffffff"), np.sin(y * math.pi) ** 1.3))
