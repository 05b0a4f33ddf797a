"""Screens, desks and services."""

from __future__ import annotations

from modelling.material import Finish, Material
from modelling.mesh import Mesh, join
from modelling.solids import box, cylinder, lathe, panel

from ..finishes import CHINA, GLAZE, IRON, LINEN, MONITOR, SATIN, STEEL
from .joinery import fronts, slab, spread

WHITE_LAMINATE = SATIN("#dbdad6")


def screen(width: float, image: Material = MONITOR) -> Mesh:
    height = width * 9 / 16
    return box((width + 0.03, height + 0.03, 0.035), IRON) + panel(
        width, height, image
    ).fitted().moved(0, 0.015, 0.02)


def monitor(width: float = 0.56, image: Material = MONITOR) -> Mesh:
    foot = lathe([(0.11, 0), (0.025, 0.02), (0.025, 0.16)], IRON, 6).moved(z=-0.02)
    return foot + screen(width, image).moved(y=0.11)


def workstation(top: Finish, divider: Finish) -> Mesh:
    """A desk with its screen, for someone who sits at +Z."""
    end = box((0.04, 0.71, 0.66), WHITE_LAMINATE).moved(0.66)
    drawers = box((0.4, 0.7, 0.55), WHITE_LAMINATE) + fronts(
        0.38, 0.62, (1, 3), WHITE_LAMINATE, IRON
    ).moved(0, 0.05, 0.275)
    clutter = monitor().moved(z=-0.12) + box((0.42, 0.02, 0.14), IRON).moved(z=0.17)
    clutter += cylinder(0.04, 0.1, CHINA, 6).moved(0.45, 0, 0.1) + box((0.22, 0.03, 0.3), LINEN).at(
        -0.48, 0, 0.05, 12
    )
    desk = slab(1.4, 0.72, 0.74, top) + end.scaled(-1, 1, 1) + drawers.moved(0.47)
    return (
        desk + clutter.moved(y=0.738) + box((1.38, 0.6, 0.04), divider, 0.015).moved(0, 0.45, -0.37)
    )


def water_cooler() -> Mesh:
    flask = lathe([(0.05, 0.94), (0.14, 1.02), (0.14, 1.33), (0.1, 1.37)], GLAZE("#829fb4"), 10)
    return (
        box((0.32, 0.96, 0.32), WHITE_LAMINATE, 0.025)
        + box((0.2, 0.2, 0.02), IRON).moved(0, 0.6, 0.155)
        + flask
    )


def duct(length: float, radius: float = 0.15) -> Mesh:
    """Along X, under the ceiling."""
    collars = join(
        cylinder(radius + 0.012, 0.05, STEEL, 10).moved(y=y) for y in spread(length, round(length))
    )
    pipe = cylinder(radius, length, STEEL, 10).moved(y=-length / 2) + collars
    return pipe.turned(roll=90).moved(y=-radius - 0.015)
