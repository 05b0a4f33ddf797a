"""Places of work."""

from __future__ import annotations

from modelling.mesh import join
from modelling.solids import box

from .. import finishes as f
from ..furniture import (
    architecture,
    joinery,
    lamps,
    ornaments,
    seating,
    storage,
    tables,
    workplace,
)
from ..furniture.ornaments import mounted_print, picture, rug, vase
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
            room.hang(lamps.spot(1100, (70, 90)).moved(y=-0.16), x, depth)
    return room


def boardroom() -> Room:
    """Oak slats, a long table and hoops of light."""
    room = Room("boardroom", "office", ["office"], 4.5, 3.0, 5.0)
    room.line(f.SQUARES("#586478"), f.PLASTER("#7c9cc0"), f.PLASTER("#a8acb0"), f.SLATS("#e0ac6c"))
    architecture.skirting(room, f.IRON)
    room.hang(
        architecture.overhead(picture(f.SLATS("#d8a468"), 2.2, 3.6, f.DIFFUSER, 0.04)), 0, 2.5
    )
    room.back(workplace.screen(1.8), 0, 1.15)
    room.back(
        topped(
            storage.cabinet((2.6, 0.65, 0.42), (5, 1), workplace.WHITE_LAMINATE),
            (vase(f.GLAZE("#e07c2c"), 0.4), 1.1),
        ),
        0,
    )
    notes = [(box((0.3, 0.02, 0.22), f.LINEN), x, z) for x in (-0.38, 0.38) for z in (-0.6, 0.6)]
    room.put(
        topped(
            tables.modern_table(1.25, 2.5, f.TEAK, f.IRON),
            (ornaments.fern(f.CHINA, 0.6), 0),
            *notes,
        ),
        0,
        2.6,
    )
    chair = seating.office_chair(f.SATIN("#c87c40"))
    for depth, swivel in ((1.8, -18), (2.6, 6), (3.4, -8)):
        room.put(chair, -0.95, depth, 90 + swivel)
        room.put(chair, 0.95, depth, swivel / 2 - 80)
    room.left(picture(f.WHITEBOARD, 2.0, 1.15, f.STEEL, 0.03), 2.0, 1.7)
    room.left(architecture.door(f.OAK, rows=1), 3.9)
    room.right(picture(f.CHART, 2.2, 1.25, f.IRON, 0.03), 2.3, 1.65)
    for depth in (1.6, 2.3, 3.0):
        room.right(ornaments.wall_clock(0.13), depth, 2.58)
    for x, height in ((-1.75, 1.9), (1.75, 2.1)):
        room.put(ornaments.fig(height, f.IRON), x, 4.5)
    for depth, radius, drop in ((1.6, 0.55, 0.7), (3.4, 0.42, 0.7)):
        room.hang(lamps.halo(radius, drop, 1400), 0, depth)
    return room


def studio() -> Room:
    """A design studio in an old warehouse."""
    room = Room("studio", "office", ["office"], 6.0, 3.0, 5.0)
    yellow = f.SATIN("#f0bc28")
    room.line(f.BOARDS("#d8b484"), f.BRICK, f.PLASTER("#98a0a4"), f.PLASTER("#dcd8cc"))
    architecture.skirting(room, f.IRON)
    room.hang(workplace.duct(5.96), 0, 3.6)
    room.hang(box((5.98, 0.16, 0.14), f.SATIN("#c84830"), 0.01).moved(y=-0.16), 0, 1.0)
    for x, art in ((-2.3, f.ARCS), (-1.25, f.PEAKS), (-0.2, f.TILES)):
        room.back(mounted_print(art, 0.85, 1.1), x, 1.85)
    plans = storage.cabinet((2.6, 0.85, 0.5), (2, 5), yellow)
    room.back(
        topped(plans, (storage.book_pile(f.NEW_BOOKS, 5), -0.9), (ornaments.bust(f.CHINA), 0.9)),
        -1.3,
    )
    books = storage.books(f.NEW_BOOKS, [vase(yellow, 0.24), ornaments.fern(f.CHINA, 0.3)])
    room.back(storage.shelving((2.2, 2.5, 0.34), f.PINE, [books], pitch=0.4), 1.7)
    for x, swivel in ((-1.75, 160), (-0.15, 205)):
        bench = topped(
            tables.modern_table(1.55, 0.8, f.PINE, f.IRON),
            (workplace.monitor(0.62, f.TELEVISION if x < -1 else f.MONITOR), 0, -0.15),
            (storage.book_pile(f.NEW_BOOKS, 2), 0.55),
        )
        room.put(bench + seating.office_chair(f.MATT("#2c8490")).at(0.3, 0, 0.65, swivel), x, 2.7)
        room.hang(lamps.dome_pendant(1.05, yellow, 300), x, 2.6)
    room.right(seating.modern_sofa(1.8, f.MATT("#48946c"), [yellow, f.TICKING("#f0e8d8")]), 2.2)
    room.right(picture(f.DUNES, 1.5, 1.0, f.IRON, 0.03), 2.2, 1.85)
    room.put(rug(f.KILIM, 1.5, 2.0), 1.7, 2.2)
    room.put(seating.pouffe(f.MATT("#c84830")), 1.4, 2.0)
    room.left(picture(f.WHITEBOARD, 1.9, 1.1, f.STEEL, 0.03), 2.2, 1.75)
    room.put(ornaments.fig(2.0), 2.45, 3.8)
    for x in (-2.5, 2.5):
        room.hang(ornaments.trailing_plant(f.CHINA, 0.75), x, 0.7)
    for x, depth in ((-1.0, 1.7), (1.5, 2.6)):
        room.hang(lamps.drum_pendant(0.95, 1800, f.OPAL, 0.22), x, depth)
    return room


