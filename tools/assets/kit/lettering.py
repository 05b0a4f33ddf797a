"""A signwriter's capitals, drawn as pen strokes."""

from __future__ import annotations

from itertools import pairwise

import numpy as np
from modelling.mesh import Floats, floats
from PIL import Image, ImageDraw

Stroke = list[tuple[float, float]]


def _bow(x: float, y: float, across: float, up: float, start: float, end: float) -> Stroke:
    """Part of an ellipse, with angles in degrees from +X towards +Y."""
    angles = np.radians(np.linspace(start, end, 21))
    return [(x + across * float(np.cos(a)), y + up * float(np.sin(a))) for a in angles]


_STEM: Stroke = [(0, 0), (0, 10)]
_BOWL: Stroke = [(0, 10), *_bow(2.8, 7.3, 2.9, 2.7, 90, -90), (0, 4.6)]

GLYPHS: dict[str, list[Stroke]] = {
    "A": [[(0, 0), (4, 10), (8, 0)], [(1.4, 3.3), (6.6, 3.3)]],
    "B": [
        _STEM,
        [(0, 10), *_bow(2.8, 7.7, 2.5, 2.3, 90, -90), (0, 5.4)],
        [*_bow(3.1, 2.7, 2.9, 2.7, 90, -90), (0, 0)],
    ],
    "C": [_bow(4.6, 5, 4.6, 5, 48, 312)],
    "D": [_STEM, [(0, 10), *_bow(2.8, 5, 4.8, 5, 90, -90), (0, 0)]],
    "E": [_STEM, [(0, 10), (5.4, 10)], [(0, 5.2), (4.4, 5.2)], [(0, 0), (5.6, 0)]],
    "F": [_STEM, [(0, 10), (5.4, 10)], [(0, 5.2), (4.4, 5.2)]],
    "G": [[*_bow(4.6, 5, 4.6, 5, 48, 318), (8, 4.4), (5.4, 4.4)]],
    "H": [_STEM, [(7, 0), (7, 10)], [(0, 5.2), (7, 5.2)]],
    "I": [_STEM],
    "K": [_STEM, [(6.2, 10), (0.3, 5.2), (6.8, 0)]],
    "L": [_STEM, [(0, 0), (5.4, 0)]],
    "M": [[(0, 0), (0.6, 10), (4.8, 0.6), (9, 10), (9.6, 0)]],
    "N": [[(0, 0), (0, 10), (7.2, 0), (7.2, 10)]],
    "O": [_bow(4.7, 5, 4.7, 5, 0, 360)],
    "P": [_STEM, _BOWL],
    "R": [_STEM, _BOWL, [(2.8, 4.6), (6.8, 0)]],
    "S": [_bow(2.9, 7.55, 2.7, 2.45, 25, 265) + _bow(2.9, 2.55, 2.9, 2.55, 85, -160)],
    "T": [[(3.7, 0), (3.7, 10)], [(0, 10), (7.4, 10)]],
    "U": [[(0, 10), *_bow(3.5, 3.4, 3.5, 3.4, 180, 360), (7, 10)]],
    "V": [[(0, 10), (4, 0), (8, 10)]],
    "W": [[(0, 10), (3, 0), (6, 9.6), (9, 0), (12, 10)]],
    "Y": [[(0, 10), (3.7, 4.6), (7.4, 10)], [(3.7, 0), (3.7, 4.6)]],
    "&": [
        [(7.8, 0), *_bow(3.2, 8, 1.8, 2, 215, -45), *_bow(3, 2.6, 3, 2.6, 125, 320), (7.4, 4.8)],
    ],
}
"""Strokes on a body 10 high, each glyph starting at x = 0."""

SPACE, TRACKING = 3.0, 3.3


def _serifs(stroke: Stroke) -> list[Stroke]:
    """A level tick wherever an upright stroke ends on the base or cap line."""
    ends = ((stroke[0], stroke[1]), (stroke[-1], stroke[-2]))
    return [
        [(x - 1.0, y), (x + 1.0, y)]
        for (x, y), (_, before) in ends
        if y in (0, 10) and abs(y - before) > 2
    ]


def _set(text: str, *, roman: bool) -> tuple[list[Floats], float]:
    """The strokes of a line of text, and its length."""
    strokes, cursor = [], 0.0
    for letter in text:
        glyph = [] if letter == " " else GLYPHS[letter]
        ticks = [tick for stroke in glyph for tick in _serifs(stroke)] if roman else []
        strokes += [floats(stroke) + floats((cursor, 0)) for stroke in glyph + ticks]
        cursor += max((x for stroke in glyph for x, _ in stroke), default=SPACE) + TRACKING
    return strokes, cursor - TRACKING


def write(
    image: Image.Image, text: str, box: tuple[float, ...], colour: str, *, roman: bool
) -> None:
    """Centres text in (left, top, right, bottom), condensed if it must be. A broad, slanted nib
    gives roman letters their thick and thin; a square one gives block letters."""
    left, top, right, bottom = box
    strokes, length = _set(text, roman=roman)
    tall = (bottom - top) / 10
    scale = floats((min(tall * 1.1, (right - left) / length), -tall))
    origin = floats(((left + right - length * scale[0]) / 2, bottom))
    broad = [(-0.85, 0.0), (0.6, -0.42), (0.85, 0.0), (-0.6, 0.42)]
    square = [(-0.72, -0.68), (0.72, -0.68), (0.72, 0.68), (-0.72, 0.68)]
    nib = floats(broad if roman else square) * tall
    pen = ImageDraw.Draw(image)
    for stroke in strokes:
        points = origin + stroke * scale
        for start, end in pairwise(points):
            for a, b in zip(nib, np.roll(nib, 1, axis=0), strict=True):
                swept = floats([start + a, start + b, end + b, end + a])
                pen.polygon(swept.ravel().tolist(), fill=colour)
