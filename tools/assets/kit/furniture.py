"""What stands on the pavement."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np
from modelling.material import linear
from modelling.mesh import Mesh, floats, join
from modelling.scene import Light
from modelling.solids import arc, ball, box, cylinder, face, lathe, span, tube

from .dressing import lantern
from .greenery import bush
from .ironwork import railing
from .measures import HALF_STREET
from .module import FAR, NEAR, Module, Socket, detailed
from .surfaces import BRASS, GLOSS, IRON, LANTERN, MATT, SHADOW, TINTED, glowing
from .walls import upright

TIMBER = MATT("#7a5636")
LAMP_HEIGHT = 4.7
FENCE_LENGTH = 4.6


def _street_lamp(detail: int) -> Mesh:
    if detail == FAR:
        glass = lathe([(0, 0), (0.36, 0.6)], LANTERN, sides=3).moved(y=LAMP_HEIGHT)
        return lathe([(0.14, 0), (0, LAMP_HEIGHT + 0.2)], IRON, sides=3) + glass
    foot = [(0.19, 0), (0.19, 0.16), (0.14, 0.22), (0.13, 0.95), (0.16, 1.0), (0.085, 1.2)]
    head = [(0.048, 4.2), (0.085, 4.26), (0.04, 4.36), (0.11, LAMP_HEIGHT)]
    profile = [*foot, *head] if detail == NEAR else [(0.12, 0), (0.04, LAMP_HEIGHT)]
    mesh = lathe(profile, IRON, sides=(8, 4)[detail]) + lantern(0.95, detail).moved(y=LAMP_HEIGHT)
    return mesh + tube([(-0.36, 4.2, 0), (0.36, 4.2, 0)], 0.02, IRON, 4)


def _beacon(detail: int) -> Mesh:
    """The amber globe beside a zebra crossing."""
    sides, bands = (8, 3)[detail], [IRON, GLOSS("#e4e2da")]
    pole = join(cylinder(0.045, 0.4, bands[n % 2], sides).moved(y=0.4 * n) for n in range(7))
    return pole + ball(0.17, glowing("beacon", "#ff9a1c", 250, "#e89a20"), sides + 2).moved(y=2.95)


def _bollard(detail: int) -> Mesh:
    full = [(0.1, 0), (0.1, 0.2), (0.075, 0.25), (0.06, 0.75), (0.085, 0.8), (0.07, 0.9), (0, 0.96)]
    return lathe(full, IRON, sides=8) if detail == NEAR else lathe([(0.1, 0), (0, 1)], IRON, 3)


def _pillar_box(detail: int) -> Mesh:
    red, sides = GLOSS("#b01c1c"), (12, 4)[detail]
    cap = [(0.26, 0.3), (0.26, 1.3), (0.31, 1.35), (0.31, 1.42), (0.2, 1.52), (0, 1.56)]
    mesh = cylinder(0.28, 0.3, IRON, sides) + lathe(cap, red, sides)
    if detail == NEAR:
        mesh += upright(-0.11, 0.11, 1.15, 1.2, 0.262, IRON)
        mesh += upright(-0.07, 0.07, 0.85, 1.05, 0.258, GLOSS("#e4e2da"))
    return mesh


def _bin(detail: int) -> Mesh:
    mesh = box((0.5, 1.05, 0.5), IRON, bevel=0.05 if detail == NEAR else 0)
    if detail == NEAR:
        band = upright(-0.2, 0.2, 0.62, 0.66, 0.252, BRASS) + upright(
            -0.16, 0.16, 0.76, 0.92, 0.252, SHADOW
        )
        mesh += join(band.turned(90 * n) for n in range(4))
    return mesh


def _bench(detail: int) -> Mesh:
    if detail != NEAR:
        return span((-0.9, 0.38, -0.25), (0.9, 0.85, -0.1), TIMBER)
    mesh = join(span((-0.9, 0.42, z), (0.9, 0.45, z + 0.1), TIMBER) for z in (-0.17, -0.04, 0.09))
    mesh += join(span((-0.9, y, -0.25), (0.9, y + 0.1, -0.22), TIMBER) for y in (0.55, 0.69, 0.83))
    end = tube([(0.85, 0, 0.2), (0.85, 0.62, 0.2), (0.85, 0.64, -0.25)], 0.025, IRON, 4)
    return mesh + (end + tube([(0.85, 0, -0.25), (0.85, 0.92, -0.27)], 0.025, IRON, 4)).paired()


def _table(detail: int) -> Mesh:
    """A café table and two chairs."""
    mesh = cylinder(0.33, 0.03, GLOSS("#d8d4ca"), (12, 4)[detail]).moved(y=0.71)
    if detail != NEAR:
        return mesh
    mesh += lathe([(0.2, 0), (0.025, 0.05), (0.025, 0.71)], IRON, sides=6)
    hoop = [(-0.17, 0, -0.2), (-0.17, 0.75, -0.19), (0, 0.87, -0.22), (0.17, 0.75, -0.19)]
    chair = cylinder(0.2, 0.03, TIMBER, 8).moved(y=0.44) + tube(
        [*hoop, (0.17, 0, -0.2)], 0.014, IRON, 4
    )
    chair += tube([(0.16, 0, 0.17), (0.13, 0.44, 0.13)], 0.014, IRON, 4).paired()
    return mesh + chair.at(-0.55, 0, 0, yaw=75).paired()


def _a_board() -> Mesh:
    leaf = span((-0.28, 0, -0.015), (0.28, 0.95, 0.015), TIMBER)
    leaf += upright(-0.23, 0.23, 0.12, 0.9, 0.017, MATT("#25292a"))
    for n, half in enumerate((0.17, 0.12, 0.18, 0.1, 0.15)):
        leaf += upright(-half, half, 0.76 - 0.12 * n, 0.785 - 0.12 * n, 0.019, MATT("#c9c9c2"))
    leaning = leaf.turned(pitch=-14).moved(z=0.24)
    return leaning + leaning.turned(180)


def _planter(detail: int) -> Mesh:
    plants = bush((0.35, 0.3, 0.35), (22, 5)[detail], (0.6, 0.9)[detail], 8).moved(y=0.9)
    return box((0.8, 0.6, 0.8), MATT("#45474a")) + plants


def _kiosk(detail: int) -> Mesh:
    red, half = GLOSS("#b01c1c"), 0.45
    dome = [(0.68, 2.25), (0.68, 2.32), (0.5, 2.47), (0, 2.55)]
    side = upright(-0.32, 0.32, 0.35, 1.98, half + 0.003, GLOSS("#2b3236"))
    side += upright(-0.3, 0.3, 2.08, 2.18, half + 0.003, LANTERN)
    if detail == NEAR:
        bars = [((-0.32, 0.32), (0.35 + 0.204 * n, 0.375 + 0.204 * n)) for n in range(1, 8)]
        bars += [((x - 0.012, x + 0.012), (0.35, 1.98)) for x in (-0.2, 0.2)]
        side += join(upright(*xs, *ys, half + 0.01, red) for xs, ys in bars)
    shell = box((2 * half, 2.25, 2 * half), red) + lathe(dome, red, sides=4)
    return (shell + join(side.turned(90 * n) for n in range(4))).moved(0.3, 0, 0.3)


def _bicycle(detail: int) -> Mesh:
    """Locked to a hoop, along X."""
    hoop = [(-0.4, 0, 0.12), (-0.4, 0.75, 0.12), (0.4, 0.75, 0.12), (0.4, 0, 0.12)]
    mesh = tube(hoop, 0.028, IRON, sides=(5, 3)[detail])
    rim = [(x, y, 0) for x, y in arc((0.53, 0.34), 0.32, 0, 360, (14, 6)[detail])]
    mesh += tube(rim, 0.022, IRON, sides=3).paired()
    if detail != NEAR:
        return mesh
    hub, crank, seat, head = (-0.53, 0.34, 0), (-0.1, 0.3, 0), (-0.24, 0.8, 0), (0.36, 0.84, 0)
    stem = (0.32, 1.0, 0)
    tubes = [(hub, crank), (hub, seat), (crank, (-0.27, 0.92, 0)), (crank, head), (seat, head)]
    mesh += join(tube(ends, 0.018, TINTED, 4) for ends in [*tubes, ((0.53, 0.34, 0), stem)])
    mesh += tube([(0.32, 1.0, -0.26), (0.32, 1.0, 0.26)], 0.014, IRON, 4)
    return mesh + box((0.26, 0.05, 0.12), IRON).moved(-0.28, 0.92)


def _bunting() -> Mesh:
    """Pennants and bulbs strung along Z from wall to wall, with its ends level with the origin."""
    hues = [MATT(hue) for hue in ("#b82a2a", "#e8e2d2", "#24488c", "#e0ac30", "#2c7a5a")]
    bulb = ball(0.035, glowing("bulb", "#ffc880", 2500, "#d8d4c8"), sides=3)
    line = [(0, 1.3 * (t * t - 1), t * HALF_STREET) for t in np.linspace(-1, 1, 51)]
    mesh = tube(line[::5], 0.007, IRON, sides=3)
    for n, (a, b) in enumerate(pairwise(floats(line))):
        tip = (a + b) / 2 + floats((0.07 * math.sin(2.1 * n), -0.36, 0))
        pennant = face([a + (b - a) * 0.15, tip, a + (b - a) * 0.85], hues[n % len(hues)])
        mesh += (
            pennant + pennant.inside_out() + (bulb.moved(*a).moved(y=-0.04) if n % 2 else Mesh())
        )
    return mesh


def _fence(detail: int) -> Mesh:
    half = FENCE_LENGTH / 2
    wall = span((-half, 0, -0.15), (half, 0.35, 0.15), MATT("#8b8171"))
    return wall if detail == FAR else wall + railing((-half, 0.35, 0), (half, 0.35, 0), detail)


def modules() -> list[Module]:
    mantle = Light(1500, linear("#ffcf94"))
    return [
        Module(
            "street-lamp",
            ["street-lamp"],
            detailed(_street_lamp),
            lights=[((0, LAMP_HEIGHT + 0.3, 0), mantle)],
            sockets=[Socket("lamp-baskets", (0, 3.55, 0), 0.45, yaw=90)],
        ),
        Module("beacon", ["beacon"], detailed(_beacon, 2), thickness=0.2),
        Module("bollard", ["bollard"], detailed(_bollard, 2), thickness=0.12),
        Module("pillar-box", ["kerbside"], detailed(_pillar_box, 2), thickness=0.25),
        Module("bin", ["kerbside"] * 2, detailed(_bin, 2), thickness=0.2),
        Module("bench", ["bench"], detailed(_bench, 2), errors=[0.12], thickness=0.2),
        Module("table", ["table"], detailed(_table, 2), errors=[0.1], thickness=0.15),
        Module("a-board", ["a-board"], [_a_board()], thickness=0.12),
        Module(
            "planter",
            ["planter"],
            detailed(_planter, 2),
            errors=[0.1],
            palette="leaf",
            thickness=0.25,
        ),
        Module("kiosk", ["kerbside"], detailed(_kiosk, 2), errors=[0.08], thickness=0.4),
        Module(
            "bicycle",
            ["kerbside"] * 3,
            detailed(_bicycle, 2),
            errors=[0.04],
            palette="cloth",
            thickness=0.1,
        ),
        Module("bunting", ["bunting"], [_bunting()], thickness=0.3),
        Module("fence", ["fence"], detailed(_fence)),
    ]
