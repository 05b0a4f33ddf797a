"""The day rooms of a town house."""

from __future__ import annotations

import math

from modelling.scene import Turning

from .. import finishes as f
from ..furniture import (
    architecture,
    cooking,
    heirlooms,
    joinery,
    lamps,
    ornaments,
    seating,
    storage,
    tables,
    trade,
    workplace,
)
from ..furniture.joinery import spread
from ..furniture.ornaments import mounted_print, picture, rug, vase
from ..room import Room, topped
from ..textures import papers


def living() -> Room:
    """A Georgian drawing room in grey-green and old gold."""
    room = Room("living", "living", ["town"], 5.4, 3.0, 4.4)
    paper = f.PLASTER("#a9ada0")
    gold, crimson = f.MATT("#a78f67"), f.MATT("#723f3a")
    room.line(f.PARQUET("#937455"), paper, f.CEILING)
    architecture.wainscot(room, 0.9, f.IVORY)
    architecture.cornice(room, "#dfdbd2")
    architecture.plasterwork(room, "#dfdbd2", 2.0)
    architecture.chimney_breast(room, 1.7, paper, "#dfdbd2")
    mantel = topped(
        architecture.fireplace(f.MARBLE, f.ENCAUSTIC),
        (ornaments.mantel_clock(), 0, 0.13),
        (ornaments.candlestick().moved(0.36).paired(), 0, 0.13),
        (vase(f.GLAZE("#445776"), 0.3).moved(0.62).paired(), 0, 0.13),
    )
    room.put(mantel, 0, 4.1)
    room.put(picture(f.SUNSET, 1.15, 0.85, border=0.1), 0, 4.095, y=2.0)
    books = storage.books(f.OLD_BOOKS, [vase(f.CHINA, 0.22), ornaments.plate()])
    for x, width in ((-1.62, 1.3), (1.62, 1.31)):
        room.back(
            storage.shelving(
                (width, 2.5, 0.3), f.IVORY, [books], base=0.85, lining=f.MATT("#83594c")
            ),
            x,
        )
    room.put(rug(f.RED_RUG, 3.2, 2.5), 0, 2.2)
    room.person("reading", 0.9, 0.75, 195, chance=0.6)
    room.left(seating.sofa(2.0, gold, [crimson, f.CHINTZ, f.MATT("#42585a")]), 2.25)
    room.left(picture(f.LOCH, 1.3, 0.85, border=0.09), 2.25, 1.9)
    room.put(lamps.floor_lamp(f.BRASS, candela=560), -2.3, 3.6)
    room.put(
        topped(tables.pedestal_table(0.28, 0.62, f.MAHOGANY), (ornaments.fern(f.BRASS, 0.9), 0)),
        -2.25,
        0.85,
    )
    room.put(seating.wing_chair(crimson, gold), 1.35, 3.2, -40)
    low_table = tables.table(1.1, 0.6, f.MAHOGANY, height=0.42)
    flowers = ornaments.bouquet(f.CHINA, ["#e3dcd0", "#b88a8c"])
    room.put(
        topped(low_table, (flowers, 0.25), (storage.book_pile(f.NEW_BOOKS, 2), -0.25)),
        -0.5,
        2.3,
        20,
    )
    commode = storage.cabinet((1.2, 0.86, 0.46), (2, 3), f.MAHOGANY, 0.14)
    lamp = lamps.table_lamp(f.GLAZE("#8e574c"), candela=420)
    room.right(topped(commode, (lamp, -0.35, 0.05), (ornaments.bust(f.CHINA), 0.35)), 2.7)
    room.right(picture(f.SHIP, 0.95, 0.7), 2.7, 2.0)
    room.right(architecture.door(f.IVORY), 1.15)
    room.hang(lamps.chandelier(0.98, 110), 0, 2.0)
    return room


