"""Roads and pavements. A block's ground reaches to the middle of the four streets round it, and
has its origin at the block's centre. Streets along X are asphalt, and those along Z are setts."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from modelling.material import Finish
from modelling.mesh import Mesh, Vec2, floats, join, rotation
from modelling.solids import arc, face, moulding, sheet

from .measures import APRON, HALF_STREET, KERB, PITCH, PLOT, ROAD_LEVEL, UNIT
from .module import FAR, NEAR, Module, Socket, detailed
from .surfaces import ASPHALT, FLAGSTONES, GLOSS, MATT, SETTS
from .walls import level

KERB_WIDTH, KERB_RADIUS = 0.22, 2.5
LANE, PARKING = HALF_STREET - 1.9, KERB + 1.05
"""From the building line to the middle of each."""
KERBSTONE = FLAGSTONES((0.92, 0.97, 1.0))
WHITE_LINE, YELLOW_LINE = MATT("#b9b8b0"), MATT("#b8963a")
CROSSING = 3.0
"""From the left end of a long side to the middle of its zebra crossing."""

SQUARE = (PLOT[0], PLOT[1] + PITCH[1])
"""The plot of two blocks and the street between them."""

APRONS = {3: ["close"], 5: ["bay", "pair", "flank"], 6: ["triple"]}


@dataclass(frozen=True)
class Side:
    """One side of a plot, with a space like a facade's: its building line is z = 0."""

    length: float
    offset: float
    yaw: float

    @property
    def is_asphalt(self) -> bool:
        return self.yaw % 180 == 0

    def place(self, mesh: Mesh) -> Mesh:
        return mesh.moved(z=self.offset).turned(self.yaw)

    def socket(self, socket: Socket) -> Socket:
        x, y, z = rotation(1, self.yaw) @ (floats(socket.at) + floats((0, 0, self.offset)))
        return replace(socket, at=(x, y, z), yaw=(socket.yaw + self.yaw) % 360)


def sides(plot: Vec2) -> Iterator[Side]:
    for quarter in range(4):
        yield Side(plot[quarter % 2], plot[1 - quarter % 2] / 2, 90 * quarter)


def rounded(plot: Vec2, margin: float, radius: float, steps: int) -> list[Vec2]:
    """The ring at `margin` round a plot, running towards +X along its side that faces +Z."""
    x, z = (length / 2 + margin - radius for length in plot)
    centres = [(x, z), (x, -z), (-x, -z), (-x, z)]
    return [p for n, c in enumerate(centres) for p in arc(c, radius, 90 - 90 * n, -90 * n, steps)]


def road(reach: float, start: float, finish: Finish) -> Mesh:
    """Half a road, grimy at the gutter and polished in the wheel tracks. It spans `reach` to
    either side, and starts at z = `start`, under the pavement if it must fill a rounded corner."""
    wear = [(start, 0.7), (KERB, 0.7), (PARKING + 0.9, 0.92), (LANE - 0.8, 1.0)]
    wear += [(LANE, 0.74), (LANE + 0.8, 1.0), (HALF_STREET + 0.002, 0.9)]
    zs, tones = floats(wear).T
    grid = [[(-reach, ROAD_LEVEL, z), (reach, ROAD_LEVEL, z)] for z in zs[::-1]]
    return sheet(floats(grid), finish).shaded(lambda p: floats(np.interp(p[:, 2], zs, tones)))


def _line(left: float, right: float, z: float, width: float, finish: Finish) -> Mesh:
    return level(left, right, z - width / 2, z + width / 2, ROAD_LEVEL + 0.008, finish)


def markings(length: float) -> Mesh:
    """For half of an asphalt road. The half opposite completes its centre line and crossings."""
    half = length / 2
    dashes = np.linspace(9 - half, half - 9, 9)
    mesh = join(_line(x - 1.8, x + 1.8, HALF_STREET - 0.03, 0.06, WHITE_LINE) for x in dashes)
    for z in (KERB + 0.55, KERB + 0.72):
        mesh += _line(half - 9, half - 5, z, 0.075, YELLOW_LINE).paired()
    for z in np.arange(KERB + 1.0, HALF_STREET, 1.11):
        mesh += _line(half - CROSSING - 1.5, half - CROSSING + 1.5, z, 0.55, WHITE_LINE).paired()
    gutter = _line(half - 9, half + 2.5, KERB + 0.2, 0.4, SETTS).paired()
    return mesh + (gutter + _line(9 - half, half - 9, KERB + 1.05, 2.1, SETTS)).box_mapped()


