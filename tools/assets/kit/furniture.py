"""What stands on the pavement."""

from __future__ import annotations

from modelling.material import linear
from modelling.mesh import Mesh, join
from modelling.scene import Light
from modelling.solids import ball, box, cylinder, lathe, span, tube

from .dressing import lantern
from .greenery import bush
from .ironwork import railing
from .module import FAR, NEAR, Module, detailed
from .surfaces import BRASS, GLOSS, IRON, MATT, SHADOW, glowing
from .walls import upright

TIMBER = MATT("#7a5636")
LAMP_HEIGHT = 4.7
FENCE_LENGTH = 4.6


def _street_lamp(detail: int) -> Mesh:
    foot = [(0.19, 0), (0.19, 0.16), (0.14, 0.22), (0.13, 0.95), (0.16, 1.0), (0.085, 1.2)]
    head = [(0.048, 4.2), (0.085, 4.26), (0.04, 4.36), (0.11, LAMP_HEIGHT)]
    profile = [*foot, *head] if detail == NEAR else [(0.12, 0), (0.04, LAMP_HEIGHT)]
    mesh = lathe(profile, IRON, sides=(8, 4, 3)[detail]) + lantern(0.95, detail).moved(
        y=LAMP_HEIGHT
    )
    return mesh if detail == FAR else mesh + tube([(-0.36, 4.2, 0), (0.36, 4.2, 0)], 0.02, IRON, 4)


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


def _fence(detail: int) -> Mesh:
    half = FENCE_LENGTH / 2
    wall = span((-half, 0, -0.15), (half, 0.35, 0.15), MATT("#8b8171"))
    return wall if detail == FAR else wall + railing((-half, 0.35, 0), (half, 0.35, 0), detail)


def modules() -> list[Module]:
    mantle = Light(520, linear("#ffcf94"))
    return [
        Module(
            "street-lamp",
            ["street-lamp"],
            detailed(_street_lamp),
            lights=[((0, LAMP_HEIGHT + 0.3, 0), mantle)],
        ),
        Module("beacon", ["beacon"], detailed(_beacon, 2)),
        Module("bollard", ["bollard"], detailed(_bollard, 2)),
        Module("pillar-box", ["kerbside"], detailed(_pillar_box, 2)),
        Module("bin", ["kerbside"] * 3, detailed(_bin, 2)),
        Module("bench", ["bench"], detailed(_bench, 2), errors=[0.12]),
        Module("table", ["table"], detailed(_table, 2), errors=[0.1]),
        Module("a-board", ["a-board"], [_a_board()]),
        Module("planter", ["planter"], detailed(_planter, 2), errors=[0.1], palette="leaf"),
        Module("fence", ["fence"], detailed(_fence)),
    ]
