"""The bays of open-plan floors, in two looks and two widths.

Their side walls show only at the ends of a floor, so nothing hangs on them. Everything repeats
every 1.5 m across, so that floors, ceilings and rows of lights run on from bay to bay.
"""

from __future__ import annotations

from dataclasses import replace

from modelling.material import Finish
from modelling.mesh import Mesh, join
from modelling.solids import box, cylinder, panel

from .. import finishes as f
from ..furniture import architecture, joinery, ornaments, seating, storage, tables, trade, workplace
from ..furniture.joinery import spread
from ..furniture.ornaments import mounted_print, picture
from ..room import Room, topped

GRID = 1.5
DEPTH = 7.5
TUBE = f.luminous("tube", "#fffaf0", 1400)
CARPET = replace(f.CARPET_TILES, name="floor-tiles", tile=(3, 3))
CEILING_TILES = replace(f.SQUARES, name="ceiling-tiles", tile=(3, 3))
CONCRETE = f.PLASTER("#b9b8b3")
WHITE = f.PLASTER("#d6d6d2")


def _bay(name: str, look: str, width: float, floor: Finish, ceiling: Finish, core: Finish) -> Room:
    room = Room(name, "open-plan", ["office", look], width, 3.0, DEPTH)
    room.line(floor, WHITE, ceiling, core)
    room.wall = core
    room.put(panel(width - 0.004, 0.1, f.IRON).moved(z=0.004), 0, DEPTH)
    return room


def _troffer(width: float, length: float) -> Mesh:
    """The frame closes the gap above the diffuser, which shines from both of its sides."""
    frame = joinery.frame(width, length, 0.03, 0.012, f.SATIN("#c7c7c5"))
    return architecture.overhead(frame + panel(width, length, TUBE).moved(z=0.007))


def _fitted(name: str, width: float) -> Room:
    """Carpet, and a tiled ceiling with recessed lights."""
    room = _bay(
        name, "fitted", width, CARPET("#74777b"), CEILING_TILES("#dcdcd9"), f.PLASTER("#aeb2b3")
    )
    fitting = _troffer(0.24, 1.18)
    for x in spread(width, round(width / GRID)):
        for depth in (1.125, 2.625, 4.125, 6.375):
            room.hang(fitting, x, depth)
    return room


def _loft(name: str, width: float) -> Room:
    """A bare slab, with a duct and rows of hanging battens."""
    room = _bay(name, "loft", width, CARPET("#8b8780"), CONCRETE, f.PLASTER("#bdb6a8"))
    room.hang(workplace.duct(width - 0.004, 0.13), 0, 5.0)
    wires = join(box((0.006, 0.3, 0.006), f.IRON).moved(0, -0.3, z) for z in (-0.7, 0.7))
    batten = box((0.09, 0.05, 1.7), f.IRON).moved(y=-0.35)
    batten += box((0.08, 0.055, 1.68), TUBE).moved(y=-0.406)
    for x in spread(width, round(width / GRID)):
        for depth in (1.4, 3.5, 6.3):
            room.hang(batten + wires, x, depth)
    return room


def _bench(room: Room, x: float, top: Finish, sides: tuple[int, ...], seed: int) -> None:
    """Desks end on to the street. Each of `sides` is -1 or 1, for a row of chairs on that side."""
    cloth = f.MATT("#4d5560")
    station = workplace.workstation(top, cloth)
    for place, depth in enumerate((1.35, 2.77, 4.19)):
        for side in sides:
            turn = (seed + 3 * place + side) * 47 % 70 - 35
            chair = seating.office_chair(cloth).at(turn / 200, 0, 0.6 + turn % 7 / 60, 180 + turn)
            room.put(station + chair, x + side * 0.395, depth, side * 90)


def _planter(length: float, finish: Finish) -> Mesh:
    ferns = [(ornaments.fern(f.CHINA, 0.8 + n % 2 / 4), x) for n, x in enumerate(spread(length, 3))]
    return topped(storage.cabinet((length, 1.05, 0.45), (4, 2), finish, 0), *ferns)


def _column(room: Room, x: float, finish: Finish) -> None:
    room.put(cylinder(0.19, room.height - 0.004, finish, 20), x, 0.62)


def _lift() -> Mesh:
    doors = join(joinery.fielded(0.5, 2.1, f.STEEL, 0.01).moved(x) for x in (-0.25, 0.25))
    return doors + joinery.frame(1.02, 2.02, 0.07, 0.025, f.IRON).moved(y=0.075)


