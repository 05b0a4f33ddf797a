"""Printed and written things, and what screens show."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

import numpy as np
from PIL.Image import Image

from .canvas import Canvas, dimmed

SPINES = 32
"""Items side by side in one of the pictures of shelved things."""


def spines(colours: Sequence[str], ink: str) -> Image:
    """Books, in sets of a few that match."""
    canvas, random = Canvas("#15110e", 384), Random(len(colours))
    colour, label = colours[0], 0.2
    for x in np.arange(SPINES) / SPINES:
        if random.random() < 0.6:
            colour, label = random.choice(colours), random.uniform(0.15, 0.35)
        canvas.rectangle(x, 0, 0.9 / SPINES, 1, dimmed(colour, random.uniform(0.85, 1.1)))
        canvas.rectangle(x + 0.2 / SPINES, label, 0.5 / SPINES, 0.14, ink)
        for y in (0.06, 0.88):
            canvas.rectangle(x, y, 0.9 / SPINES, 0.02, ink)
    return canvas.finish().resize((384, 96))


def packets(colours: Sequence[str]) -> Image:
    """Cartons, each four spines wide, in matching pairs."""
    canvas, width = Canvas("#1c1611", 384), 4 / SPINES
    for index in range(SPINES // 4):
        x, colour = index * width, colours[index // 2]
        canvas.rectangle(x, 0, width * 0.94, 1, colour)
        canvas.rectangle(x, 0.1, width * 0.94, 0.07, "#e9e1cd")
        canvas.disc(x + width * 0.47, 0.55, width * 0.36, "#e9e1cd", 5.5)
        canvas.disc(x + width * 0.47, 0.55, width * 0.18, colours[index // 2 - 1], 5.5)
    return canvas.finish().resize((384, 96))


def _scribble(canvas: Canvas, x: float, y: float, length: float, colour: str) -> None:
    t = np.arange(0, length, 0.006)
    wave = np.sin(t * 210 + y * 40) * np.sin(t * 47 + y * 90)
    canvas.line(np.c_[x + t, y + 0.018 * wave], 0.007, colour)


def chalkboard() -> Image:
    canvas, random = Canvas("#242928"), Random(4)
    _scribble(canvas, 0.25, 0.11, 0.5, "#dfca8c")
    canvas.line([(0.15, 0.18), (0.85, 0.18)], 0.008, "#d09d92")
    for y in np.linspace(0.29, 0.88, 7):
        _scribble(canvas, 0.1, y, random.uniform(0.3, 0.58), "#e7e7e2")
        _scribble(canvas, 0.8, y, 0.1, "#dfca8c")
    return canvas.finish(0.05)


def whiteboard() -> Image:
    canvas, random = Canvas("#eef0f0"), Random(6)
    for column, colour in enumerate(("#dfc977", "#d2909d", "#85bad1")):
        _scribble(canvas, 0.05 + column * 0.17, 0.1, 0.11, "#2a3d61")
        for row in range(5 - column):
            x = 0.05 + column * 0.17 + random.uniform(0, 0.05)
            canvas.rectangle(x, 0.2 + row * 0.15, 0.07, 0.11, colour)
    canvas.line([(0.6, 0.12), (0.6, 0.55), (0.95, 0.55)], 0.008, "#222222")
    canvas.line([(0.62, 0.5), (0.72, 0.36), (0.8, 0.42), (0.93, 0.16)], 0.012, "#a84a40")
    for y in (0.68, 0.78, 0.88):
        _scribble(canvas, 0.6, y, random.uniform(0.2, 0.35), "#2a3d61")
    return canvas.finish(0)


def dashboard() -> Image:
    canvas, random = Canvas("#22324d", 192), Random(8)
    canvas.rectangle(0, 0, 1, 0.09, "#e1e6ef")
    canvas.rectangle(0.04, 0.15, 0.3, 0.79, "#e1e6ef")
    for y in np.linspace(0.2, 0.86, 9):
        canvas.rectangle(0.07, y, random.uniform(0.12, 0.24), 0.025, "#617798")
    for index in range(7):
        height = 0.1 + index * 0.04 + random.uniform(0, 0.08)
        canvas.rectangle(0.4 + index * 0.08, 0.94 - height, 0.055, height, "#74bbca")
    trend = [(0.4 + n * 0.09, 0.42 - n * 0.03 + random.uniform(-0.06, 0.06)) for n in range(7)]
    canvas.line(trend, 0.018, "#e1ae70")
    return canvas.finish(0)


def clock_face() -> Image:
    canvas = Canvas("#eae4d5", 128)
    marks = [(hour, 0.34, 0.45) for hour in range(12)]
    for hour, start, end in [*marks, (10.15, 0, 0.24), (1.8, 0, 0.36)]:
        dx, dy = math.sin(hour * math.tau / 12), -math.cos(hour * math.tau / 12)
        canvas.line([(0.5 + dx * r, 0.5 + dy * r) for r in (start, end)], 0.035, "#1e1c19")
    return canvas.finish(0)


def china() -> Image:
    canvas = Canvas("#38517d", 128)
    canvas.disc(0.5, 0.5, 0.33, "#ece9e3")
    for angle in np.arange(12) * math.tau / 12:
        canvas.disc(0.5 + 0.41 * math.cos(angle), 0.5 + 0.41 * math.sin(angle), 0.04, "#ece9e3")
    canvas.flower(0.5, 0.5, 0.2, ("#38517d", "#ece9e3", "#38517d"))
    return canvas.finish(0)


def dartboard() -> Image:
    canvas = Canvas("#191817", 128)
    scoring, plain = ("#9b443b", "#42734f"), ("#191817", "#ded5bb")
    for radius, colours in ((0.4, scoring), (0.36, plain), (0.24, scoring), (0.2, plain)):
        for sector in range(20):
            angles = (sector + np.array([-0.5, 0.5])) * math.tau / 20
            edge = np.c_[np.cos(angles), np.sin(angles)] * radius + 0.5
            canvas.polygon(np.vstack([edge, (0.5, 0.5)]), colours[sector % 2])
    canvas.disc(0.5, 0.5, 0.04, scoring[0])
    return canvas.finish(0)
