"""Tiling patterns for wallpaper and cloth."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from PIL.Image import Image

from .canvas import Canvas, dimmed


def damask(ground: str, ink: str) -> Image:
    """Symmetrical sprays in a half-drop ogee lattice."""
    canvas = Canvas(ground, tiling=True)
    y = np.linspace(0, 1, 40)
    for x, top in ((0.5, 0.5), (0.0, 0.0)):
        for side in (-1, 1):
            ogee = np.c_[x + side * 0.24 * (1 - np.cos(y * math.tau)), y + top - 0.5]
            canvas.line(ogee, 0.007, ink)
            for rise, length, angle in ((0.1, 0.26, 28), (0.15, 0.25, 58), (-0.06, 0.15, 30)):
                canvas.leaf(x, top + rise, length, side * angle, ink, side * 95)
            canvas.leaf(x, top + 0.17, 0.13, side * 130, ink, side * -70)
        canvas.leaf(x, top - 0.09, 0.2, 0, ink)
        canvas.leaf(x, top + 0.16, 0.14, 180, ink)
        canvas.flower(x, top + 0.02, 0.065, (ink, ground, ink))
    canvas.mirror_left_half()
    return canvas.finish()


def vines(ground: str, leaves: Sequence[str], petals: Sequence[str], count: int = 12) -> Image:
    """Climbing stems, with `count` pairs of leaves on each."""
    canvas, random = Canvas(ground, tiling=True), Random(count)
    y = np.linspace(0, 1, 40)
    for shift in (0, 0.5):
        canvas.line(np.c_[shift + 0.13 * np.sin((y + shift) * math.tau), y], 0.009, leaves[0])
        for t in np.arange(count) / count:
            x = shift + 0.13 * math.sin((t + shift) * math.tau)
            for side in (-1, 1):
                angle, length = side * random.uniform(35, 75), random.uniform(0.13, 0.2)
                canvas.leaf(x, t, length, angle, random.choice(leaves), side * 45)
    for x, top, radius in ((0.25, 0.2, 0.085), (0.75, 0.7, 0.085), (0.7, 0.25, 0.05)):
        canvas.flower(x, top, radius, petals)
    canvas.flower(0.2, 0.75, 0.05, petals)
    return canvas.finish()


def sprigs(ground: str, leaf: str, petals: Sequence[str]) -> Image:
    canvas = Canvas(ground, 128, tiling=True)
    for x, y, turn in ((0.25, 0.25, 10), (0.75, 0.75, 50)):
        for angle in (0, 50, 150, 200, 275):
            canvas.leaf(x, y, 0.26, angle + turn, leaf, 35)
        canvas.flower(x, y, 0.15, (*petals, petals[0]))
        canvas.flower(x + 0.5, y, 0.06, petals)
    return canvas.finish()


def stripes(*bands: tuple[str, float]) -> Image:
    """Upright bands, each a colour and a share of the width."""
    canvas, x = Canvas(bands[0][0], 128), 0.0
    for colour, width in bands:
        canvas.rectangle(x, 0, width, 1, colour)
        x += width
    return canvas.finish(0.008)


def check(*bands: tuple[str, float]) -> Image:
    """Stripes woven both ways: tartan or gingham."""
    warp = stripes(*bands)
    woven = warp.rotate(90)
    woven.putalpha(128)
    warp.paste(woven, mask=woven)
    return warp


def fans(ground: str, ink: str) -> Image:
    """Overlapping ribbed scallops."""
    canvas = Canvas(ground)
    for row in range(-1, 4):
        for x in (row % 2 / 2, row % 2 / 2 + 1, row % 2 / 2 - 1):
            y = row / 2
            canvas.disc(x, y, 0.5, ink)
            canvas.disc(x, y, 0.48, dimmed(ground, 1 + 0.15 * (row % 2)))
            for angle in np.radians(np.arange(-60, 61, 20)):
                tip = (x + 0.48 * math.sin(angle), y - 0.48 * math.cos(angle))
                canvas.line([(x, y + 0.5), tip], 0.008, ink)
    return canvas.finish()


def stars(ground: str, ink: str) -> Image:
    canvas, random = Canvas(ground, tiling=True), Random(3)
    for row in range(4):
        for column in range(3):
            x = (column + row % 2 / 2 + random.uniform(-0.2, 0.2)) / 3
            y = (row + random.uniform(-0.2, 0.2)) / 4
            canvas.star(x, y, random.choice((0.025, 0.04, 0.065)), ink)
    return canvas.finish()


def patchwork(colours: Sequence[str]) -> Image:
    canvas, random = Canvas(colours[0], 128), Random(5)
    for x in np.arange(4) / 4:
        for y in np.arange(4) / 4:
            ground, ink = random.sample(colours, 2)
            canvas.rectangle(x, y, 0.25, 0.25, ground)
            canvas.star(x + 0.125, y + 0.125, 0.12, ink, 4, 0.7)
    return canvas.finish()


def foliage() -> Image:
    """Dense leaves, for bushes."""
    canvas, random = Canvas("#18281a", 128, tiling=True), Random(2)
    for index in range(220):
        green = dimmed(random.choice(("#587948", "#708c54", "#446a42")), 0.5 + index / 350)
        canvas.leaf(random.random(), random.random(), 0.22, random.uniform(0, 360), green, 20)
    return canvas.finish()
