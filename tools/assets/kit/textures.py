"""Tiling pictures of stone, slate, paving and leaves. Colours here are sRGB-encoded."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cache

import numpy as np
from modelling.mesh import Floats, floats
from modelling.raster import fractal, noise, normal_map, picture
from PIL import Image, ImageDraw


@dataclass(frozen=True)
class Relief:
    colour: Floats
    height: Floats
    """In texels."""

    def albedo(self) -> Image.Image:
        return picture(self.colour)

    def normals(self) -> Image.Image:
        return normal_map(self.height)


@dataclass(frozen=True)
class Bond:
    """Blocks laid in courses. Each array has a value for each texel."""

    joint: Floats
    """Texels to the nearest joint."""
    along: Floats
    down: Floats
    """From 0 to 1 across the texel's own block."""
    lots: Floats
    """Four standard normal numbers that are the same all over a block."""

    @staticmethod
    def laid(size: int, courses: int, blocks: int, unevenness: float, seed: int) -> Bond:
        random = np.random.default_rng(seed)
        rows, xs = size // courses, np.arange(size) + 0.5
        down = (np.arange(size) % rows + 0.5)[:, None] / rows * np.ones(size)
        joint, along = np.zeros((size, size)), np.zeros((size, size))
        lots = np.zeros((size, size, 4))
        for course in range(courses):
            steps = np.arange(blocks) + random.uniform(-unevenness, unevenness, blocks)
            starts = (steps - steps[0]) * size / blocks
            x = (xs - (steps[0] + course % 2 / 2) * size / blocks) % size
            block = np.searchsorted(starts, x) - 1
            left, right = starts[block], np.append(starts, size)[block + 1]
            band = slice(course * rows, (course + 1) * rows)
            joint[band], along[band] = np.minimum(x - left, right - x), (x - left) / (right - left)
            lots[band] = random.standard_normal((blocks, 4))[block]
        return Bond(np.minimum(joint, np.minimum(down, 1 - down) * rows), along, down, lots)

    def tilt(self, texels: float) -> Floats:
        """A height that sets each block slightly askew."""
        lean = self.lots[..., 2] * (self.along - 0.5) + self.lots[..., 3] * (self.down - 0.5)
        return floats(lean * texels)


def _step(values: Floats, low: float, high: float) -> Floats:
    t = np.clip((values - low) / (high - low), 0, 1)
    return floats(t * t * (3 - 2 * t))


def _coloured(tone: Floats, warmth: Floats, base: tuple[float, float, float]) -> Floats:
    return floats(tone[..., None] * floats(base) * (1 + warmth[..., None] * floats((1, 0, -1.6))))


@cache
def ashlar() -> Relief:
    """Polished sandstone in 24 courses, with soot, rain streaks and the odd replaced block."""
    size = 1536
    bond = Bond.laid(size, 24, 10, 0.28, seed=1)
    first, second = bond.lots[..., 0], bond.lots[..., 1]
    clouds = fractal(size, 40, 2, octaves=5)
    bedding = noise(size, (26, 1.3), 3) * _step(second, -0.5, 1.5)
    soot = _step(0.55 * fractal(size, 110, 4, 6) + 0.55 * bond.lots[..., 2] + 0.3 * clouds, 0.1, 2)
    streaks = _step(noise(size, (3, 90), 5) + 0.8 * noise(size, 70, 6), 0.4, 3)
    worn = bond.joint - 1.2 * _step(fractal(size, 9, 7, 3), 0.8, 2.5)
    tone = 0.83 + 0.042 * first + 0.016 * clouds + 0.016 * bedding + 0.016 * noise(size, 0.6, 8)
    tone *= (1 - 0.3 * soot) * (1 - 0.17 * streaks)
    tone *= 1 - 0.24 * (1 - _step(worn, 0.2, 1.5)) - 0.04 * (1 - _step(worn, 0, 9))
    warmth = 0.011 * second + 0.005 * clouds - 0.03 * soot
    height = 0.7 * _step(worn, 0, 2.2) + bond.tilt(0.5) + 0.05 * bedding + 0.1 * noise(size, 4, 9)
    return Relief(_coloured(tone, warmth, (1, 0.99, 0.98)), height)


@cache
def rubble() -> Relief:
    """Rough, squared stones in wide mortar, for backs and gables."""
    size = 512
    bond = Bond.laid(size, 16, 9, 0.36, seed=11)
    face = _step(bond.joint + 1.1 * noise(size, 4, 12), 0.8, 3.2)
    rough = fractal(size, 5, 13, 3)
    stone = 0.68 + 0.055 * bond.lots[..., 0] + 0.025 * rough
    tone = (stone * face + 0.7 * (1 - face)) * (1 + 0.035 * fractal(size, 50, 14))
    colour = _coloured(tone, 0.018 * bond.lots[..., 1] * face, (1, 0.99, 0.98))
    return Relief(colour, face * (1.6 + 0.4 * rough))


@cache
def dressed() -> Relief:
    """Jointless stone for sills and mouldings."""
    size = 256
    streaks = _step(noise(size, (2, 22), 21) + noise(size, 20, 22), 0, 3)
    tone = (0.8 + 0.034 * fractal(size, 16, 23, 6)) * (1 - 0.24 * streaks)
    return Relief(_coloured(tone, -0.02 * streaks, (1, 0.99, 0.98)), 0.1 * fractal(size, 3, 24, 2))