def lobby() -> Room:
    """Marble, walnut and brass, with a lift."""
    room = Room("lobby", "lobby", ["office"], 6.0, 3.0, 5.2)
    room.line(f.MARBLE("#d8d0c0"), f.MARBLE("#d0c0a4"), f.PLASTER("#b0a898"), f.SLATS("#c08850"))
    architecture.skirting(room, f.IRON)
    room.hang(
        architecture.overhead(picture(f.SATIN("#b08c48"), 4.4, 3.4, f.DIFFUSER, 0.05)), 0, 2.5
    )
    room.back(picture(f.MARBLE("#48907c"), 2.8, 2.4, f.DIFFUSER, 0.035), -0.9, 1.45)
    room.put(architecture.roundel(0.45, f.ROSETTE("#f0c060"), 0.01, 24), -0.9, 5.176, y=1.9)
    lift = join(joinery.fielded(0.54, 2.15, f.BRASS, 0.022).moved(x) for x in (-0.27, 0.27))
    room.back(lift + joinery.frame(1.1, 2.05, 0.1, 0.028, f.IRON).moved(y=0.105), 1.9)
    room.back(ornaments.wall_clock(0.14, f.BRASS), 1.9, 2.55)
    desk = box((2.6, 1.04, 0.7), f.SLATS("#c08850")) + joinery.slab(2.75, 0.82, 1.1, f.MARBLE, 0.07)
    flowers = ornaments.bouquet(f.IRON, ["#f4ecd8", "#e06080"], 1.3)
    room.put(
        topped(
            desk,
            (flowers, -1.0),
            (lamps.table_lamp(f.BRASS), 1.0),
            (workplace.monitor(0.45).turned(160), 0.1),
        ),
        -0.9,
        3.8,
    )
    room.left(
        seating.modern_sofa(2.0, f.MATT("#30587c"), [f.MATT("#d8a038"), f.MATT("#d8a038")]), 1.9
    )
    room.left(picture(f.TILES, 1.9, 1.2, f.BRASS, 0.03), 1.9, 1.85)
    room.put(rug(f.BLUE_RUG, 1.8, 2.2), -1.6, 1.9)
    room.put(
        topped(
            tables.pedestal_table(0.4, 0.42, f.MARBLE, f.BRASS),
            (storage.book_pile(f.NEW_BOOKS, 2), 0),
        ),
        -1.45,
        1.9,
    )
    for depth in (1.2, 3.7):
        room.right(ornaments.topiary(f.IRON, 1.7), depth)
    room.right(seating.modern_sofa(1.4, f.SATIN("#b87038")), 2.45)
    room.right(picture(f.ARCS, 1.2, 1.2, f.BRASS, 0.03), 2.45, 1.85)
    for x in (-1.2, 1.2):
        room.hang(lamps.halo(0.6, 0.65, 1400), x, 2.4)
    return room
