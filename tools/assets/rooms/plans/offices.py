"""Places of work."""

from __future__ import annotations

from .. import finishes as f
from ..furniture import (
    architecture,
    joinery,
    lamps,
    ornaments,
    seating,
    storage,
    workplace,
)
from ..furniture.ornaments import mounted_print, picture, vase
from ..room import Room, topped


def office() -> Room:
    """Open plan, with a teal end wall and panels of light."""
    room = Room("office", "office", ["office"], 6.0, 3.0, 5.4)
    orange = f.MATT("#e07c2c")
    room.line(
        f.SQUARES("#66707c"), f.PLASTER("#c4c4bc"), f.SQUARES("#c4c4c0"), f.PLASTER("#2c8490")
    )
    architecture.skirting(room, f.SATIN("#54585c"))
    architecture.band(room, 2.62, 2.7, orange)
    station = workplace.workstation(f.PINE, f.MATT("#a8b840"))
    for x, depth, yaw, swivel in (
        (-2.25, 2.5, 0, 165),
        (-0.83, 2.5, 0, 215),
        (2.58, 1.6, -90, 150),
        (2.58, 3.02, -90, 200),
    ):
        room.put(station + seating.office_chair(orange).at(-0.15, 0, 0.62, swivel), x, depth, yaw)
    files = storage.books(f.NEW_BOOKS, [vase(f.CHINA, 0.2)])
    room.back(
        storage.shelving((1.7, 2.2, 0.34), workplace.WHITE_LAMINATE, [files], base=0.75), -2.0
    )
    room.back(picture(f.WHITEBOARD, 1.7, 1.05, f.STEEL, 0.03), 0.1, 1.7)
    credenza = storage.cabinet((1.7, 0.7, 0.42), (4, 1), f.PINE)
    room.back(
        topped(
            credenza, (ornaments.fern(f.CHINA, 0.7), 0.6), (storage.book_pile(f.NEW_BOOKS), -0.5)
        ),
        0.1,
    )
    room.back(architecture.door(f.OAK, rows=1), 2.2)
    room.back(ornaments.wall_clock(), 2.2, 2.39)
    room.put(ornaments.fig(1.9, f.CHINA), 1.35, 4.85)
    room.right(workplace.water_cooler(), 4.3)
    for depth, art in ((1.3, f.ARCS), (2.5, f.PEAKS), (3.7, f.TILES)):
        room.left(mounted_print(art, 0.85, 1.05), depth, 1.85)
    room.right(joinery.fielded(2.6, 0.95, f.SLATS("#d8a868"), 0.02), 2.3, 1.45)
    room.put(ornaments.fig(1.5, f.SATIN("#2c8490")), -2.45, 0.85)
    for x in (-1.5, 1.5):
        for depth in (1.2, 2.7, 4.2):
            room.hang(lamps.light_panel(), x, depth, 90)
        for depth in (1.6, 3.8):
            room.hang(lamps.spot(950, (70, 90)).moved(y=-0.16), x, depth)
    return room
