"""Anti-aliased drawing in the unit square, with y downwards and sRGB colours."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from modelling.mesh import Floats, floats
from modelling.raster import fractal, picture
from numpy.typing import ArrayLike
from PIL import Image, ImageColor, ImageDraw

SUPERSAMPLING = 3


def rgb(colour: str) -> Floats:
    return floats(ImageColor.getrgb(colour)[:3]) / 255


def dimmed(colour: str, factor: float) -> str:
    return "#" + "".join(f"{round(min(value * factor, 1) * 255):02x}" for value in rgb(colour))


def coordinates(size: int) -> tuple[Floats, Floats]:
    """x and y at the middle of each texel."""
    y, x = (np.mgrid[:size, :size] + 0.5) / size
    return floats(x), floats(y)


def blend(under: Floats, over: Floats, amount: Floats) -> Floats:
    return floats(under + (over - under) * np.clip(amount, 0, 1)[..., None])


class Canvas:
    """With `tiling`, what leaves by one edge comes back by the other."""

    def __init__(self, ground: str | Floats, size: int = 256, *, tiling: bool = False) -> None:
        self.size = size
        self._side = size * SUPERSAMPLING
        start = Image.new("RGB", (1, 1), ground) if isinstance(ground, str) else picture(ground)
        self._image = start.resize((self._side, self._side), Image.Resampling.BICUBIC)
        self._pen = ImageDraw.Draw(self._image)
        steps = (-1, 0, 1) if tiling else (0,)
        self._repeats = floats([(x, y) for x in steps for y in steps])

    def polygon(self, points: ArrayLike, colour: str) -> None:
        for repeat in self._repeats:
            self._pen.polygon(((floats(points) + repeat) * self._side).ravel().tolist(), colour)

    def line(self, points: ArrayLike, width: float, colour: str) -> None:
        for repeat in self._repeats:
            path = ((floats(points) + repeat) * self._side).ravel().tolist()
            self._pen.line(path, colour, max(round(width * self._side), 1), joint="curve")

    def rectangle(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)

    def disc(self, x: float, y: float, radius: float, colour: str, tall: float = 1) -> None:
        angles = np.linspace(0, math.tau, 40)
        self.polygon(np.c_[np.cos(angles), np.sin(angles) * tall] * radius + (x, y), colour)

    def star(
        self, x: float, y: float, radius: float, colour: str, points: int = 5, waist: float = 0.45
    ) -> None:
        angles = np.arange(points * 2) * math.pi / points
        radii = np.tile([radius, radius * waist], points)
        self.polygon(np.c_[np.sin(angles) * radii + x, y - np.cos(angles) * radii], colour)

    def leaf(
        self, x: float, y: float, length: float, degrees: float, colour: str, curl: float = 0
    ) -> None:
        """Grows from (x, y), clockwise from upright, and bends by `curl` degrees to its tip."""
        t = np.linspace(0, 1, 12)
        heading = np.radians(degrees + curl * t**2)
        spine = np.cumsum(np.c_[np.sin(heading), -np.cos(heading)], axis=0) * length / 12 + (x, y)
        side = np.c_[np.cos(heading), np.sin(heading)] * (np.sin(t * math.pi) * length / 6)[:, None]
        self.polygon(np.concatenate([spine + side, (spine - side)[::-1]]), colour)

    def flower(self, x: float, y: float, radius: float, colours: Sequence[str]) -> None:
        """Rings of petals, outermost first."""
        for ring, colour in enumerate(colours):
            reach = radius * (1 - ring / len(colours))
            for angle in (np.arange(7) + ring / 2) * math.tau / 7:
                dx, dy = math.cos(angle) * reach * 0.62, math.sin(angle) * reach * 0.62
                self.disc(x + dx, y + dy, reach * 0.36, colour)
            self.disc(x, y, reach * 0.5, colour)

    def mirror_left_half(self) -> None:
        half = self._image.crop((0, 0, self._side // 2, self._side))
        self._image.paste(half.transpose(Image.Transpose.FLIP_LEFT_RIGHT), (self._side // 2, 0))

    def finish(self, mottle: float = 0.015) -> Image.Image:
        """The picture at its own size, made slightly uneven."""
        values = floats(np.asarray(self._image.reduce(SUPERSAMPLING))) / 255
        return picture(values * (1 + mottle * fractal(self.size, 6, 1))[..., None])
