"""A piano, a longcase clock and a library ladder."""

from __future__ import annotations

from modelling.material import Finish
from modelling.mesh import Mesh, Vec3, join
from modelling.solids import (
    arc,
    ball,
    box,
    prism,
    span,
)

from ..finishes import (
    BRASS,
    CHINA,
    DIAL,
    LINEN,
    SOOT,
    darker,
)
from .architecture import roundel
from .joinery import fielded, slab, spread, turned_leg

PENDULUM_PIVOT: Vec3 = (0, 1.45, 0.11)
"""In the clock's own space."""


def piano(wood: Finish) -> Mesh:
    """An upright."""
    case = box((1.42, 1.22, 0.34), wood, 0.01) + slab(1.48, 0.4, 1.25, wood)
    case += join(fielded(0.42, 0.36, wood).moved(x, 0.82, 0.17) for x in spread(1.35, 3))
    case += span((-0.71, 0.6, 0.16), (0.71, 0.7, 0.42), wood, 0.01)
    case += (
        turned_leg(0.61, 0.045, wood).moved(0.64, 0, 0.36)
        + span((0.64, 0.69, 0.16), (0.705, 0.78, 0.41), wood, 0.02)
    ).paired()
    keys = span((-0.63, 0.69, 0.2), (0.63, 0.725, 0.405), CHINA)
    sharps = [x for n, x in enumerate(spread(1.2, 42)) if n % 7 not in (2, 6)]
    keys += join(span((x - 0.008, 0.72, 0.201), (x + 0.008, 0.74, 0.34), SOOT) for x in sharps)
    return case + keys + box((0.42, 0.28, 0.03), LINEN).turned(pitch=-12).moved(0, 0.79, 0.23)


def longcase_clock(wood: Finish) -> Mesh:
    """Its trunk is open, to show `pendulum`."""
    plinth = box((0.5, 0.5, 0.28), wood, 0.015) + fielded(0.36, 0.32, wood).moved(0, 0.1, 0.14)
    trunk = span((-0.19, 0.49, -0.12), (0.19, 1.56, 0.06), darker(wood, 0.25))
    trunk += span((0.165, 0.48, -0.125), (0.205, 1.57, 0.13), wood).paired()
    bonnet = [
        (-0.25, 1.55),
        (0.25, 1.55),
        (0.25, 2.02),
        *arc((0, 1.98), 0.18, 13, 167),
        (-0.25, 2.02),
    ]
    head = prism(bonnet, 0.28, wood).moved(z=-0.14) + roundel(0.19, BRASS, 0.01).moved(
        0, 1.81, 0.137
    )
    head += (
        roundel(0.165, DIAL, 0.01).moved(0, 1.81, 0.143)
        + ball(0.04, BRASS, 6).moved(0.21, 2.055, 0.09).paired()
    )
    return plinth + trunk + head


def pendulum() -> Mesh:
    """Hangs from the origin."""
    return span((-0.015, -0.68, -0.012), (0.015, 0.12, 0.012), BRASS) + roundel(
        0.08, BRASS, 0.034
    ).moved(0, -0.72, -0.017)


def ladder(height: float, wood: Finish) -> Mesh:
    """Leans towards -Z."""
    rungs = join(
        box((0.4, 0.035, 0.08), wood).moved(y=height / 2 + y)
        for y in spread(height, round(height / 0.3))
    )
    upright = box((0.04, height, 0.09), wood).moved(0.21).paired() + rungs
    return upright.turned(pitch=-12).moved(y=0.012)
