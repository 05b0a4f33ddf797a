"""Places of work."""

from __future__ import annotations

from modelling.mesh import join
from modelling.solids import box

from .. import finishes as f
from ..furniture import (
    architecture,
    cooking,
    joinery,
    lamps,
    ornaments,
    seating,
    storage,
    tables,
    trade,
    workplace,
)
from ..furniture.ornaments import mounted_print, picture, rug, vase
from ..room import Room, topped


def office() -> Room:
    """Desks under panels of light."""
    room = Room("office", "office", ["office"], 6.0, 3.0, 5.4)
    mesh = f.MATT("#34363a")
    room.line(f.CARPET_TILES("#6c6f73"), f.PLASTER("#cfcfcb"), f.SQUARES("#d6d6d3"))
    architecture.skirting(room, f.SATIN("#555759"))
    station = workplace.workstation(workplace.WHITE_LAMINATE, f.MATT("#8a9088"))
    for x, depth, yaw, swivel in (
        (-2.25, 2.5, 0, 165),
        (-0.83, 2.5, 0, 215),
        (2.58, 1.6, -90, 150),
        (2.58, 3.02, -90, 200),
    ):
        room.put(station + seating.office_chair(mesh).at(-0.15, 0, 0.62, swivel), x, depth, yaw)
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
    room.person("reading", 0.3, 4.3, 140, chance=0.5)
    room.right(workplace.water_cooler(), 4.3)
    for depth, art in ((1.3, f.ARCS), (2.5, f.PEAKS), (3.7, f.TILES)):
        room.left(mounted_print(art, 0.85, 1.05), depth, 1.85)
    room.right(joinery.fielded(2.6, 0.95, f.SLATS("#b89b76"), 0.02), 2.3, 1.45)
    room.put(ornaments.fig(1.5, f.SATIN("#507278")), -2.45, 0.85)
    for x in (-1.5, 1.5):
        for depth in (1.2, 2.7, 4.2):
            room.hang(lamps.light_panel(), x, depth, 90)
        for depth in (1.6, 3.8):
            room.hang(lamps.spot(520, 90).moved(y=-0.16), x, depth)
    return room


