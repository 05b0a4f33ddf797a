"""Mouldings, panelling, doors and fireplaces. What lies on a wall stands out 3 cm at most."""

from __future__ import annotations

from modelling.material import Finish
from modelling.mesh import Mesh, Vec2, join
from modelling.solids import arc, box, cylinder, lathe, moulding, panel, prism, span

from ..finishes import BRASS, FIRE, FRIEZE, IRON, ROSETTE, SATIN, SOOT, darker
from ..room import CLEARANCE, Room
from .joinery import fielded, frame, knob, spread

SKIRTING: list[Vec2] = [(0, 0.002), (0.019, 0.002), (0.019, 0.15), (0.008, 0.19), (0, 0.19)]
RAIL: list[Vec2] = [(0, -0.03), (0.012, -0.025), (0.019, 0.01), (0.012, 0.03), (0, 0.03)]
WALL_CORNICE: list[Vec2] = [
    (0, -0.1),
    (0.014, -0.095),
    (0.027, -0.06),
    (0.027, -0.004),
    (0, -0.004),
]
CEILING_CORNICE: list[Vec2] = [
    (0.03, -0.027),
    (0.1, -0.027),
    (0.13, -0.012),
    (0.17, -0.012),
    (0.19, -0.004),
    (0.03, -0.004),
]
FRIEZE_FOOT = 0.3
"""Metres below the ceiling."""
BREAST_DEPTH = 0.3


def band(room: Room, low: float, high: float, finish: Finish, out: float = 0.004) -> None:
    room.around(lambda length: panel(length, high - low, finish).moved(z=out), low)


def skirting(room: Room, finish: Finish) -> None:
    room.run(SKIRTING, finish)


def cornice(room: Room, colour: str) -> None:
    """A moulded cornice over a frieze of swags."""
    band(room, room.height - FRIEZE_FOOT, room.height - 0.1, FRIEZE(colour))
    room.run(RAIL, SATIN(colour), room.height - FRIEZE_FOOT - 0.02)
    room.run(WALL_CORNICE, SATIN(colour), room.height)
    room.run(CEILING_CORNICE, SATIN(colour), room.height)


def dado(room: Room, height: float, finish: Finish, rail: Finish) -> None:
    band(room, 0, height, finish)
    room.run(RAIL, rail, height)


def wall_panels(room: Room, low: float, high: float, finish: Finish, bay: float = 0.6) -> None:
    def row(length: float) -> Mesh:
        count = round(length / bay)
        one = fielded(length / count - 0.12, high - low, finish, 0.007)
        return join(one.moved(x, 0, 0.007) for x in spread(length, count))

    room.around(row, low)


def wainscot(room: Room, height: float, finish: Finish) -> None:
    dado(room, height, finish, finish)
    wall_panels(room, 0.27, height - 0.11, finish)
    skirting(room, finish)


def overhead(piece: Mesh) -> Mesh:
    """Turns something made for a wall to face down from the ceiling, centred on the origin."""
    low, high = piece.bounds
    return piece.moved(y=-(low[1] + high[1]) / 2).turned(pitch=90)


def roundel(radius: float, finish: Finish, relief: float = 0.02, sides: int = 16) -> Mesh:
    """A disc on z = 0, centred on the origin, that shows one whole picture."""
    return cylinder(radius, relief, finish, sides).turned(pitch=90).fitted()


def plasterwork(room: Room, colour: str, depth: float, radius: float = 0.45) -> None:
    """A rose within a ring, `depth` from the front, and a moulded border with corner roses."""
    width, length = room.width - 0.9, room.depth - 0.9
    room.hang(overhead(frame(width, length, 0.06, 0.024, SATIN(colour))), 0, room.depth / 2)
    room.hang(overhead(roundel(radius, ROSETTE(colour), sides=24)), 0, depth)
    r = radius * 1.65
    ring = [(r, 0), (r + 0.03, -0.024), (r + 0.06, 0), (r, 0)]
    room.hang(lathe(ring, SATIN(colour), 32, crease=30), 0, depth)
    corner = overhead(roundel(0.17, ROSETTE(colour), sides=12)).moved(width / 2 - 0.25).paired()
    for end in (0.7, room.depth - 0.7):
        room.hang(corner, 0, end)


def coffers(room: Room, ribs: Finish, across: int, deep: int) -> None:
    width, length = (room.width - 0.3) / across, (room.depth - 0.3) / deep
    cell = overhead(frame(width - 0.2, length - 0.2, 0.098, 0.027, ribs))
    for x in spread(room.width - 0.3, across):
        for z in spread(room.depth - 0.3, deep):
            room.hang(cell, x, room.depth / 2 + z)


