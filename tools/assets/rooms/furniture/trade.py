"""Goods and shop fittings."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from modelling.material import Finish
from modelling.mesh import Mesh, join
from modelling.solids import ball, box, cylinder, lathe, loft, prism, tube

from ..finishes import (
    BRASS,
    CHINA,
    GLAZE,
    IRON,
    LINEN,
    MATT,
    OAK,
    PINE,
    SATIN,
    STEEL,
    WALNUT,
    darker,
)
from .joinery import spread
from .ornaments import bottle, jar

BOTTLES = [bottle(c) for c in ("#374e38", "#8c6b4c", "#472425", "#c3cbc7", "#ad9469", "#3a4f69")]
JARS = [jar(GLAZE(c), height=0.22) for c in ("#884c41", "#b29468", "#64754f", "#50303c", "#d8d1be")]
LOAF = ball(0.12, MATT("#a08366"), 8).scaled(1.15, 0.65, 0.8).moved(y=0.07)


def crate(colour: str) -> Mesh:
    """Fruit in a tray that is tipped towards the customer."""
    fruit = join(
        ball(0.058, darker(SATIN(colour), 0.8 + 0.1 * ((i + j * 2) % 3)), 5).moved(x, 0.13, z)
        for i, x in enumerate(spread(0.44, 4))
        for j, z in enumerate(spread(0.33, 3))
    )
    return (box((0.5, 0.12, 0.38), PINE) + fruit).turned(pitch=22).moved(y=0.06)


def produce_stand(colours: Sequence[str], finish: Finish) -> Mesh:
    """Two tiers of crates."""
    count = len(colours) // 2
    width = count * 0.52
    steps = [(-0.4, 0), (0.38, 0), (0.38, 0.56), (0, 0.7), (0, 0.84), (-0.4, 0.98)]
    stand = prism(steps, width, finish).moved(z=-width / 2).turned(-90)
    places = [(x, y, z) for y, z in ((0.56, 0.19), (0.84, -0.2)) for x in spread(width, count)]
    return stand + join(
        crate(colour).moved(*place) for colour, place in zip(colours, places, strict=True)
    )


def till() -> Mesh:
    side = [(-0.17, 0), (0.17, 0), (0.17, 0.1), (0, 0.27), (0, 0.38), (-0.17, 0.38)]
    return prism(side, 0.36, BRASS).moved(z=-0.18).turned(90)


def cheeses() -> Mesh:
    wheels = ((0.17, "#b29c74"), (0.14, "#7d443a"), (0.1, "#d4cbaa"))
    return join(
        lathe([(r - 0.02, 0), (r, 0.03), (r, 0.08), (r - 0.02, 0.11)], SATIN(c), 10).moved(
            y=n * 0.108
        )
        for n, (r, c) in enumerate(wheels)
    )


def ham(drop: float) -> Mesh:
    joint = [(0.03, 0), (0.1, 0.06), (0.11, 0.17), (0.03, 0.4), (0.012, 0.43), (0.012, drop)]
    return lathe(joint, SATIN("#734d41"), 7, 70).moved(y=-drop)


def cake(icing: str, trim: str, tiers: int = 1) -> Mesh:
    """On a stand."""
    whole = lathe(
        [(0.09, 0), (0.025, 0.03), (0.025, 0.1), (0.11 + tiers * 0.055, 0.125)], CHINA, 10
    )
    for tier in range(tiers):
        radius, y = 0.085 + (tiers - tier) * 0.055, 0.123 + tier * 0.128
        whole += lathe([(radius, 0), (radius, 0.11), (radius - 0.02, 0.13)], MATT(icing), 12).moved(
            y=y
        )
        whole += cylinder(radius + 0.006, 0.035, MATT(trim), 12).moved(y=y + 0.03)
    berry = ball(0.025, GLAZE("#7d3a39"), 5).moved(0.085, 0.135 + tiers * 0.128)
    return whole + join(berry.turned(72 * n) for n in range(5))


def coffee_machine() -> Mesh:
    body = box((0.7, 0.42, 0.3), SATIN("#7a3d36"), 0.04).moved(z=-0.08) + box(
        (0.68, 0.16, 0.2), STEEL, 0.03
    ).moved(0, 0.25, 0.1)
    cups = join(cylinder(0.04, 0.07, CHINA, 6).moved(x, 0.417, -0.03) for x in spread(0.6, 5))
    return body + cups + box((0.66, 0.05, 0.2), STEEL).moved(0, 0.001, 0.12)


def beer_pump(colour: str) -> Mesh:
    handle = lathe([(0.016, 0.14), (0.028, 0.33), (0.016, 0.4)], IRON, 6)
    badge = box((0.08, 0.09, 0.03), SATIN(colour)).moved(0, 0.16, 0.025)
    return lathe([(0.05, 0), (0.03, 0.05), (0.024, 0.15)], BRASS, 6) + handle + badge


def pint() -> Mesh:
    return lathe([(0.032, 0), (0.042, 0.13)], GLAZE("#8b6749"), 6) + cylinder(
        0.042, 0.027, LINEN, 6
    ).moved(y=0.128)


def barrel() -> Mesh:
    staves = lathe(
        [(0.25, 0), (0.31, 0.25), (0.325, 0.47), (0.31, 0.7), (0.25, 0.95)], OAK, 12
    ).box_mapped()
    return staves + join(
        cylinder(r, 0.045, IRON, 12).moved(y=y)
        for r, y in ((0.285, 0.07), (0.325, 0.26), (0.325, 0.64), (0.285, 0.84))
    )


def place_setting() -> Mesh:
    glass = lathe(
        [(0.03, 0), (0.01, 0.02), (0.01, 0.07), (0.038, 0.11), (0.03, 0.17)], GLAZE("#775355"), 5
    )
    return lathe([(0.08, 0), (0.125, 0.025)], CHINA, 8) + glass.moved(0.15, 0, -0.1)


def mannequin(dress: Finish, sash: Finish, hem: float = 0.5, flare: float = 0.36) -> Mesh:
    """A figure in a pleated dress and a hat, with a hand on her hip."""
    skin = SATIN("#ddd9d1")
    angles = np.arange(24) * math.tau / 24
    levels = [
        (hem, flare, 0.1),
        ((hem + 1) / 2, flare * 0.55 + 0.08, 0.06),
        (0.99, 0.165, 0.01),
        (1.1, 0.11, 0),
        (1.29, 0.165, 0),
        (1.41, 0.175, 0),
        (1.46, 0.06, 0),
    ]
    rings = [
        np.c_[np.sin(angles), np.zeros(24), np.cos(angles) * (0.85 if y < 1.3 else 0.5)]
        * (radius * (1 + pleat * np.cos(angles * 8)))[:, None]
        + (0, y, 0)
        for y, radius, pleat in levels
    ]
    body = loft(rings, dress, crease=75) + cylinder(0.125, 0.06, sash).scaled(1, 1, 0.87).moved(
        y=1.07
    )
    body += cylinder(0.038, 0.12, skin, 6).moved(y=1.44) + ball(0.085, skin).scaled(
        0.9, 1.25, 1
    ).moved(y=1.63)
    body += lathe([(0.22, 0), (0.095, 0.03), (0.08, 0.11)], sash, 12).turned(roll=10).moved(y=1.67)
    body += tube(
        [(0.16, 1.39, 0), (0.33, 1.19, -0.04), (0.14, 1.04, 0.03)], (0.042, 0.035, 0.024), skin
    )
    body += tube(
        [(-0.17, 1.4, 0), (-0.23, 1.14, 0), (-0.28, 0.9, 0.1)], (0.042, 0.034, 0.022), skin
    )
    leg = lathe(
        [(0.04, 0.02), (0.027, 0.1), (0.055, 0.36), (0.05, hem + 0.05 if hem > 0.35 else 0.4)],
        skin,
        6,
        70,
    )
    return body + leg.moved(0.07).paired() + cylinder(0.2, 0.025, WALNUT)


def hat_boxes(colours: Sequence[str]) -> Mesh:
    def one(radius: float, colour: str) -> Mesh:
        return cylinder(radius, 0.19, MATT(colour)) + cylinder(radius + 0.008, 0.05, LINEN).moved(
            y=0.152
        )

    return join(one(0.22 - n * 0.04, colour).moved(y=n * 0.2) for n, colour in enumerate(colours))


def handbag(finish: Finish) -> Mesh:
    handle = tube(
        [(-0.08, 0.18, 0), (-0.06, 0.3, 0), (0.06, 0.3, 0), (0.08, 0.18, 0)], 0.014, BRASS, 4
    )
    return box((0.3, 0.2, 0.12), finish, 0.035) + handle