def lounge() -> Room:
    """Teak against one slate wall, with the television on and a fan turning."""
    room = Room("lounge", "living", ["town"], 4.2, 3.0, 4.0)
    teal, mustard = f.MATT("#4f6f73"), f.MATT("#b69e71")
    room.line(f.BOARDS("#9f7d5d"), f.WHITEWASH, f.CEILING, f.PLASTER("#6f7c80"))
    architecture.skirting(room, f.TEAK)
    room.run(architecture.RAIL, f.TEAK, 2.6)
    sideboard = storage.cabinet((2.0, 0.68, 0.44), (4, 1), f.TEAK, 0.2)
    room.back(
        topped(
            sideboard,
            (workplace.monitor(1.15, f.TELEVISION), -0.15),
            (vase(f.GLAZE("#4f6f73"), 0.42), 0.78),
        ),
        0.1,
    )
    books = storage.books(f.NEW_BOOKS, [vase(f.CHINA, 0.2), ornaments.fern(f.CHINA, 0.3)])
    room.back(storage.shelf(1.9, f.TEAK, books), 0.1, 1.95)
    room.put(lamps.floor_lamp(f.TEAK, f.AMBER_SHADE, 700), -1.65, 3.55)
    room.put(ornaments.fig(2.1, f.CHINA), 1.6, 3.5)
    room.left(
        seating.modern_sofa(2.0, teal, [mustard, f.TICKING("#e9e5dd"), f.MATT("#8d5646")]), 2.0
    )
    for depth, y, art, width, height in (
        (1.3, 1.85, f.ARCS, 0.8, 1.0),
        (2.2, 2.05, f.DUNES, 0.7, 0.55),
        (2.2, 1.45, f.FERN, 0.4, 0.45),
        (2.95, 1.9, f.PEAKS, 0.5, 0.7),
    ):
        room.left(mounted_print(art, width, height), depth, y)
    room.put(rug(f.KILIM, 2.3, 2.2), 0, 2.0)
    room.put(
        topped(tables.modern_table(0.6, 1.1, f.TEAK, f.TEAK, 0.42), (ornaments.fruit_bowl(), 0)),
        -0.4,
        2.0,
    )
    room.put(seating.modern_sofa(0.85, mustard, [teal]), 1.3, 2.4, -55)
    room.right(
        topped(
            storage.cabinet((0.9, 0.8, 0.42), (1, 3), f.TEAK, 0.2),
            (lamps.table_lamp(f.GLAZE("#4f6f73"), candela=490), 0, 0.05),
        ),
        1.1,
    )
    room.right(picture(f.TILES, 1.1, 1.1, f.TEAK, 0.04), 2.4, 1.8)
    room.turn("fan", lamps.fan_blades(f.WALNUT), (0, 2.7, -2.0), Turning((0, 1, 0), 2.5))
    room.hang(lamps.globe_pendant(0.5, 0.14, 160), 0, 2.0)
    room.hang(lamps.drum_pendant(0.95, 130, f.AMBER_SHADE, 0.12, 1.8), -1.1, 0.9)
    return room


def parlour() -> Room:
    """Victorian clutter under willow paper: a piano, and a clock whose pendulum swings."""
    room = Room("parlour", "living", ["town"], 3.2, 3.0, 3.8)
    paper = f.pattern(
        "vines-sage",
        lambda: papers.vines("#c4bfae", ("#a3a690", "#b0b19b", "#989e8a"), ("#b5a08f", "#c9baa8")),
        0.5,
    )
    plum = f.MATT("#6c4550")
    room.line(f.BOARDS("#76593f"), paper, f.CEILING)
    architecture.wainscot(room, 0.85, f.SATIN("#56675a"))
    architecture.cornice(room, "#d3cebf")
    architecture.plasterwork(room, "#dcd7c9", 1.8, 0.34)
    lamp = lamps.table_lamp(f.BRASS, f.ROSE_SHADE, 200)
    room.back(
        topped(
            heirlooms.piano(f.MAHOGANY),
            (lamp, -0.48, 0.06),
            (ornaments.bust(f.CHINA), 0.5),
            (ornaments.candlestick(), 0.2),
        ),
        -0.55,
    )
    room.back(picture(f.SHIP, 0.85, 0.6), -0.3, 2.12)
    room.put(seating.stool(0.5, f.MAHOGANY, plum), -0.55, 2.85)
    room.person("typing", -0.55, 2.8, 180, 0.49)
    room.put(heirlooms.longcase_clock(f.WALNUT), 0.85, 3.6)
    x, y, z = heirlooms.PENDULUM_PIVOT
    swing = [5 * math.sin(key * math.tau / 16) for key in range(17)]
    room.turn(
        "pendulum", heirlooms.pendulum(), (x + 0.85, y, z - 3.6), Turning((0, 0, 1), 2, swing)
    )
    room.put(rug(f.RED_RUG, 2.0, 2.2), 0, 1.7)
    room.put(seating.wing_chair(plum, f.CHINTZ), 0.95, 1.9, -45)
    room.put(lamps.floor_lamp(f.MAHOGANY, f.AMBER_SHADE, 320), 1.28, 2.75)
    cloth = joinery.draped(0.62, 0.62, 0.7, 0.02, f.MATT("#7e4e46"), 2)
    room.put(topped(cloth, (ornaments.fern(f.GLAZE("#445776"), 1.05), 0)), -1.1, 1.1)
    room.left(storage.shelving((1.0, 1.35, 0.28), f.MAHOGANY, [storage.books(f.OLD_BOOKS)]), 2.2)
    room.left(picture(f.POPPY, 0.6, 0.75), 2.2, 2.0)
    room.left(picture(f.ROSES, 0.45, 0.55), 1.1, 1.95)
    room.right(ornaments.round_mirror(0.33), 1.8, 1.9)
    for y in (1.5, 2.1):
        room.right(mounted_print(f.POPPY if y < 2 else f.FERN, 0.34, 0.44, f.MAHOGANY), 0.8, y)
    room.hang(lamps.bowl_pendant(0.98, 150, f.AMBER_SHADE, 0.25), 0, 1.8)
    return room


