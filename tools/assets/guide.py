"""The models of docs/guide.md, with the quirks of real exports: odd names, units and origins."""

from __future__ import annotations

from pathlib import Path

from modelling.gltf import write_glb
from modelling.material import Material, linear
from modelling.mesh import Mesh, Vec3, join
from modelling.scene import Node
from modelling.solids import ball, box, cylinder, face, lathe, panel, prism, span

STOREY = 3.0
PAINT = Material("Paint")
BRICK, STONE = Material("Brick", linear("#a8664c")), Material("Stone", linear("#cfc4ae"))
ROOF, DOOR = Material("Roof", linear("#4a4e58")), Material("Door", linear("#28504a"))
FRAMES = Material("Windows", linear("#ece8e0"), roughness=0.5)
PANES = Material("Material.004", linear("#30485c"), roughness=0.1)


def build(folder: Path) -> None:
    write_glb(folder / "house.glb", [Node("House", _house())])
    write_glb(folder / "study.glb", [Node("Study", _study().at(3, 0, 1, 90).scaled(100))])
    write_glb(folder / "armchair.glb", [Node("Armchair", _seat(0.9, "#c8502c"))])


def _outline(x: float, y: float, width: float, height: float) -> list[Vec3]:
    left, right = x - width / 2, x + width / 2
    return [(left, y, 0), (right, y, 0), (right, y + height, 0), (left, y + height, 0)]


def _window(width: float, height: float) -> Mesh:
    """Set into a wall at z = 0, with the middle of its sill at the origin."""
    x = width / 2
    frame = span((x - 0.06, 0, -0.12), (x + 0.01, height, 0.01), FRAMES).paired()
    frame += span((-0.025, 0, -0.12), (0.025, height, -0.06), FRAMES)
    frame += join(span((-x, y, -0.12), (x, y + 0.06, 0), FRAMES) for y in (0, height - 0.06))
    sill = span((-x - 0.1, -0.1, -0.05), (x + 0.1, 0.002, 0.1), STONE)
    lintel = span((-x - 0.15, height, -0.05), (x + 0.15, height + 0.2, 0.03), STONE)
    return frame + sill + lintel + panel(width, height, PANES).moved(z=-0.1)


def _facade(length: float, places: list[tuple[float, int]]) -> Mesh:
    """Three storeys of wall that face +Z, with a window at each x and storey."""
    holes = [_outline(x, storey * STOREY + 0.8, 2.2, 1.7) for x, storey in places]
    windows = join(_window(2.2, 1.7).moved(x, storey * STOREY + 0.8) for x, storey in places)
    return face(_outline(0, 0, length, 3 * STOREY), BRICK, holes) + windows


def _house() -> Mesh:
    """13.5 m wide and 10 m deep, in metres."""
    bays = [(x, storey) for x in (-4.4, 0.0, 4.4) for storey in range(3)]
    front = _facade(13.5, [bay for bay in bays if bay != (0, 0)])
    front += box((1.6, 2.6, 0.1), STONE) + box((1.1, 2.3, 0.16), DOOR)
    walls = front.moved(z=5) + _facade(13.5, bays).at(0, 0, -5, 180)
    walls += _facade(10, []).at(6.75, 0, 0, 90).paired()
    roof = prism([(-5.3, 0), (5.3, 0), (0, 2.8)], 14, ROOF).at(-7, 3 * STOREY + 0.2, 0, 90)
    return walls + box((13.9, 0.2, 10.4), STONE).moved(y=3 * STOREY) + roof


def _seat(width: float, colour: str) -> Mesh:
    cloth, x = PAINT(colour), width / 2
    arms = box((0.16, 0.5, 0.8), cloth, 0.05, 2).moved(x - 0.08, 0.12).paired()
    back = box((width - 0.1, 0.8, 0.2), cloth, 0.06, 2).moved(0, 0.14, -0.32)
    cushion = box((width - 0.3, 0.3, 0.7), cloth, 0.05, 2).moved(0, 0.15, 0.06)
    feet = join(cylinder(0.03, 0.14, PAINT("#40281a")).moved(x - 0.08, 0, z) for z in (-0.3, 0.3))
    return arms + back + cushion + feet.paired()


def _bookcase() -> Mesh:
    oak, spines = PAINT("#a87444"), ["#8a2c22", "#e8e0cc", "#2c7c94", "#e8bc38", "#2a3450"]
    case = box((0.04, 2.1, 0.3), oak).moved(0.72).paired()
    for shelf in range(6):
        case += box((1.4, 0.04, 0.3), oak).moved(y=0.06 + 0.4 * shelf)
    for shelf, place in ((s, p) for s in range(5) for p in range(16) if (p + 5 * s) % 13 < 10):
        book = box(
            (0.07, 0.22 + 0.03 * (place % 4), 0.2),
            PAINT(spines[(place**2 + place // 2 + shelf) % 5]),
        )
        case += book.moved(0.085 * place - 0.64, 0.1 + 0.4 * shelf)
    return case


def _desk() -> Mesh:
    oak = PAINT("#a87444")
    legs = join(box((0.05, 0.72, 0.05), oak).moved(0.62, 0, z) for z in (-0.28, 0.28)).paired()
    globe = ball(0.16, PAINT("#3c84b4"), 16).moved(y=0.3) + lathe([(0.1, 0), (0.01, 0.16)], oak)
    return legs + box((1.4, 0.04, 0.7), oak).moved(y=0.72) + globe.moved(0.4, 0.76)


def _study() -> Mesh:
    """Closed by thick walls, with a window in the one that faces +Z, and no lamp."""
    wall, x, height, depth = Material("Wall", linear("#6c9a94")), 2.1, 2.8, 4.0
    low, high = (-x - 0.2, -depth - 0.2), (x + 0.2, 0.2)
    room = span((low[0], -0.2, low[1]), (high[0], 0, high[1]), Material("Floor", linear("#b08858")))
    room += span((low[0], height, low[1]), (high[0], height + 0.2, high[1]), PAINT("#d8d4c8"))
    room += span((x, 0, low[1]), (high[0], height, high[1]), wall).paired()
    room += span((-x, 0, low[1]), (x, height, -depth), wall)
    room += span((1, 0, 0), (x, height, high[1]), wall).paired()
    room += span((-1, 0, 0), (1, 0.9, high[1]), wall) + span(
        (-1, 2.4, 0), (1, height, high[1]), wall
    )
    canvas = box((1.1, 0.8, 0.04), PAINT("#40281a")) + box(
        (0.98, 0.68, 0.05), PAINT("#f0dcb0")
    ).moved(y=0.06)
    canvas += cylinder(0.2, 0.03, PAINT("#d8482a"), 24).turned(pitch=90).moved(0.15, 0.42)
    room += canvas.moved(0.85, 1.35, 0.03 - depth) + _bookcase().moved(-1.15, 0, 0.16 - depth)
    room += _seat(1.9, "#d09a34").moved(0.85, 0, 0.5 - depth) + _desk().at(-1.65, 0, -1.7, 90)
    return room + box((2.2, 0.01, 1.6), PAINT("#962a24")).moved(0.4, 0, -2.0)