def beams(room: Room, finish: Finish, depths: list[float], drop: float = 0.15) -> None:
    """Beams from wall to wall, under joists that run back from the front."""
    for depth in depths:
        room.hang(box((room.width - 0.01, drop, 0.17), finish, 0.02).moved(y=-drop), 0, depth)
    joist = box((room.depth - 0.01, 0.026, 0.09), finish).moved(y=-0.027)
    for x in spread(room.width, round(room.width / 0.45)):
        room.hang(joist, x, room.depth / 2, 90)


def door(finish: Finish, width: float = 0.82, height: float = 2.05, rows: int = 2) -> Mesh:
    x = width / 2
    leaf = box((width, height, 0.022), darker(finish, 0.85)).moved(z=0.011)
    outer = x + 0.1
    outline = [(x, 0), (outer, 0), (outer, height + 0.1), (-outer, height + 0.1), (-outer, 0)]
    architrave = prism([*outline, (-x, 0), (-x, height), (x, height)], 0.028, finish)
    levels = [(0.2, 0.6), (0.98, height - 1.12)] if rows == 2 else [(0.2, height - 0.34)]
    panels = join(
        fielded(x - 0.15, tall, finish, 0.005).moved(x / 2 - 0.02, y, 0.023) for y, tall in levels
    )
    return leaf + architrave + panels.paired() + knob(BRASS, 0.03).moved(x - 0.06, 0.95, 0.021)


def chimney_breast(room: Room, width: float, finish: Finish, colour: str) -> None:
    """In the middle of the back wall, with the room's cornice carried round it."""
    x, top = width / 2, room.height - 0.004
    path = [(-x, 0.01), (-x, BREAST_DEPTH), (x, BREAST_DEPTH), (x, 0.01)]
    breast = span((-x, 0, 0), (x, top, BREAST_DEPTH), finish)
    sunk = [
        (-0.005, -FRIEZE_FOOT - 0.05),
        (0.016, -FRIEZE_FOOT - 0.03),
        (0.016, -FRIEZE_FOOT),
        (-0.005, -FRIEZE_FOOT),
    ]
    cove = [
        (-0.005, -0.1),
        (0.025, -0.09),
        (0.05, -0.04),
        (0.1, -0.022),
        (0.15, 0.0015),
        (-0.005, 0.0015),
    ]
    trim = moulding(sunk, path, SATIN(colour)) + moulding(cove, path, SATIN(colour))
    frieze = moulding([(-0.005, 0), (0.004, 0), (0.004, 0.2), (-0.005, 0.2)], path, FRIEZE(colour))
    trim += frieze.box_mapped().moved(y=-FRIEZE_FOOT)
    room.put(breast + trim.moved(y=top), 0, room.depth - CLEARANCE)


def fireplace(surround: Finish, cheeks: Finish) -> Mesh:
    """A lit grate under a mantelshelf, with its back on z = 0."""
    jamb = span((0.46, 0, 0), (0.66, 0.96, 0.13), surround, 0.012)
    jamb += span((0.44, 0, 0), (0.68, 0.16, 0.15), surround, 0.012)
    jamb += span((0.48, 0.9, 0), (0.64, 1.15, 0.18), surround, 0.03)
    jamb += span((0.29, 0, 0), (0.465, 0.96, 0.05), cheeks)
    lintel = span((-0.65, 0.95, 0), (0.65, 1.16, 0.12), surround, 0.01)
    lintel += fielded(0.4, 0.14, surround).moved(0, 0.98, 0.12)
    shelf = span((-0.76, 1.15, 0), (0.76, 1.21, 0.23), surround, 0.015)
    arch = [
        (-0.3, 0.96),
        (-0.3, 0),
        (-0.25, 0),
        *arc((0, 0.55), 0.25, 180, 0),
        (0.25, 0),
        (0.3, 0),
        (0.3, 0.96),
    ]
    grate = prism(arch, 0.06, IRON) + span((-0.26, 0, 0), (0.26, 0.85, 0.02), SOOT)
    grate += flames(0.5, 0.5).moved(0, 0.16, 0.035) + span(
        (-0.28, 0, 0.03), (0.28, 0.17, 0.15), IRON, 0.03
    )
    hearth = span((-0.75, 0, 0), (0.75, 0.026, 0.5), SATIN("#393837"))
    return jamb.paired() + lintel + shelf + grate + hearth


def flames(width: float, height: float) -> Mesh:
    return box((width, height, 0.02), FIRE).fitted()
