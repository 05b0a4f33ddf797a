"""Open ground: back greens, gardens, the square, the town's edge and the country beyond."""

from __future__ import annotations

import math
from dataclasses import replace

import numpy as np
from modelling.mesh import Floats, Mesh, Vec2, floats, join
from modelling.raster import fractal
from modelling.solids import arc, face, moulding, sheet

from .furniture import FENCE_LENGTH
from .measures import APRON, DEPTH, HALF_STREET, KERB, PITCH, PLOT, ROAD_LEVEL
from .module import Module, Socket
from .streets import KERB_PROFILE, KERBSTONE, SQUARE, markings, paved_strip, road, sides
from .surfaces import ASPHALT, FIELDS, FLAGSTONES, GRASS, SETTS
from .walls import level

BELT = 26.0
"""The depth of the trees round the town."""


def _lawn(plot: Vec2) -> Mesh:
    x, z = plot[0] / 2, plot[1] / 2
    strips = join(side.place(paved_strip(side.length)) for side in sides(plot))
    return level(-x, x, -z, z, 0.02, GRASS) + strips


def _fenced(plot: Vec2, gate: float) -> list[Socket]:
    """Railings and shrubs all round, with a gap in the middle of each side."""
    sockets = []
    for side in sides(plot):
        count = int((side.length - gate) / 2 / FENCE_LENGTH)
        xs = [
            way * (side.length / 2 - (n + 0.5) * FENCE_LENGTH)
            for n in range(count)
            for way in (-1, 1)
        ]
        row = [Socket("fence", (x, 0, 0)) for x in xs]
        row += [Socket("shrub", (x, 0, -1.9), 0.45) for x in xs]
        row += [Socket("bench", (x, 0, 0.6), 0.5) for x in xs[2:4]]
        sockets += [side.socket(socket) for socket in row]
    return sockets


def _grove(xs: Floats, zs: Floats, chance: float, seed: int) -> list[Socket]:
    random = np.random.default_rng(seed)
    places = [floats((x, z)) + random.uniform(-2, 2, 2) for x in xs for z in zs]
    return [Socket("tree", (round(x, 1), 0, round(z, 1)), chance) for x, z in places]


def _gardens() -> Module:
    x, z = PLOT[0] / 2, PLOT[1] / 2
    walks = level(-x, x, -1.5, 1.5, 0.03, FLAGSTONES) + level(-1.5, 1.5, -z, z, 0.035, FLAGSTONES)
    trees = _grove(floats((-30, -19, -8, 8, 19, 30)), floats((-13, 13)), 0.8, 1)
    lamps = [Socket("street-lamp", (across, 0, 2.1)) for across in (-14.0, 14.0)]
    return Module(
        "gardens", ["gardens"], [_lawn(PLOT) + walks], sockets=_fenced(PLOT, 2) + trees + lamps
    )


def _square() -> Module:
    """The landmark stands on the axis of the street that the square interrupts, facing -X."""
    x = SQUARE[0] / 2
    forecourt = level(-x, 12, -12, 12, 0.03, FLAGSTONES)
    trees = _grove(floats((-29, -15, 0, 15, 29)), floats((-44, -32, -19, 19, 32, 44)), 0.85, 2)
    sockets = [Socket("landmark", (12 - x, 0, 0), yaw=270), *trees, *_fenced(SQUARE, 18)]
    sockets += _grove(floats((24,)), floats((-7, 7)), 1, 3)
    return Module("square", ["square"], [_lawn(SQUARE) + forecourt], sockets=sockets)


def _court() -> Module:
    x, z = PLOT[0] / 2 - DEPTH + 0.5, PLOT[1] / 2 - DEPTH + 0.5
    trees = _grove(floats((-16, 0, 16)), floats((0,)), 0.45, 4)
    return Module(
        "court", ["court"], [level(-x, x, -z, z, 0, GRASS((0.7, 0.7, 0.7)))], sockets=trees
    )


def _plaza() -> Module:
    x, z = PLOT[0] / 2 + APRON, PLOT[1] / 2 + APRON
    return Module("plaza", ["plaza"], [level(-x, x, -z, z, 0, FLAGSTONES)])


