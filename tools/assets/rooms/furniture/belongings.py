"""Things that tell who lives in a room."""

from __future__ import annotations

from collections.abc import Sequence

from modelling.material import Finish
from modelling.mesh import Mesh, join
from modelling.solids import arc, box, cylinder, prism, span, tube

from ..finishes import BOG_OAK, LINEN, MATT, PINE, SOOT
from .architecture import roundel
from .joinery import at_corners, cushion, spread
from .ornaments import mounted_print


def gallery(arts: Sequence[Finish], rim: Finish) -> Mesh:
    """Up to five prints of odd sizes, 1.8 m across and centred on the origin."""
    places = (
        (0, 0.05, 0.56, 0.76),
        (-0.6, 0.25, 0.48, 0.38),
        (0.58, -0.15, 0.44, 0.54),
        (-0.54, -0.25, 0.34, 0.44),
        (0.56, 0.36, 0.38, 0.3),
    )
    return join(
        mounted_print(art, width, height, rim).moved(x, y)
        for art, (x, y, width, height) in zip(arts, places, strict=False)
    )


def guitar(wood: Finish) -> Mesh:
    """Upright, with its back on z = 0."""
    half = [*arc((0, 0.19), 0.19, -90, 45, 6), *arc((0, 0.38), 0.14, -20, 90, 5)]
    body = prism([*half, *((-x, y) for x, y in half[-2:0:-1])], 0.09, wood, crease=60)
    neck = span((-0.026, 0.4, 0.07), (0.026, 0.88, 0.1), BOG_OAK)
    head = span((-0.038, 0.87, 0.065), (0.038, 1.02, 0.09), wood)
    return body + neck + head + roundel(0.045, SOOT, 0.004).moved(0, 0.33, 0.09)


def easel(art: Finish) -> Mesh:
    legs = tube([(0.32, 0.02, 0.1), (0.03, 1.95, -0.1)], 0.018, PINE, 4).paired()
    legs += tube([(0, 0.02, -0.55), (0, 1.8, -0.1)], 0.018, PINE, 4)
    board = box((0.7, 0.85, 0.025), art).fitted() + box((0.76, 0.03, 0.09), PINE).moved(y=-0.03)
    return legs + board.turned(pitch=-6).moved(0, 0.9, 0.05)


def pulley(colours: Sequence[str], drop: float = 0.4) -> Mesh:
    """A ceiling airer along X, with washing over its laths."""
    laths = join(box((1.7, 0.025, 0.02), PINE).moved(z=z) for z in (-0.14, 0.14))
    ropes = cylinder(0.005, drop, LINEN, 4).moved(0.7) + box((0.02, 0.03, 0.34), SOOT).moved(0.7)
    washing = join(
        cushion((0.36, 0.05, 0.45 + 0.13 * (n % 3)), MATT(colour), n)
        .turned(pitch=90)
        .moved(x, -0.19 - 0.065 * (n % 3), 0.14 * (-1) ** n - 0.025)
        for n, (x, colour) in enumerate(zip(spread(1.3, len(colours)), colours, strict=True))
    )
    return (laths + ropes.paired() + washing).moved(y=-drop)


def cot(wood: Finish, blanket: Finish) -> Mesh:
    """Along X."""
    rails = join(box((1.26, 0.04, 0.03), wood).moved(y=y) for y in (0.3, 0.92))
    side = rails + join(cylinder(0.01, 0.6, wood, 5).moved(x, 0.33) for x in spread(1.2, 12))
    ends = box((0.025, 0.66, 0.62), wood).moved(0.63, 0.3).paired()
    posts = at_corners(box((0.05, 1.0, 0.05), wood, 0.01), 1.26, 0.66)
    mattress = cushion((1.2, 0.12, 0.6), blanket).moved(y=0.38)
    return side.moved(z=0.33) + side.moved(z=-0.33) + ends + posts + mattress


def clothes_rail(colours: Sequence[str], metal: Finish, width: float = 1.3) -> Mesh:
    """Garments on hangers, edge on to +Z."""
    x = width / 2
    rail = tube([(-x, 0.02, 0), (-x, 1.62, 0), (x, 1.62, 0), (x, 0.02, 0)], 0.014, metal, 5)

    def garment(n: int) -> Mesh:
        hem = -0.68 - 0.19 * (n * 5 % 3)
        half = [(0.03, 0), (0.21, -0.07), (0.25, -0.55), (0.2, hem)]
        outline = [*half, *((-u, v) for u, v in reversed(half))]
        return prism(outline, 0.045, MATT(colours[n % len(colours)])).turned(86 + n * 7 % 11)

    places = spread(width - 0.16, round(width / 0.1))
    return rail + join(garment(n).moved(at, 1.58) for n, at in enumerate(places))
