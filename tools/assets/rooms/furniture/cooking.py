"""Stoves, kitchen fittings and pans."""

from __future__ import annotations

from modelling.material import Finish
from modelling.mesh import Mesh, join
from modelling.solids import (
    bezier,
    box,
    cylinder,
    lathe,
    loft,
    span,
    tube,
)

from ..finishes import (
    BOG_OAK,
    BRASS,
    COPPER,
    IRON,
    MATT,
    STEEL,
    TICKING,
    WALNUT,
    darker,
)
from .architecture import flames
from .joinery import at_corners, slab, spread, tapered_leg


def range_cooker(enamel: Finish) -> Mesh:
    oven = box((0.42, 0.3, 0.05), enamel, 0.02) + box((0.14, 0.03, 0.02), STEEL).moved(0, 0.2, 0.03)
    ovens = join(oven.moved(0.24, y, 0.31) for y in (0.12, 0.46)).paired()
    lids = lathe([(0.18, 0.88), (0.17, 0.92), (0.08, 0.94)], STEEL).moved(0.24).paired()
    rail = span((-0.46, 0.8, 0.32), (0.46, 0.83, 0.37), STEEL)
    towel = box((0.22, 0.4, 0.04), TICKING("#d9dde1")).moved(-0.2, 0.44, 0.37)
    return (
        box((1, 0.85, 0.62), darker(enamel, 0.75), 0.015)
        + slab(1.02, 0.64, 0.885, IRON)
        + ovens
        + lids
        + rail
        + towel
    )


def hood(finish: Finish, height: float) -> Mesh:
    """With its flue, `height` tall in all."""
    levels = (
        (0.55, 0.5, 0),
        (0.55, 0.5, 0.1),
        (0.3, 0.34, 0.32),
        (0.2, 0.28, 0.6),
        (0.2, 0.28, height),
    )
    return loft([[(-x, y, z), (x, y, z), (x, y, 0), (-x, y, 0)] for x, z, y in levels], finish)


def refrigerator(enamel: Finish) -> Mesh:
    doors = box((0.62, 1.05, 0.1), enamel, 0.04, 2).moved(y=0.08) + box(
        (0.62, 0.48, 0.1), enamel, 0.04, 2
    ).moved(y=1.15)
    handles = join(box((0.2, 0.03, 0.04), STEEL).moved(-0.16, y, 0.06) for y in (1.02, 1.22))
    return box((0.62, 1.64, 0.56), darker(enamel, 0.8), 0.04) + (doors + handles).moved(z=0.3)


def tap(finish: Finish = BRASS) -> Mesh:
    return tube(
        bezier([(0, 0, 0), (0, 0.36, 0), (0, 0.38, 0.18), (0, 0.2, 0.18)], 6), 0.016, finish, 5
    )


def pan_rail(count: int) -> Mesh:
    """Copper pans that hang flat against a wall from a rail at y = 0."""
    width = count * 0.27

    def pan(radius: float) -> Mesh:
        dish = lathe([(radius, 0), (radius * 0.85, 0.026)], COPPER, 12, 30).turned(pitch=90)
        return dish.moved(y=-0.2 - radius) + span(
            (-0.015, -0.21, 0.003), (0.015, -0.01, 0.018), IRON
        )

    pans = join(pan(0.125 - 0.02 * (n % 3)).moved(x) for n, x in enumerate(spread(width, count)))
    return pans + span((-width / 2, -0.02, 0), (width / 2, 0.02, 0.024), BRASS)


def herbs(colour: str, drop: float = 0.55) -> Mesh:
    """A drying bunch."""
    return lathe(
        [(0.03, 0), (0.085, 0.07), (0.015, 0.27), (0.012, drop)], MATT(colour), 6, 70
    ).moved(y=-drop)


def inglenook(stone: Finish, height: float) -> Mesh:
    """A stove in a wide hearth under an oak lintel, with its back on z = 0."""
    pier = span((0.62, 0, 0), (0.95, 1.32, 0.42), stone)
    breast = span((-0.95, 1.5, 0), (0.95, height, 0.42), stone) + span(
        (-0.63, 0, 0.001), (0.63, 1.33, 0.025), darker(stone, 0.35)
    )
    lintel = span((-1.02, 1.3, 0.002), (1.02, 1.52, 0.54), BOG_OAK, 0.025)
    stove = box((0.56, 0.55, 0.34), IRON, 0.025).moved(y=0.1) + at_corners(
        tapered_leg(0.11, IRON, 0.035), 0.44, 0.24
    )
    stove += flames(0.42, 0.36).moved(0, 0.2, 0.167) + cylinder(0.075, 0.68, IRON, 8).moved(y=0.64)
    return pier.paired() + breast + lintel + stove.moved(z=0.25)


def log_basket() -> Mesh:
    log = cylinder(0.05, 0.4, WALNUT, 6).turned(pitch=14).moved(0, 0.15, 0.06)
    return lathe([(0.19, 0), (0.25, 0.34), (0.22, 0.35)], TICKING("#aa977b"), 10) + join(
        log.turned(72 * n) for n in range(5)
    )