def _repairs(length: float, seed: int) -> Mesh:
    """Patches of newer and older asphalt, each sealed round with tar."""
    random, mesh = np.random.default_rng(seed), Mesh()
    for x in np.arange(-length / 2 - 4, length / 2 + 4, 6.5) + random.uniform(-1, 1):
        is_trench = random.uniform() < 0.35
        long = random.uniform(0.5, 0.8) if is_trench else random.uniform(1, 4.5)
        back = KERB + 2.2 + (0 if is_trench else random.uniform(0, 2.2))
        front = HALF_STREET - 0.15 if is_trench else back + random.uniform(0.6, 1.4)
        tone = float(random.choice([0.62, 0.72, 1.0]))
        patch = level(x, x + long, back, front, ROAD_LEVEL + 0.005, ASPHALT((tone, tone, tone)))
        tar = ASPHALT((0.42, 0.42, 0.42))
        mesh += patch + level(
            x - 0.04, x + long + 0.04, back - 0.04, front + 0.04, ROAD_LEVEL + 0.002, tar
        )
    return mesh


def _ironwork(length: float) -> Mesh:
    iron = GLOSS("#38342f")
    cover = [(x, ROAD_LEVEL + 0.01, z) for x, z in arc((length / 7, LANE), 0.36, 360, 30, 11)]
    gullies = (level(x, x + 0.5, KERB, KERB + 0.36, ROAD_LEVEL + 0.014, iron) for x in (-14, 11))
    return face(cover, iron) + join(gullies)


def _pavement_corner(steps: int) -> Mesh:
    """With the plot's corner at the origin, it fills the quadrant of +X and +Z."""
    inner, centre = KERB - KERB_WIDTH, KERB - KERB_RADIUS
    curve = arc((centre, centre), KERB_RADIUS - KERB_WIDTH, 90, 0, steps)
    return face([(x, 0, z) for x, z in [(0, 0), (0, inner), *curve, (inner, 0)]], FLAGSTONES)


KERB_PROFILE = [(0, ROAD_LEVEL), (0, -0.025), (-0.025, 0.002), (-KERB_WIDTH - 0.01, 0.002)]


def _ground(plot: Vec2, detail: int) -> Mesh:
    steps = (6, 3, 1)[detail]
    ring = rounded(plot, KERB, KERB_RADIUS, steps)
    mesh = moulding(KERB_PROFILE, [*ring, ring[0]], KERBSTONE)
    for side in sides(plot):
        half = side.length / 2
        if side.is_asphalt:
            outer = road(half + HALF_STREET + 0.002, KERB, ASPHALT)
        else:
            outer = road(half + KERB, KERB - KERB_RADIUS, SETTS)
        mesh += side.place(outer).box_mapped()
        local = level(-half, half, APRON, KERB - KERB_WIDTH, 0, FLAGSTONES)
        local += _pavement_corner(steps).moved(half).box_mapped()
        if detail != FAR and side.is_asphalt:
            local += markings(side.length) + _repairs(side.length, round(side.yaw))
        mesh += side.place(local + _ironwork(side.length) if detail == NEAR else local)
    return mesh


def _kerbside(side: Side) -> list[Socket]:
    half, z = side.length / 2, KERB - 0.65
    count = round(side.length / 19)
    # Lamps are set off centre, so that those on opposite sides alternate.
    lamps = [-half + (n + 0.25) * side.length / count for n in range(count)]
    sockets = [Socket("street-lamp", (x, 0, z)) for x in lamps]
    sockets += [Socket("kerbside", (x + 1.6, 0, z), 0.6, yaw=180) for x in lamps]
    sockets += [Socket("street-tree", (x + 9, 0, z - 0.2), 0.22) for x in lamps]
    bays = np.arange(12 - half, half - 11, 5.6)
    sockets += [Socket("car", (float(x), ROAD_LEVEL, PARKING), 0.5, yaw=90) for x in bays]
    sockets += [
        Socket("bollard", (x, 0, z)) for x in (-half - 2, -half - 0.5, half + 0.5, half + 2)
    ]
    if side.is_asphalt:
        sockets.append(Socket("beacon", (half - CROSSING - 1.9, 0, z)))
    return [side.socket(socket) for socket in sockets]


def _streets(name: str, plot: Vec2) -> Module:
    return Module(
        name,
        [name],
        detailed(partial(_ground, plot)),
        errors=[0.06, 0.4],
        sockets=[socket for side in sides(plot) for socket in _kerbside(side)],
        route=rounded(plot, LANE, 6.0, math.ceil(90 / 12)),
    )


def paved_strip(width: float) -> Mesh:
    """Flagstones between the building line and the pavement."""
    return level(-width / 2 - 0.002, width / 2 + 0.002, -0.5, APRON + 0.002, 0, FLAGSTONES)


def modules() -> list[Module]:
    aprons = [
        Module(
            f"apron-{units}",
            [f"tenement-{column}.apron" for column in columns],
            [
                paved_strip(units * UNIT).shaded(
                    lambda p: floats(np.interp(p[:, 2], (0, APRON), (0.75, 1)))
                )
            ],
            width=units * UNIT,
        )
        for units, columns in APRONS.items()
    ]
    return [_streets("streets", PLOT), _streets("square-streets", SQUARE), *aprons]