def boardroom() -> Room:
    """Oak slats, a long table and hoops of light."""
    room = Room("boardroom", "office", ["office"], 4.5, 3.0, 5.0)
    room.line(
        f.CARPET_TILES("#5c6066"), f.PLASTER("#cfcfcb"), f.SQUARES("#d6d6d3"), f.SLATS("#bfa688")
    )
    architecture.skirting(room, f.IRON)
    room.hang(
        architecture.overhead(picture(f.SLATS("#b89875"), 2.2, 3.6, f.DIFFUSER, 0.04)), 0, 2.5
    )
    room.back(workplace.screen(1.8), 0, 1.15)
    room.back(
        topped(
            storage.cabinet((2.6, 0.65, 0.42), (5, 1), workplace.WHITE_LAMINATE),
            (vase(f.GLAZE("#a8795b"), 0.4), 1.1),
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
    chair = seating.office_chair(f.SATIN("#9c785f"))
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
        room.hang(lamps.halo(radius, drop, 210), 0, depth)
    return room


def studio() -> Room:
    """A design studio in an old warehouse."""
    room = Room("studio", "office", ["office"], 6.0, 3.0, 5.0)
    yellow = f.SATIN("#c2ab75")
    room.line(f.BOARDS("#b5a48d"), f.PLASTER("#cfcfcb"), f.SQUARES("#d6d6d3"))
    architecture.skirting(room, f.IRON)
    room.hang(workplace.duct(5.96), 0, 3.6)
    room.hang(box((5.98, 0.16, 0.14), f.SATIN("#8b5145"), 0.01).moved(y=-0.16), 0, 1.0)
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
        room.put(bench + seating.office_chair(f.MATT("#507278")).at(0.3, 0, 0.65, swivel), x, 2.7)
        room.hang(lamps.dome_pendant(1.05, yellow, 430), x, 2.6)
    room.right(seating.modern_sofa(1.8, f.MATT("#5e7e6b"), [yellow, f.TICKING("#e9e5dd")]), 2.2)
    room.right(picture(f.DUNES, 1.5, 1.0, f.IRON, 0.03), 2.2, 1.85)
    room.put(rug(f.KILIM, 1.5, 2.0), 1.7, 2.2)
    room.put(seating.pouffe(f.MATT("#8b5145")), 1.4, 2.0)
    room.left(picture(f.WHITEBOARD, 1.9, 1.1, f.STEEL, 0.03), 2.2, 1.75)
    room.put(ornaments.fig(2.0), 2.45, 3.8)
    for x in (-2.5, 2.5):
        room.hang(ornaments.trailing_plant(f.CHINA, 0.75), x, 0.7)
    for x, depth in ((-1.0, 1.7), (1.5, 2.6)):
        room.hang(lamps.drum_pendant(0.95, 380, f.OPAL, 0.22), x, depth)
    return room


def cubicles() -> Room:
    """After hours: one strip of light at the back, and a late worker's lamp."""
    room = Room("cubicles", "office", ["office"], 6.0, 3.0, 5.4)
    plum, felt = f.MATT("#604555"), f.MATT("#7e848a")
    room.line(f.CARPET_TILES("#5c6066"), f.PLASTER("#cfcfcb"), f.SQUARES("#d6d6d3"))
    architecture.skirting(room, f.IRON)
    station = workplace.workstation(workplace.WHITE_LAMINATE, felt)
    for x, depth, swivel in ((-2.2, 1.7, 200), (-0.7, 1.7, 150), (0.7, 3.5, 175), (2.2, 3.5, 220)):
        room.put(station + seating.office_chair(plum).at(0.1, 0, 0.62, swivel), x, depth)
        room.put(box((0.05, 1.25, 1.1), felt, 0.015), x + 0.74, depth - 0.15)
    room.put(lamps.table_lamp(f.IRON, f.AMBER_SHADE, 360), -0.2, 1.72, y=0.74)
    for x in (-2.6, -2.1, -1.6):
        room.back(storage.cabinet((0.44, 1.35, 0.55), (1, 4), f.SATIN("#8e9195"), 0), x)
    room.put(ornaments.fern(f.CHINA, 0.7), -2.1, 5.05, y=1.35)
    room.back(architecture.door(f.SATIN("#604555"), rows=1), -0.5)
    room.back(picture(f.CHART, 1.9, 1.1, f.STEEL, 0.03), 1.5, 1.85)
    room.back(ornaments.wall_clock(), -2.1, 2.3)
    room.left(picture(f.WHITEBOARD, 1.6, 1.0, f.STEEL, 0.03), 3.4, 1.7)
    room.right(workplace.water_cooler(), 1.9)
    room.right(mounted_print(f.DUNES, 1.1, 0.8), 1.1, 1.9)
    room.put(ornaments.fig(1.7, f.IRON), 2.4, 0.9)
    for x in (-1.5, 1.5):
        room.hang(lamps.light_panel(), x, 4.3, 90)
        room.hang(lamps.spot(740, 90).moved(y=-0.16), x, 4.3)
        for depth in (1.2, 2.7):
            room.hang(box((1.2, 0.02, 0.6), f.SATIN("#b9bbbd")).moved(y=-0.02), x, depth)
    return room


def chambers() -> Room:
    """One partner's room, in walnut, lit by its own lamps."""
    room = Room("chambers", "office", ["office"], 4.5, 3.0, 4.6)
    leather = f.SATIN("#674539")
    room.line(f.CARPET_TILES("#6c6f73"), f.PLASTER("#bcbdb6"), f.SQUARES("#d6d6d3"))
    architecture.wainscot(room, 1.0, f.WALNUT)
    law = storage.books(f.OLD_BOOKS, [ornaments.bust(f.CHINA).scaled(0.55)])
    room.back(storage.shelving((2.3, 2.6, 0.34), f.WALNUT, [law], base=0.8), -0.85)
    room.back(architecture.door(f.WALNUT), 1.35)
    room.put(rug(f.RED_RUG, 2.7, 2.3), -0.2, 2.4)
    desk = topped(
        tables.desk(f.MAHOGANY, 1.7),
        (lamps.table_lamp(f.BRASS, f.GREEN_SHADE, 340), -0.6),
        (workplace.monitor(0.5).turned(150), 0.45),
        (storage.book_pile(f.OLD_BOOKS, 3), -0.1, 0.15),
    )
    room.put(desk, -0.5, 2.7)
    room.put(seating.office_chair(leather), -0.6, 3.5, 12)
    room.put(seating.modern_sofa(0.8, leather), 0.2, 1.5, 205)
    room.right(seating.modern_sofa(1.7, leather, [f.TARTAN]), 2.6)
    room.right(picture(f.SHIP, 1.4, 0.95, f.BRASS, 0.06), 2.6, 1.9)
    room.left(picture(f.FERN, 0.75, 0.95, f.BRASS, 0.06), 2.6, 1.9)
    room.left(ornaments.globe(), 1.2)
    room.put(lamps.floor_lamp(f.BRASS, candela=460), 1.8, 1.2)
    for x in (-1.3, 0, 1.3):
        room.hang(lamps.downlight(), x, 3.7)
    room.hang(lamps.spot(430, 85).moved(y=-0.16), 0, 3.7)
    room.hang(lamps.bowl_pendant(0.9, 230, f.AMBER_SHADE), -0.3, 1.9)
    return room


def canteen() -> Room:
    """A tiled kitchen corner, with stools and low pendants."""
    room = Room("canteen", "office", ["office"], 4.5, 3.0, 4.8)
    coral, navy = f.SATIN("#a56f62"), f.SATIN("#313c4d")
    room.line(f.SQUARES("#a19d95"), f.PLASTER("#cfcfcb"), f.SQUARES("#d6d6d3"), f.METRO("#d5d9d7"))
    architecture.skirting(room, f.IRON)
    room.hang(workplace.duct(4.46), 0, 3.3)
    worktop = topped(
        storage.cabinet((3.0, 0.9, 0.58), (5, 1), navy, 0, f.PINE),
        (trade.coffee_machine(), -0.9),
        (cooking.tap(f.STEEL), 0.3, -0.15),
        (ornaments.fruit_bowl(), 1.05),
    )
    room.back(worktop, -0.6)
    jars = storage.row_of([ornaments.jar(finish) for finish in (f.CHINA, coral, navy)], 0.3)
    for y in (1.65, 2.1):
        room.back(storage.shelf(2.6, f.PINE, jars), -0.6, y)
    room.back(cooking.refrigerator(coral), 1.55)
    room.back(ornaments.wall_clock(), 1.55, 2.25)
    room.put(tables.modern_table(2.2, 0.7, f.PINE, f.IRON, 1.02), -0.3, 2.2)
    for x, depth in ((-1.05, 1.55), (-0.2, 1.45), (0.45, 2.8), (-0.7, 2.85)):
        room.put(seating.stool(0.74, f.PINE, coral), x, depth)
        room.person("sitting", x, depth, 180 * (depth < 2), 0.74)
    room.person("working", -1.4, 3.98, 180)
    room.left(picture(f.CHALKBOARD, 1.3, 1.0, f.PINE, 0.04), 2.2, 1.75)
    for depth, art in ((1.5, f.POPPY), (2.6, f.ARCS)):
        room.right(mounted_print(art, 0.75, 0.95), depth, 1.8)
    room.put(ornaments.fig(1.9, f.CHINA), 1.65, 1.0)
    room.hang(ornaments.trailing_plant(f.CHINA, 0.75), -1.8, 0.8)
    for x in (-0.9, 0.3):
        room.hang(lamps.dome_pendant(0.95, coral, 540), x, 2.2)
    room.hang(lamps.drum_pendant(0.85, 680, f.OPAL, 0.2), 1.2, 2.6)
    return room


def archive() -> Room:
    """Stacks of files, end on to the street, under strip lights."""
    room = Room("archive", "office", ["office"], 6.0, 3.0, 5.0)
    grey, red = f.SATIN("#8f9498"), f.SATIN("#7f493e")
    room.line(f.SQUARES("#7b7d7a"), f.PLASTER("#cfcfcb"), f.SQUARES("#d6d6d3"))
    architecture.skirting(room, f.IRON)
    room.hang(workplace.duct(5.96), 0, 1.1)
    stock = [storage.cartons(f.PACKETS), storage.books(f.NEW_BOOKS)]
    stack = storage.shelving((2.2, 2.3, 0.36), grey, stock, pitch=0.44)
    room.left(stack, 2.9)
    room.person("reading", -0.1, 3.4, -100)
    for x, yaw in ((-1.35, -90), (-0.87, 90)):
        room.put(stack, x, 3.3, yaw)
    room.back(storage.shelving((1.8, 2.3, 0.36), grey, stock, pitch=0.44), 0.7)
    room.back(architecture.door(red, rows=1), 2.3)
    sorting = topped(
        tables.modern_table(1.7, 0.8, f.PINE, f.IRON),
        (storage.book_pile(f.NEW_BOOKS, 6), -0.55),
        (box((0.42, 0.28, 0.32), f.MATT("#9a866e"), 0.01).turned(15), 0.1),
        (storage.book_pile(f.OLD_BOOKS, 3), 0.6),
    )
    room.put(sorting + seating.office_chair(red).at(-0.3, 0, -0.7, 20), 1.3, 1.9)
    room.right(picture(f.CHART, 1.8, 1.1, f.STEEL, 0.03), 2.2, 1.75)
    room.back(ornaments.wall_clock(), 2.3, 2.45)
    room.put(ornaments.fig(1.4, f.IRON), 2.4, 0.85)
    room.right(storage.cabinet((0.9, 1.3, 0.5), (2, 4), grey, 0), 3.7)
    for x, depth, candela in ((-2.0, 2.9, 700), (0.9, 3.0, 900)):
        room.hang(lamps.light_panel(0.2, 2.2), x, depth)
        room.hang(lamps.spot(candela, 90).moved(y=-0.16), x, depth)
    room.hang(lamps.drum_pendant(0.9, 270, f.OPAL, 0.18), 1.6, 1.7)
    return room


def lobby() -> Room:
    """Marble, walnut and brass, with a lift."""
    room = Room("lobby", "lobby", ["office"], 6.0, 3.0, 5.2)
    room.line(f.MARBLE("#d1ccc2"), f.HONED_MARBLE("#c9c3b7"), f.CEILING, f.SLATS("#9f7d5d"))
    room.wall = None
    architecture.skirting(room, f.IRON)
    room.hang(
        architecture.overhead(picture(f.SATIN("#938365"), 4.4, 3.4, f.DIFFUSER, 0.05)), 0, 2.5
    )
    room.back(picture(f.MARBLE("#5f7e74"), 2.8, 2.4, f.DIFFUSER, 0.035), -0.9, 1.45)
    room.put(architecture.roundel(0.45, f.ROSETTE("#c9b38a"), 0.01, 24), -0.9, 5.176, y=1.9)
    lift = join(joinery.fielded(0.54, 2.15, f.BRASS, 0.022).moved(x) for x in (-0.27, 0.27))
    room.back(lift + joinery.frame(1.1, 2.05, 0.1, 0.028, f.IRON).moved(y=0.105), 1.9)
    room.back(ornaments.wall_clock(0.14, f.BRASS), 1.9, 2.55)
    room.person("working", -0.7, 4.45, 0, chance=4)
    room.person("reading", 1.8, 4.3, 190, chance=2)
    desk = box((2.6, 1.04, 0.7), f.SLATS("#9f7d5d")) + joinery.slab(2.75, 0.82, 1.1, f.MARBLE, 0.07)
    flowers = ornaments.bouquet(f.IRON, ["#ece8df", "#a36873"], 1.3)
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
        seating.modern_sofa(2.0, f.MATT("#3c4e5e"), [f.MATT("#ae946b"), f.MATT("#ae946b")]), 1.9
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
    room.right(seating.modern_sofa(1.4, f.SATIN("#8e6d55")), 2.45)
    room.right(picture(f.ARCS, 1.2, 1.2, f.BRASS, 0.03), 2.45, 1.85)
    for x in (-1.2, 1.2):
        room.hang(lamps.halo(0.6, 0.65, 510), x, 2.4)
    return room
