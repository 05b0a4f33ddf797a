"""Pictures, rugs, plants and small things."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from random import Random

import numpy as np
from modelling.material import Finish, Material
from modelling.mesh import Mesh, floats, join
from modelling.solids import (
    arc,
    ball,
    bezier,
    box,
    cylinder,
    lathe,
    loft,
    panel,
    prism,
    smooth_lathe,
    tube,
)

from ..finishes import (
    BRASS,
    CHART,
    DIAL,
    FOLIAGE,
    GLAZE,
    IRON,
    LINEN,
    MIRROR,
    PAINT,
    SATIN,
    WALNUT,
    WILLOW,
    darker,
)
from .architecture import roundel
from .joinery import frame

GILT = Material("gilt", metallic=1, roughness=0.56)("#8f7a52")
TERRACOTTA = PAINT("#8b6452")
_GREENS = ("#40643c", "#335235", "#567848")


def picture(
    art: Finish, width: float, height: float, rim: Finish = GILT, border: float = 0.07
) -> Mesh:
    """Centred on the origin."""
    canvas = panel(width + 0.01, height + 0.01, art).fitted().moved(0, -0.005, 0.017)
    return (canvas + frame(width, height, border, 0.028, rim)).moved(y=-height / 2)


def mounted_print(art: Finish, width: float, height: float, rim: Finish = IRON) -> Mesh:
    inner = panel(width - 0.12, height - 0.12, art).fitted().moved(0, 0.06 - height / 2, 0.02)
    return picture(PAINT("#e2dfd6"), width, height, rim, 0.028) + inner


def round_mirror(radius: float, rim: Finish = GILT) -> Mesh:
    section = [
        (radius + 0.06, 0),
        (radius + 0.03, 0.028),
        (radius - 0.01, 0.015),
        (radius - 0.01, 0),
        (radius + 0.06, 0),
    ]
    return lathe(section, rim, 36).turned(pitch=90) + roundel(radius, MIRROR, 0.016, 36).moved(
        z=0.002
    )


def wall_clock(radius: float = 0.17, rim: Finish = IRON) -> Mesh:
    return roundel(radius + 0.03, rim, 0.02) + roundel(radius, DIAL, 0.02).moved(z=0.006)


def mantel_clock() -> Mesh:
    case = prism(
        [(-0.17, 0), (0.17, 0), (0.17, 0.04), *arc((0, 0.14), 0.1, -20, 200), (-0.17, 0.04)],
        0.1,
        WALNUT,
    )
    return (case + roundel(0.075, DIAL, 0.01, 12).moved(0, 0.14, 0.097)).moved(z=-0.05)


def rug(design: Finish, width: float, length: float) -> Mesh:
    return panel(width, length, design).fitted().turned(pitch=-90).moved(0, 0.008, length / 2)


def vase(finish: Finish, height: float = 0.26) -> Mesh:
    shape = [(0.17, 0), (0.35, 0.35), (0.32, 0.62), (0.1, 0.82), (0.19, 1)]
    return smooth_lathe(shape, finish, 12).scaled(height)


def jar(finish: Finish, lid: Finish = BRASS, height: float = 0.2, radius: float = 0.06) -> Mesh:
    return cylinder(radius, height - 0.03, finish, 6) + cylinder(radius * 0.8, 0.035, lid, 6).moved(
        y=height - 0.035
    )


def bottle(colour: str) -> Mesh:
    glass = lathe(
        [(0.04, 0), (0.04, 0.17), (0.016, 0.22), (0.016, 0.29)], GLAZE(colour), 5, crease=80
    )
    return glass + box((0.055, 0.08, 0.02), LINEN).moved(0, 0.05, 0.032)


def candlestick() -> Mesh:
    stick = lathe([(0.045, 0), (0.01, 0.02), (0.008, 0.15), (0.022, 0.17)], BRASS, 10)
    return stick + cylinder(0.01, 0.15, LINEN, 5).moved(y=0.165)


def plate(design: Finish = WILLOW, radius: float = 0.115) -> Mesh:
    """On edge."""
    return roundel(radius, design, 0.024, 18).moved(y=radius)


def teapot(finish: Finish) -> Mesh:
    body = lathe(
        [(0.05, 0), (0.09, 0.06), (0.07, 0.13), (0.015, 0.15), (0.018, 0.175)], finish, 8, 70
    )
    spout = tube(
        [(0.07, 0.05, 0), (0.12, 0.08, 0), (0.15, 0.14, 0)], (0.022, 0.016, 0.012), finish, 4
    )
    return (
        body
        + spout
        + tube(
            [(-0.06, 0.12, 0), (-0.13, 0.12, 0), (-0.13, 0.06, 0), (-0.07, 0.04, 0)],
            0.012,
            finish,
            4,
        )
    )


def fruit_bowl(colour: str = "#b0845e") -> Mesh:
    fruit = ball(0.045, SATIN(colour), 6)
    heap = join(fruit.moved(0.07, 0.1).turned(72 * n) for n in range(5)) + fruit.moved(y=0.15)
    return lathe([(0.06, 0), (0.13, 0.04), (0.16, 0.09)], GLAZE("#deddd5"), 10) + heap


def bush(radius: float, seed: int = 0) -> Mesh:
    """A lumpy ball of leaves, centred on the origin."""
    lumpy = ball(radius, FOLIAGE, 10).each(
        lambda p: replace(
            p,
            positions=p.positions
            * (1 + 0.12 * np.sin(p.positions @ (7, 11, 5) / radius + seed))[:, None],
        )
    )
    return lumpy


def bouquet(pot: Finish, blooms: Sequence[str], size: float = 1) -> Mesh:
    """Tulips, whose stems bow outwards by different amounts."""
    random = Random(len(blooms))

    def tulip(n: int) -> Mesh:
        reach, height = 0.03 + 0.015 * n, random.uniform(0.24, 0.33) - 0.008 * n
        stem = bezier([(0, 0, 0), (0, 0.7 * height, 0.25 * reach), (0, height, reach)], 3)
        cup = [(0.004, 0), (0.018, 0.012), (0.019, 0.034), (0.011, 0.054)]
        head = lathe(cup, PAINT(blooms[n % len(blooms)]), 7, 80).turned(pitch=8 + 5 * n)
        stalk = tube(stem, 0.003, SATIN(_GREENS[2]), 3)
        return (stalk + head.moved(0, height - 0.003, reach)).turned(n * 137.5)

    leaves = join(
        _leaf(0.3 - 0.012 * n, 0.045, 1 - 0.025 * n, SATIN(_GREENS[n % 3])).turned(n * 137.5 + 60)
        for n in range(9)
    )
    return (vase(pot) + (join(map(tulip, range(11))) + leaves).moved(y=0.22)).scaled(size)


def _leaf(length: float, width: float, rise: float, finish: Finish) -> Mesh:
    """Arches from the origin towards +Z. It is a solid, diamond in section."""
    reach = math.sqrt(1.1 - rise * rise)
    spine = bezier(
        floats([(0, 0, 0), (0, rise * 1.1, reach * 0.35), (0, rise * 0.85 - 0.1, reach)]) * length,
        4,
    )
    section = floats([(1, 0.2, 0), (0, 0.3, -0.25), (-1, 0.2, 0), (0, -0.2, 0.2)]) * width / 2
    rings = [
        point + section * share
        for point, share in zip(spine, (0.12, 0.3, 1, 0.85, 0.02), strict=True)
    ]
    return loft(rings, finish, crease=80)


def _pot(radius: float, finish: Finish) -> Mesh:
    shape = [(0.7, 0), (0.98, 1.35), (1.08, 1.4), (1.08, 1.6)]
    return (
        lathe(shape, finish, 10) + cylinder(0.92, 0.1, PAINT("#251f1a"), 10).moved(y=1.53)
    ).scaled(radius)


def fern(pot: Finish = TERRACOTTA, size: float = 1) -> Mesh:
    leaves = join(
        _leaf(0.42, 0.11, 0.98 - n * 0.045, SATIN(_GREENS[n % 3])).turned(n * 137.5)
        for n in range(11)
    )
    return (_pot(0.1, pot) + leaves.moved(y=0.15)).scaled(size)


def fig(height: float = 1.7, pot: Finish = TERRACOTTA) -> Mesh:
    """A tall plant with a few broad leaves."""
    random = Random(round(height * 100))
    leaves = join(
        _leaf(random.uniform(0.36, 0.46), 0.24, 0.55 + n * 0.024, SATIN(random.choice(_GREENS)))
        .turned(n * 137.5)
        .moved(y=0.55 + (height - 0.9) * n / 17)
        for n in range(18)
    )
    return (
        _pot(0.19, pot) + cylinder(0.02, height - 0.6, PAINT("#4b4034"), 5).moved(y=0.28) + leaves
    )


def topiary(pot: Finish, height: float = 1.5) -> Mesh:
    return (
        _pot(0.19, pot)
        + cylinder(0.025, height - 0.6, WALNUT, 5).moved(y=0.28)
        + bush(0.3).moved(y=height - 0.3)
    )


def trailing_plant(pot: Finish, drop: float = 0.7) -> Mesh:
    """Hangs from the ceiling."""
    tails = join(
        bush(0.06, n).scaled(1, 2.6 + n % 2, 1).moved(0.15, -0.02).turned(n * 90 + 20)
        for n in range(4)
    )
    basket = _pot(0.12, pot).moved(y=-0.14) + bush(0.2).scaled(1, 0.65, 1).moved(y=0.12) + tails
    return basket.moved(y=-drop) + cylinder(0.01, drop - 0.2, IRON, 4).moved(y=0.2 - drop)


def globe() -> Mesh:
    stand = lathe([(0.2, 0), (0.04, 0.08), (0.07, 0.3), (0.03, 0.56)], WALNUT, 8)
    horizon = lathe([(0.3, 0), (0.3, 0.035), (0.23, 0.035), (0.23, 0), (0.3, 0)], WALNUT, 16)
    return stand + (ball(0.24, CHART, 16).fitted() + horizon).moved(y=0.78)


def bust(finish: Finish) -> Mesh:
    """On a socle, with its head turned a little."""
    socle = smooth_lathe([(0.06, 0), (0.06, 0.025), (0.025, 0.04), (0.03, 0.1)], finish, 12)
    chest = [(0.03, 0.09), (0.09, 0.13), (0.15, 0.22), (0.05, 0.245), (0.03, 0.26)]
    head = ball(0.056, finish, 12).scaled(0.85, 1, 1.08).moved(y=0.06)
    head += ball(0.042, finish, 10).scaled(0.92, 1.25, 1).moved(0, 0.02, 0.017)
    head += ball(0.008, finish, 6).scaled(0.9, 2.1, 1.5).moved(0, 0.031, 0.058)
    neck = cylinder(0.025, 0.07, finish, 10).moved(y=0.24)
    shoulders = smooth_lathe(chest, finish, 14).scaled(1, 1, 0.5)
    return socle + shoulders + neck + head.turned(-25, 6).moved(0, 0.3, 0.005)


def sleeping_cat(fur: Finish) -> Mesh:
    ear = lathe([(0.025, 0), (0.002, 0.05)], fur, 4).moved(0.035, 0.04)
    head = (ball(0.062, fur, 8) + ear.paired()).moved(0.13, 0.08, 0.11)
    tail = tube(
        bezier([(-0.17, 0.04, 0), (-0.2, 0.03, 0.22), (0.06, 0.03, 0.18)], 4),
        0.025,
        darker(fur, 0.6),
        5,
    )
    return ball(0.2, fur, 10).scaled(1, 0.42, 0.75).moved(y=0.085) + head + tail