def dining() -> Room:
    """Ancestors on dusky red, with the table laid."""
    room = Room("dining", "dining", ["town"], 4.2, 3.0, 4.4)
    paper = f.PLASTER("#9a756b")
    room.line(f.PARQUET("#87684a"), paper, f.CEILING)
    architecture.wainscot(room, 1.0, f.IVORY)
    architecture.cornice(room, "#dfdbd2")
    architecture.plasterwork(room, "#e6e3da", 2.2)
    room.put(rug(f.BLUE_RUG, 3.2, 2.6), 0, 2.2)
    places = [
        (trade.place_setting().turned(180 * (z < 0)), x, z)
        for x in (-0.45, 0.45)
        for z in (-0.3, 0.3)
    ]
    flowers = ornaments.bouquet(f.STEEL, ["#ece8df", "#c9b786"])
    room.put(
        topped(
            tables.table(2.0, 1.0, f.MAHOGANY),
            (flowers, 0),
            (ornaments.candlestick().moved(0.7).paired(), 0),
            *places,
        ),
        0,
        2.2,
    )
    chair = seating.dining_chair(f.MAHOGANY, f.MATT("#b9aa84"))
    for x, depth, yaw in ((-0.45, 2.85, 0), (0.45, 2.85, 0), (-1.2, 2.2, 80), (1.25, 2.15, -65)):
        room.put(chair, x, depth, yaw)
    lamp = lamps.table_lamp(f.GLAZE("#445776"), candela=430)
    room.back(
        topped(
            storage.cabinet((2.3, 0.92, 0.5), (4, 1), f.MAHOGANY, 0.22),
            (lamp, -0.92, 0.03),
            (lamp, 0.92, 0.03),
            (ornaments.fruit_bowl(), 0),
        ),
        0,
    )
    room.back(picture(f.SHIP, 1.25, 0.9, border=0.1), 0, 1.85)
    for x in (-1.55, 1.55):
        for y in (1.45, 1.8, 2.15):
            room.back(ornaments.plate(radius=0.13), x, y)
    for depth, art in ((1.3, f.FERN), (3.0, f.ROSES)):
        room.left(picture(art, 0.75, 1.0, border=0.09), depth, 1.85)
    room.left(lamps.sconce(), 2.15, 1.85)
    china = storage.row_of([ornaments.plate(), vase(f.CHINA)], 0.28)
    room.right(
        storage.shelving(
            (1.3, 2.3, 0.36), f.MAHOGANY, [china], base=0.85, lining=f.MATT("#92a5a1")
        ),
        2.9,
    )
    room.right(architecture.door(f.IVORY), 1.2)
    room.hang(lamps.chandelier(0.95, 270, arms=8), 0, 2.2)
    return room


