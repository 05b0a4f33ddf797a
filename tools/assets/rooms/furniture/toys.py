"""Things for a child's room."""

from __future__ import annotations

from collections.abc import Sequence

from modelling.material import Finish
from modelling.mesh import Mesh, join
from modelling.solids import (
    arc,
    ball,
    box,
    cylinder,
    lathe,
    prism,
    tube,
)

from ..finishes import (
    LINEN,
    MATT,
    OAK,
    SOOT,
    WALNUT,
)
from .joinery import fielded, spread


def teddy(fur: Finish) -> Mesh:
    limbs = ball(0.05, fur, 6).scaled(1, 1, 2).at(0.09, 0.05, 0.12, 20) + ball(0.04, fur, 6).scaled(
        1, 2, 1
    ).moved(0.125, 0.18, 0.04)
    side = (
        limbs
        + ball(0.035, fur, 6).moved(0.075, 0.42)
        + ball(0.012, SOOT, 4).moved(0.033, 0.36, 0.08)
    )
    head = ball(0.09, fur, 8).moved(y=0.34) + ball(0.04, LINEN, 6).moved(0, 0.32, 0.075)
    return ball(0.115, fur, 8).scaled(1, 1.25, 0.9).moved(y=0.145) + head + side.paired()


def rocking_horse(coat: Finish, tack: Finish) -> Mesh:
    """Faces +X."""
    rocker = prism([*arc((0, 1), 1, 238, 302), *arc((0, 1), 0.945, 302, 238)], 0.04, tack).moved(
        z=0.12
    )
    leg = tube([(0.17, 0.52, 0.05), (0.34, 0.1, 0.14)], (0.05, 0.026), coat)
    half = rocker + leg.paired()
    body = tube(
        [(-0.33, 0.58, 0), (-0.24, 0.57, 0), (0.2, 0.57, 0), (0.31, 0.74, 0), (0.34, 0.9, 0)],
        (0.06, 0.12, 0.12, 0.075, 0.055),
        coat,
        8,
    )
    body += tube([(0.3, 0.91, 0), (0.4, 0.86, 0), (0.52, 0.76, 0)], (0.05, 0.06, 0.038), coat)
    hair = tube([(0.17, 0.67, 0), (0.24, 0.84, 0), (0.32, 0.98, 0)], 0.035, WALNUT, 4)
    hair += tube(
        [(-0.32, 0.6, 0), (-0.43, 0.54, 0), (-0.45, 0.32, 0)], (0.02, 0.04, 0.02), WALNUT, 4
    )
    return (
        half
        + half.scaled(1, 1, -1)
        + body
        + hair
        + box((0.24, 0.16, 0.26), tack, 0.06).moved(-0.02, 0.55)
    )


def bunting(length: float, colours: Sequence[str]) -> Mesh:
    """Pennants on z = 0, in a curve that sags from y = 0."""
    count = round(length / 0.21)

    def line(x: float) -> float:
        return 0.28 * ((2 * x / length) ** 2 - 1)

    corners = [
        [(x - 0.09, line(x - 0.09)), (x, line(x) - 0.22), (x + 0.09, line(x + 0.09))]
        for x in spread(length, count)
    ]
    return join(
        prism(flag, 0.012, MATT(colours[n % len(colours)])) for n, flag in enumerate(corners)
    )


def balloon(colours: Sequence[str]) -> Mesh:
    """A model hot-air balloon that hangs from the ceiling."""
    outline = [(0.04, -0.4), (0.13, -0.27), (0.17, -0.15), (0.14, -0.05), (0.04, 0)]
    bands = join(lathe(outline[n : n + 2], MATT(colours[n % len(colours)]), 10) for n in range(4))
    basket = lathe([(0.04, -0.52), (0.055, -0.45), (0.015, -0.45), (0.015, -0.39)], OAK, 6)
    return (bands + basket).moved(y=-0.25) + cylinder(0.005, 0.26, LINEN, 3).moved(y=-0.26)


def dolls_house() -> Mesh:
    walls = prism(
        [(-0.28, 0), (0.28, 0), (0.28, 0.42), (0, 0.62), (-0.28, 0.42)], 0.3, MATT("#c6a79f")
    ).moved(z=-0.15)
    roof = box((0.42, 0.035, 0.35), MATT("#4e5663")).turned(roll=-35.5).moved(0.16, 0.5).paired()
    windows = join(
        fielded(0.11, 0.13, MATT("#4e5663")).moved(x, y, 0.15)
        for x in spread(0.51, 3)
        for y in (0.05, 0.25)
    )
    return walls + roof + windows