def _edge(name: str, length: float, *, asphalt: bool) -> Module:
    """The far half of an outermost street, and trees that close every view along the others.
    The middle of the road is z = 0 and the town lies towards +Z."""
    half = length / 2 + 0.002
    carriageway = road(half, KERB, ASPHALT if asphalt else SETTS)
    if not asphalt:
        carriageway = carriageway.turned(90).box_mapped().turned(-90)
    mesh = carriageway.box_mapped() + markings(PLOT[0]) if asphalt else carriageway
    mesh += moulding(KERB_PROFILE, [(-half, KERB), (half, KERB)], KERBSTONE)
    mesh += level(-half, half, APRON, KERB - 0.2, 0, FLAGSTONES)
    mesh += level(-half, half, -BELT, APRON, 0, GRASS)
    xs = np.linspace(-half, half, round(length / 10), endpoint=False) + 2
    sockets = _grove(xs, floats((-2 - HALF_STREET,)), 0.9, 5) + _grove(
        xs + 5, floats((-25,)), 0.7, 6
    )
    sockets += [Socket("shrub", (float(x) - 3, 0, -HALF_STREET), 0.8) for x in xs]
    sockets += [Socket("shrub", (float(x) + 2, 0, -HALF_STREET - 1)) for x in xs]
    lamps = (-length / 3, 0, length / 3)
    sockets += [Socket("street-lamp", (x, 0, KERB - 0.65 - HALF_STREET)) for x in lamps]
    return Module(name, [name], [mesh.moved(z=-HALF_STREET)], sockets=sockets)


def _edge_corner() -> Module:
    """Where two edges meet. Their centre lines cross at the origin, and it fills -X and -Z."""
    radius, far = HALF_STREET - KERB, HALF_STREET + BELT

    def quadrant(reach: float) -> list[Vec2]:
        return arc((0, 0), reach, 270, 180, 6)

    mesh = level(-radius, 0, -radius, 0, ROAD_LEVEL, ASPHALT((0.85, 0.85, 0.85)))
    mesh += moulding(KERB_PROFILE, quadrant(radius)[::-1], KERBSTONE)
    outer = quadrant(HALF_STREET - APRON)
    mesh += face([(x, 0, z) for x, z in [*outer, *quadrant(radius + 0.2)[::-1]]], FLAGSTONES)
    mesh += face([(x, 0, z) for x, z in [(0, -far), (-far, -far), (-far, 0), *outer[::-1]]], GRASS)
    trees = _grove(floats((-24, -12)), floats((-24, -12)), 1, 7) + _grove(
        floats((-14,)), floats((-1,)), 1, 8
    )
    return Module("edge-corner", ["edge-corner"], [mesh], sockets=trees)


def _country() -> Module:
    """Fields and hills round a square hole from -1 to 1, which the generator stretches over the
    town. Heights have the same unit: normals would not survive a stretch far from uniform."""
    reaches, around = floats((1, 1.6, 2.2, 2.8, 3.4, 4, 5, 6, 7.5, 9, 12, 20, 150)), 384
    relief = fractal(around, 9, 9, octaves=4)
    rows = []
    for row, reach in enumerate(reaches):
        angles = np.arange(around + 1) * math.tau / around
        ring = np.stack([np.sin(angles), np.zeros_like(angles), np.cos(angles)], axis=1)
        ring /= np.abs(ring).max(axis=1, keepdims=True) if row < 2 else 0.9
        upland = float(np.interp(reach, (1.6, 2.2, 9, 12, 20), (0, 0.13, 1, 1, 0)))
        # Rows lie far apart in the noise, so that each ridge stands out against the next.
        heights = np.maximum(relief[row * 14, np.arange(around + 1) % around] + 1.3, 0) * upland
        rows.append(ring * reach + np.outer(heights, (0, 0.18, 0)))
    mesh = sheet(floats(rows[::-1]), FIELDS, crease=180)
    from_above = mesh.each(lambda part: replace(part, uvs=part.positions[:, ::2]))
    return Module("country", ["country"], [from_above])


def modules() -> list[Module]:
    edges = [
        _edge("edge-long", PITCH[0], asphalt=True),
        _edge("edge-short", PITCH[1], asphalt=False),
    ]
    return [_gardens(), _square(), _court(), _plaza(), *edges, _edge_corner(), _country()]