def _meeting_room(width: float, depth: float) -> Mesh:
    """Black frames with a frosted band, and its back at z = 0."""
    posts = join(box((0.04, 2.5, 0.05), f.IRON).moved(x * width / 2) for x in (-1, -0.33, 0.33, 1))
    screen = posts + box((width * 0.66, 0.35, 0.012), f.SATIN("#cfd3d2")).moved(-width / 6, 1.0)
    walls = box((0.08, 2.5, depth), WHITE).moved(width / 2 + 0.06, 0, depth / 2).paired()
    lid = box((width + 0.2, 0.08, depth + 0.03), WHITE).moved(0, 2.501, depth / 2 + 0.015)
    light = _troffer(1.4, 0.3).moved(0, 2.501, depth / 2)
    chair = seating.office_chair(f.SATIN("#8a6a52"))
    seats = join(chair.at(x, 0, 0.42) for x in (-0.45, 0.45)) + chair.at(-1.15, 0, 1.1, 80)
    table = tables.modern_table(1.7, 0.8, f.OAK, f.IRON).moved(z=1.15)
    television = workplace.screen(1.3).moved(0, 1.25, 0.02)
    return screen.moved(z=depth) + walls + lid + light + seats + table + television


def desks() -> Room:
    room = _fitted("desks", 6.0)
    _bench(room, -1.1, workplace.WHITE_LAMINATE, (-1, 1), 0)
    _column(room, 2.3, WHITE)
    room.put(_planter(2.4, f.PINE), 1.25, 3.3, 90)
    room.put(workplace.water_cooler(), 2.2, 5.6)
    room.back(storage.cabinet((2.0, 1.85, 0.45), (5, 3), workplace.WHITE_LAMINATE, 0), -1.5)
    room.back(_lift(), 0.7)
    room.back(architecture.door(f.PINE, rows=1), 2.0)
    room.back(ornaments.wall_clock(), 0.7, 2.45)
    room.put(ornaments.fig(1.7, f.CHINA), 1.6, 1.0)
    room.person("reading", 0.9, 6.2, 160, chance=0.7)
    return room


def desks_narrow() -> Room:
    room = _fitted("desks-narrow", 4.5)
    _bench(room, 0, workplace.WHITE_LAMINATE, (-1, 1), 5)
    room.back(picture(f.WHITEBOARD, 1.8, 1.05, f.STEEL, 0.03), -0.6, 1.7)
    credenza = storage.cabinet((1.8, 0.72, 0.42), (4, 1), f.PINE)
    printer = box((0.5, 0.32, 0.38), f.SATIN("#c9c9c6"), 0.02)
    room.back(topped(credenza, (printer, 0.5), (storage.book_pile(f.NEW_BOOKS), -0.5)), -0.6)
    room.put(ornaments.fig(2.0, f.IRON), 1.1, 6.8)
    return room


def loft() -> Room:
    room = _loft("loft", 6.0)
    _bench(room, 1.1, f.PINE, (-1, 1), 2)
    _column(room, -2.3, CONCRETE)
    cushions = [f.MATT("#ae946b"), f.TICKING("#e9e5dd")]
    room.put(seating.modern_sofa(1.8, f.MATT("#4d5560"), cushions), -2.0, 2.6, 90)
    room.put(tables.pedestal_table(0.35, 0.42, f.PINE, f.IRON), -1.0, 2.6)
    room.put(ornaments.fig(2.1, f.IRON), -1.7, 4.1)
    room.back(_meeting_room(2.9, 2.0), -0.9)
    room.back(architecture.door(f.PINE, rows=1), 1.7)
    return room


def loft_narrow() -> Room:
    room = _loft("loft-narrow", 4.5)
    _bench(room, 0, f.PINE, (-1, 1), 9)
    worktop = storage.cabinet((2.0, 0.9, 0.58), (4, 1), f.SATIN("#313c4d"), 0, f.PINE)
    room.back(topped(worktop, (trade.coffee_machine(), -0.5), (ornaments.fruit_bowl(), 0.5)), 0.7)
    books = storage.books(f.NEW_BOOKS, [ornaments.fern(f.CHINA, 0.3)])
    room.back(storage.shelving((1.1, 2.1, 0.34), f.PINE, [books], pitch=0.4), -1.15)
    room.back(mounted_print(f.PEAKS, 0.7, 0.9), 0.9, 1.95)
    room.person("working", 0.3, 6.55, 180, chance=0.7)
    return room
