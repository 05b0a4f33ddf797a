"""A figure, and the way that it walks."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from modelling.mesh import Mesh, Vec3
from modelling.scene import Turning
from modelling.solids import ball, box, cylinder, lathe, tube

from ..finishes import LINEN, MATT, PAINT, SOOT
from .trade import pint

KEYS_A_SECOND = 10
STRIDE = 0.55
"""Metres from one footfall to the next."""


def barman() -> Mesh:
    """In shirt sleeves and a waistcoat, carrying a pint. His legs are stiff, so hide them."""
    skin, hair, waistcoat = PAINT("#b79c8c"), MATT("#3b2f27"), MATT("#2b333c")
    chest = [(0.175, 0.9), (0.18, 1.05), (0.2, 1.28), (0.205, 1.41), (0.16, 1.475), (0.06, 1.52)]
    body = lathe(chest, waistcoat, 14, 80).scaled(1, 1, 0.66)
    body += lathe([(0.06, 0), (0.075, 0.45), (0.095, 0.92)], SOOT, 8, 80).moved(0.085).paired()
    shirt_front = lathe([(0.005, 1.2), (0.06, 1.42), (0.062, 1.48)], LINEN, 8, 80)
    body += shirt_front.scaled(1, 1, 0.55).moved(z=0.118).turned(pitch=-0.4)
    body += cylinder(0.064, 0.045, LINEN, 10).moved(y=1.5)
    body += box((0.085, 0.03, 0.02), MATT("#703a34"), 0.008).moved(0, 1.485, 0.085)
    body += cylinder(0.048, 0.08, skin, 8).moved(y=1.53)

    head = ball(0.095, skin, 14).scaled(0.88, 1.2, 1)
    head += ball(0.099, hair, 14).scaled(0.92, 1, 1).moved(0, 0.034, -0.018)
    head += ball(0.017, skin, 6).scaled(0.9, 1.5, 1.2).moved(0, -0.008, 0.095)
    head += ball(0.018, skin, 6).scaled(0.5, 1.4, 1).moved(0.085).paired()
    head += ball(0.008, SOOT, 6).moved(0.032, 0.014, 0.083).paired()
    head += ball(0.02, hair, 6).scaled(1.2, 0.45, 0.6).moved(0.018, -0.04, 0.085).paired()
    body += head.moved(0, 1.68, 0.01)

    for elbow, hand in (
        ((0.27, 1.15, 0.0), (0.15, 1.22, 0.26)),
        ((-0.26, 1.14, -0.02), (-0.24, 0.9, 0.08)),
    ):
        shoulder = (math.copysign(0.2, elbow[0]), 1.41, 0.0)
        body += ball(0.06, LINEN, 8).moved(*shoulder) + ball(0.05, LINEN, 8).moved(*elbow)
        body += tube([shoulder, elbow], (0.058, 0.05), LINEN, 8)
        body += tube([elbow, hand], (0.042, 0.028), skin, 8) + ball(0.04, skin, 8).moved(*hand)
    return body + pint().moved(0.11, 1.17, 0.3)


def pacing(stops: Sequence[tuple[float, float, float]]) -> tuple[Turning, list[Vec3]]:
    """Eases through (seconds, x, yaw) along X, rising a little with each step."""
    times, xs, yaws = np.array(stops, dtype=np.float64).T
    clock = np.linspace(0, times[-1], round(times[-1] * KEYS_A_SECOND) + 1)
    leg, share = np.divmod(np.interp(clock, times, np.arange(len(times))), 1)
    eased = leg + share * share * (3 - 2 * share)
    x, yaw = (np.interp(eased, np.arange(len(times)), values) for values in (xs, yaws))
    rise = 0.022 * np.sin(math.pi * x / STRIDE) ** 2
    route = [(float(along), float(up), 0.0) for along, up in zip(x, rise, strict=True)]
    return Turning((0, 1, 0), float(times[-1]), [float(angle) for angle in yaw]), route
