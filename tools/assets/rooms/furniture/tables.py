"""Tables, desks and counters."""

from __future__ import annotations

from modelling.material import Finish
from modelling.mesh import Mesh
from modelling.solids import box, lathe

from ..finishes import BRASS, darker
from .joinery import at_corners, fronts, slab, tapered_leg, turned_leg


def table(
    width: float, depth: float, top: Finish, legs: Finish | None = None, height: float = 0.76
) -> Mesh:
    apron = box((width - 0.14, 0.09, depth - 0.14), legs or top).moved(y=height - 0.125)
    leg = turned_leg(height - 0.03, 0.045, legs or top)
    return slab(width, depth, height, top) + apron + at_corners(leg, width - 0.16, depth - 0.16)


def modern_table(
    width: float, depth: float, top: Finish, legs: Finish, height: float = 0.74
) -> Mesh:
    leg = tapered_leg(height - 0.03, legs, 0.034)
    return slab(width, depth, height, top) + at_corners(leg, width - 0.16, depth - 0.14)


def pedestal_table(radius: float, height: float, top: Finish, stem: Finish | None = None) -> Mesh:
    foot = min(radius * 0.7, 0.24)
    column = [
        (foot, 0),
        (foot, 0.025),
        (0.035, 0.08),
        (0.06, height * 0.35),
        (0.028, height * 0.6),
        (0.05, height - 0.03),
    ]
    disc = [(radius - 0.02, height - 0.04), (radius, height - 0.015), (radius - 0.005, height)]
    return lathe(column, stem or top, 8) + lathe(disc, top, 16, crease=35)


def desk(wood: Finish, width: float = 1.5) -> Mesh:
    """On two pedestals of drawers."""
    pedestal = box((0.42, 0.73, 0.66), wood) + fronts(0.4, 0.62, (1, 3), wood, BRASS).moved(
        0, 0.08, 0.33
    )
    apron = box((width - 0.8, 0.11, 0.62), darker(wood, 0.8)).moved(y=0.62)
    return pedestal.moved(width / 2 - 0.24).paired() + apron + slab(width, 0.74, 0.76, wood)


def counter(
    width: float, body: Finish, top: Finish, height: float = 0.95, depth: float = 0.6
) -> Mesh:
    """Panelled, on a plinth."""
    panels = fronts(width - 0.1, height - 0.26, (round(width / 0.5), 1), body, body)
    carcass = box((width, height - 0.04, depth), body) + panels.moved(0, 0.16, depth / 2)
    plinth = box((width + 0.03, 0.13, depth + 0.03), darker(body, 0.6)).moved(y=0.001)
    return carcass + plinth + slab(width + 0.08, depth + 0.1, height, top, 0.05)