def kitchen() -> Room:
    """Slate-blue cupboards, white walls and copper."""
    room = Room("kitchen", "kitchen", ["town"], 4.2, 3.0, 3.8)
    blue = f.SATIN("#4b6076")
    room.line(f.CHEQUER, f.WHITEWASH, f.CEILING)
    architecture.dado(room, 1.5, f.METRO("#eae9e1"), blue)
    architecture.skirting(room, blue)
    architecture.cornice(room, "#dfdbd2")
    units = storage.cabinet((1.5, 0.9, 0.58), (3, 1), blue, 0, f.OAK)
    room.back(
        topped(
            units,
            (cooking.tap(), 0, -0.2),
            (ornaments.fern(f.CHINA, 0.55), -0.45),
            (ornaments.teapot(f.COPPER), 0.5),
        ),
        -1.3,
    )
    room.back(
        topped(
            units,
            (trade.LOAF, -0.4),
            (trade.JARS[0], 0.2),
            (trade.JARS[1], 0.36),
            (trade.BOTTLES[0], 0.55),
        ),
        1.3,
    )
    room.back(cooking.range_cooker(f.GLAZE("#d7d2c3")), 0)
    room.back(cooking.hood(f.COPPER, 1.3), 0, 1.68)
    room.person("working", -1.25, 2.98, 180, chance=2)
    room.person("working", 0.1, 2.9, 175, chance=2)
    crockery = [storage.row_of([ornaments.plate()], 0.27), storage.row_of(trade.JARS, 0.2)]
    for x in (-1.33, 1.33):
        room.back(
            storage.shelving(
                (1.35, 0.95, 0.3), blue, crockery, base=0.05, pitch=0.4, lining=f.LINEN
            ),
            x,
            1.6,
        )
    room.left(topped(cooking.refrigerator(f.GLAZE("#905349")), (ornaments.fern(size=0.7), 0)), 2.6)
    room.left(cooking.pan_rail(4), 1.4, 2.15)
    room.right(picture(f.CHALKBOARD, 0.6, 0.8, f.OAK, 0.04), 1.0, 2.05)
    room.right(storage.shelf(1.1, f.OAK, storage.books(f.NEW_BOOKS, trade.JARS)), 2.3, 1.75)
    room.right(ornaments.wall_clock(0.15), 2.3, 2.36)
    room.put(
        topped(
            tables.table(1.35, 0.8, f.OAK, f.IVORY),
            (ornaments.fruit_bowl("#869a66"), 0.25),
            (ornaments.bouquet(f.CHINA, ["#99564b"], 0.7), -0.25),
        ),
        0.45,
        1.6,
    )
    for x, depth, yaw in ((-0.45, 1.6, 75), (1.35, 1.6, -80), (0.45, 2.15, 0)):
        room.put(seating.kitchen_chair(f.SATIN("#905349")), x, depth, yaw)
    for x in (0.05, 0.85):
        room.hang(lamps.dome_pendant(1.05, f.SATIN("#4b6076"), 470), x, 1.6)
    room.hang(lamps.bowl_pendant(0.95, 500, radius=0.2), -0.9, 1.3)
    return room


def library() -> Room:
    """Books to the cornice, under a coffered ceiling."""
    room = Room("library", "study", ["town"], 5.4, 3.0, 4.6)
    leather = f.SATIN("#744b40")
    room.line(f.PARQUET("#87684a"), f.PLASTER("#78837a"), f.CEILING)
    architecture.wainscot(room, 1.1, f.OAK)
    architecture.cornice(room, "#a39077")
    architecture.coffers(room, f.TEAK, 5, 4)
    books = [storage.books(f.OLD_BOOKS, [vase(f.CHINA, 0.22), vase(f.BRASS, 0.2)])]
    for index, x in enumerate(spread(5.28, 4)):
        room.back(
            storage.shelving(
                (1.31 + index * 0.001, 2.75 - index % 2 * 0.002, 0.32), f.OAK, books, base=0.7
            ),
            x,
        )
    room.left(storage.shelving((1.5, 2.65, 0.32), f.OAK, books, base=0.7), 3.3)
    room.put(heirlooms.ladder(2.5, f.MAHOGANY), 1.0, 3.68)
    room.put(rug(f.RED_RUG, 3.4, 2.4), 0, 2.2)
    lamp = lamps.table_lamp(f.BRASS, f.GREEN_SHADE, 650)
    room.put(
        topped(tables.desk(f.MAHOGANY), (lamp, -0.5), (storage.book_pile(f.OLD_BOOKS), 0.45)),
        -0.7,
        2.7,
        12,
    )
    room.put(seating.dining_chair(f.MAHOGANY, leather), -0.4, 2.0, 215)
    room.put(seating.wing_chair(leather, f.TARTAN), 1.75, 2.2, -45)
    room.put(lamps.floor_lamp(f.BRASS, candela=1040), 2.3, 3.1)
    room.put(ornaments.globe(), -2.05, 1.2)
    room.person("reading", 0.1, 3.75, 200)
    room.left(picture(f.CHART, 1.35, 0.95, f.MAHOGANY), 1.4, 1.9)
    room.right(picture(f.CHART, 0.8, 1.05, border=0.1), 2.1, 1.9)
    room.right(
        topped(
            tables.pedestal_table(0.2, 1.15, f.MARBLE), (ornaments.bust(f.CHINA).scaled(1.3), 0)
        ),
        0.9,
    )
    room.hang(lamps.bowl_pendant(1.0, 570, radius=0.3), 0, 2.3)
    return room
