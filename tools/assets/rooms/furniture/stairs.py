"""Flights and balustrades."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from modelling.material import Finish
from modelling.mesh import Mesh, Part, area_vectors, join
from modelling.solids import (
    ball,
    box,
    lathe,
    prism,
    span,
)

from .joinery import turned_leg

RISE, GOING, WIDTH = 0.1875, 0.25, 0.9
HANDRAIL = 0.92
"""Metres above the treads."""


def newel(wood: Finish) -> Mesh:
    return box((0.11, 1.08, 0.11), wood, 0.012) + ball(0.07, wood, 8).moved(y=1.14)


def balustrade(count: int, rise: float, paint: Finish, wood: Finish) -> Mesh:
    """Along +X from the origin, with one baluster to each going."""
    balusters = join(
        turned_leg(HANDRAIL, 0.036, paint).moved((n + 0.5) * GOING, (n + 1) * rise)
        for n in range(count)
    )
    low, length = HANDRAIL + rise / 2 - 0.03, count * GOING
    high = low + count * rise
    rail = prism([(0, low), (length, high), (length, high + 0.075), (0, low + 0.075)], 0.08, wood)
    return balusters + rail.moved(z=-0.04)


def flight(count: int, base: float, paint: Finish, wood: Finish, runner: Finish) -> Mesh:
    """Climbs along +X from the origin, walled in for `base` metres below. Its open side is +Z."""
    steps = [
        (n * GOING, (n + up) * RISE - 0.03 * (n + up > 0)) for n in range(count) for up in (0, 1)
    ]
    end = count * GOING
    outline = [(0, -base), *steps[1:], (end, count * RISE - 0.03), (end, -base)]
    tread = span((-0.025, RISE - 0.035, -WIDTH / 2), (GOING, RISE, WIDTH / 2 + 0.025), wood)
    tread += span((-0.032, 0.004, -0.29), (GOING - 0.01, RISE + 0.008, 0.29), runner)
    treads = join(tread.moved(n * GOING, n * RISE) for n in range(count))
    rails = balustrade(count, RISE, paint, wood).moved(z=WIDTH / 2 - 0.04)
    return prism(outline, WIDTH, paint).moved(z=-WIDTH / 2) + treads + rails


def under_ceiling(piece: Mesh, height: float) -> Mesh:
    """Flattens what would pass through the ceiling, and drops what lies wholly above it."""

    def cut(part: Part) -> Part:
        below = part.positions[part.triangles][:, :, 1].min(axis=1) < height
        positions = np.minimum(part.positions, (np.inf, height, np.inf))
        has_area = np.linalg.norm(area_vectors(positions, part.triangles), axis=1) > 1e-9
        return replace(part, positions=positions, triangles=part.triangles[below & has_area])

    return Mesh(tuple(part for part in piece.each(cut).parts if len(part.triangles)))


def coat(cloth: Finish) -> Mesh:
    """Hangs from a peg at y = 0."""
    return lathe(
        [(0.22, -1), (0.19, -0.5), (0.2, -0.16), (0.05, -0.04), (0.03, 0)], cloth, 8, 70
    ).scaled(1, 1, 0.4)
