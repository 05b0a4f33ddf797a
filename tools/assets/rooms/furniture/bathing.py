"""Bathroom fittings."""

from __future__ import annotations

from collections.abc import Sequence

from modelling.material import Finish
from modelling.mesh import Mesh, join
from modelling.solids import (
    box,
    cylinder,
    lathe,
    span,
)

from ..finishes import (
    BRASS,
    CHINA,
    MAHOGANY,
    TICKING,
)
from .joinery import at_corners, spread, turned_leg


def _hollow(outside: Finish, sides: int) -> Mesh:
    """A bowl of unit radius and height with a rolled rim."""
    body = lathe([(0.62, 0), (0.82, 0.2), (0.94, 0.92), (0.86, 0.92), (0.6, 0.12)], outside, sides)
    rim = [(0.93, 0.88), (1, 0.93), (0.96, 1), (0.86, 0.99), (0.72, 0.4), (0.5, 0.25)]
    return body + lathe([(0.5, 0.2), (0.78, 0.4), *rim], CHINA, sides)


def bath(outside: Finish) -> Mesh:
    """A roll-top on claw feet, lying along X."""
    feet = at_corners(turned_leg(0.2, 0.06, BRASS), 0.9, 0.36)
    towel = box((0.36, 0.36, 0.1), TICKING("#e5ddd6"), 0.04).moved(0.12, 0.33, 0.36)
    return _hollow(outside, 20).scaled(0.86, 0.52, 0.4).moved(y=0.14) + feet + towel


def basin() -> Mesh:
    pedestal = lathe([(0.15, 0), (0.09, 0.1), (0.08, 0.6), (0.15, 0.72)], CHINA, 10)
    taps = cylinder(0.022, 0.1, BRASS, 6).moved(0.1, 0.87, -0.2).paired()
    return pedestal + _hollow(CHINA, 14).scaled(0.34, 0.2, 0.25).moved(y=0.68) + taps


def lavatory() -> Mesh:
    """With a high cistern."""
    pan = lathe([(0.15, 0), (0.11, 0.12), (0.19, 0.32), (0.19, 0.4)], CHINA) + cylinder(
        0.2, 0.04, MAHOGANY
    ).moved(y=0.398)
    cistern = box((0.5, 0.3, 0.2), CHINA, 0.03).moved(y=1.95) + cylinder(
        0.022, 1.7, BRASS, 6
    ).moved(y=0.28)
    return pan.scaled(1, 1, 1.35).moved(z=0.28) + cistern


def towel_rail(towels: Sequence[Finish]) -> Mesh:
    width = 0.36 * len(towels)
    hung = join(
        box((0.3, 0.62, 0.026), towel, 0.012).moved(x, -0.6)
        for towel, x in zip(towels, spread(width, len(towels)), strict=True)
    )
    return hung + span((-width / 2 - 0.04, -0.02, -0.01), (width / 2 + 0.04, 0.01, 0.008), BRASS)