@cache
def slate() -> Relief:
    size = 512
    bond = Bond.laid(size, 16, 14, 0.2, seed=31)
    lichen = _step(fractal(size, 30, 32, 5), 0.6, 2.4)
    tone = 0.36 + 0.028 * bond.lots[..., 0] + 0.014 * fractal(size, 60, 33) + 0.05 * lichen
    tone *= (0.62 + 0.38 * _step(bond.joint, 0, 1.5)) * (0.8 + 0.2 * _step(bond.down, 0, 0.25))
    colour = _coloured(tone, 0.014 * bond.lots[..., 1] + 0.07 * lichen, (0.95, 0.99, 1.07))
    return Relief(colour, 2 * bond.down + bond.tilt(0.7) + 0.6 * _step(bond.joint, 0, 1.5))


@cache
def flagstones() -> Relief:
    size = 768
    bond = Bond.laid(size, 8, 5, 0.3, seed=41)
    face = _step(bond.joint + 0.4 * noise(size, 3, 42), 0.4, 2.2)
    riven = fractal(size, 14, 43)
    spots = _step(noise(size, 2, 44), 2.9, 3.5)
    tone = 0.52 + 0.03 * bond.lots[..., 0] + 0.015 * riven + 0.024 * fractal(size, 60, 45)
    tone = (tone + 0.01 * noise(size, 0.6, 46)) * (0.45 + 0.55 * face) * (1 - 0.25 * spots)
    colour = _coloured(tone, 0.011 * bond.lots[..., 1], (1, 0.975, 0.93))
    return Relief(colour, 1.2 * face + bond.tilt(1.2) + 0.25 * riven)


@cache
def setts() -> Relief:
    size = 512
    bond = Bond.laid(size, 16, 9, 0.3, seed=51)
    worn = bond.joint + 0.7 * noise(size, 4, 52)
    tone = 0.41 + 0.04 * bond.lots[..., 0] + 0.014 * fractal(size, 3, 53, 3)
    tone *= 0.5 + 0.5 * _step(worn, 0.8, 3.8)
    colour = _coloured(tone, 0.02 * bond.lots[..., 1], (1, 0.98, 0.97))
    return Relief(colour, 3.5 * _step(worn, 0, 8) + bond.tilt(1.2))


@cache
def asphalt() -> Relief:
    size = 640
    grit = noise(size, 0.55, 61)
    cracks = (1 - _step(np.abs(fractal(size, 45, 62, 5)), 0, 0.05)) * _step(
        noise(size, 60, 63), 0.7, 1.4
    )
    tone = (0.335 + 0.026 * grit + 0.02 * fractal(size, 50, 64, 6)) * (1 - 0.4 * cracks)
    return Relief(
        _coloured(tone, 0.004 * grit, (1, 0.995, 1)), 0.09 * noise(size, 1.2, 65) - cracks
    )


def grass() -> Image.Image:
    size = 256
    tone = 1 + 0.07 * noise(size, 0.6, 71) + 0.045 * fractal(size, 14, 72)
    return picture(_coloured(tone, 0.05 * fractal(size, 20, 73), (0.33, 0.42, 0.19)))


def fields() -> Image.Image:
    """Pasture, crops and woods between hedges."""
    size = 512
    bond = Bond.laid(size, 16, 11, 0.4, seed=75)
    tone = 1 + 0.09 * bond.lots[..., 0] + 0.04 * fractal(size, 6, 76)
    woods = _step(fractal(size, 14, 77), 0.9, 1.1)
    tone *= 1 - 0.4 * np.maximum(woods, 1 - _step(bond.joint, 0.5, 1.5))
    ripeness = 0.12 * np.maximum(bond.lots[..., 1], 0) * (1 - woods)
    return picture(_coloured(tone, ripeness, (0.33, 0.39, 0.22)))


def brushed_paint() -> Relief:
    size = 128
    strokes = noise(size, (0.8, 14), 81)
    tone = 0.96 + 0.007 * strokes + 0.012 * fractal(size, 12, 82)
    return Relief(_coloured(tone, 0 * tone, (1, 1, 1)), 0.04 * strokes + 0.2 * noise(size, 9, 83))


def leaves() -> Image.Image:
    """A ragged spray of leaves. Clear texels are green too, so that mips keep their colour."""
    size, random = 256, np.random.default_rng(91)
    image = Image.new("RGBA", (size, size), (88, 116, 48, 0))
    pen = ImageDraw.Draw(image)
    blade = floats([(-1, 0), (-0.5, 0.55), (0.2, 0.55), (1.1, 0), (0.2, -0.55), (-0.5, -0.55)])
    for _ in range(26):
        bearing, reach = random.uniform(0, math.tau), 88 * math.sqrt(random.uniform())
        twig = size / 2 + reach * floats((math.cos(bearing), math.sin(bearing)))
        for _ in range(13):
            turn, light = random.uniform(0, math.tau), random.choice([0.72, 0.86, 1, 1.14, 1.3])
            axes = floats([(math.cos(turn), math.sin(turn)), (-math.sin(turn), math.cos(turn))])
            outline = twig + random.uniform(-21, 21, 2) + blade @ axes * random.uniform(7, 11)
            colour = (int(88 * light), int(116 * light), int(48 * light), 255)
            pen.polygon(outline.ravel().tolist(), fill=colour)
    return image
