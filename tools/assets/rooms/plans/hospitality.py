"""Places to eat and drink."""

from __future__ import annotations

from modelling.solids import span

from .. import finishes as f
from ..furniture import (
    architecture,
    joinery,
    lamps,
    ornaments,
    people,
    seating,
    storage,
    tables,
    trade,
)
from ..furniture.joinery import spread
from ..furniture.ornaments import mounted_print, picture, vase
from ..room import Room, topped
from ..textures import papers


def restaurant() -> Room:
    """A brasserie: white cloths, red banquettes and tall mirrors."""
    room = Room("restaurant", "restaurant", ["commercial"], 6.4, 3.4, 5.4)
    red = f.MATT("#753c39")
    room.line(f.PARQUET("#8a6b4f"), f.PLASTER("#c4b89f"), f.PLASTER("#b5b1a6"))
    architecture.wainscot(room, 1.2, f.MAHOGANY)
    architecture.cornice(room, "#c8bda0")
    architecture.coffers(room, ornaments.GILT, 4, 3)
    room.back(seating.banquette(5.6, red, f.MAHOGANY), 0)
    for x in (-2.0, 2.0):
        room.back(picture(f.MIRROR, 1.1, 1.4, border=0.09), x, 2.1)
    room.back(picture(f.SUNSET, 1.6, 1.3, border=0.1), 0, 2.1)
    for x in (-1.13, 1.13):
        room.back(lamps.sconce(), x, 2.1)
    places = [(trade.place_setting().turned(yaw), x) for x, yaw in ((-0.24, -90), (0.24, 90))]
    table = topped(
        joinery.draped(0.82, 0.82, 0.76, 0.12, f.LINEN, 2),
        (lamps.small_lamp(f.ROSE_SHADE), 0),
        *places,
    )
    chair = seating.dining_chair(f.BOG_OAK, red)
    for x in (-1.9, 0, 1.9):
        room.put(table, x, 4.35)
    for x, depth, yaw in ((-2.05, 1.5, 15), (0, 2.5, 0), (2.05, 1.5, -15)):
        room.put(table + chair.at(-0.62, 0, 0, 80).paired(), x, depth, yaw)
    wine = storage.row_of(trade.BOTTLES[:3], 0.2, 2)
    room.right(
        storage.shelving(
            (1.4, 2.6, 0.32), f.MAHOGANY, [wine], base=1.0, pitch=0.38, lining=f.MATT("#bca583")
        ),
        3.3,
    )
    room.right(picture(f.ROSES, 0.95, 1.25, border=0.09), 1.5, 2.1)
    for depth, art in ((1.4, f.ROSES), (3.4, f.SHIP)):
        room.left(picture(art, 1.05, 1.25, border=0.09), depth, 2.1)
    room.left(lamps.sconce(), 2.4, 2.1)
    room.put(ornaments.fig(2.0, f.BRASS), -2.65, 3.3)
    room.person("reading", 1.0, 3.4, 150)
    for x in (-1.5, 1.5):
        room.hang(lamps.chandelier(1.1, 980), x, 2.7)
    return room


def pub() -> Room:
    """A mahogany bar with a lit gantry, under a tin ceiling."""
    room = Room("pub", "pub", ["commercial"], 6.4, 3.4, 5.0)
    paper = f.pattern("damask-green", lambda: papers.damask("#6c7562", "#7e866f"), 0.5)
    leather = f.SATIN("#6c3b36")
    room.line(f.POLISHED_BOARDS("#7a5e44"), paper, f.TIN("#a89478"))
    architecture.wainscot(room, 1.35, f.TEAK)
    architecture.cornice(room, "#bead8d")
    bottles = [storage.row_of(trade.BOTTLES, 0.17, 2)]
    backlight = f.luminous("gantry", "#eac08f", 110)
    for index, x in enumerate((-0.55, 0.87, 2.29)):
        room.back(
            storage.shelving(
                (1.4, 2.6 + index % 2 * 0.2, 0.3),
                f.MAHOGANY,
                bottles,
                base=1.15,
                pitch=0.46,
                lining=backlight,
            ),
            x,
        )
    pumps = [
        (trade.beer_pump(colour), x)
        for x, colour in zip(
            spread(0.8, 4), ("#89453d", "#c0ae7c", "#445a7b", "#dfdbd0"), strict=True
        )
    ]
    bar = topped(
        tables.counter(4.2, f.MAHOGANY, f.TEAK, 1.1),
        *pumps,
        (trade.till(), 1.6),
        (trade.pint(), -1.2, 0.15),
        (trade.pint(), 0.8, 0.15),
    )
    room.put(bar + span((-2.1, 0.2, 0.31), (2.1, 0.24, 0.4), f.BRASS), 0.95, 3.4)
    to_the_till = [(0, 0, 0), (3, 0, 0), (3.7, 0, 80), (6.2, 1.65, 80), (6.9, 1.65, 0)]
    and_back = [(10, 1.65, -10), (10.7, 1.65, -80), (13.3, 0, -80), (14, 0, 0)]
    room.turn("barman", people.barman(), (0.2, 0, -4.22), *people.pacing(to_the_till + and_back))
    for x in (-0.6, 0.35, 1.4, 2.4):
        room.put(seating.stool(0.78, f.BOG_OAK, leather), x, 2.7)
        room.person("leaning", x, 2.68, 180, 0.78, chance=2)
    for x in (-0.5, 0.95, 2.4):
        room.hang(lamps.globe_pendant(0.7, 0.15, 90, f.AMBER_SHADE), x, 3.4)
    room.back(
        architecture.roundel(0.42, f.BOG_OAK)
        + architecture.roundel(0.26, f.DARTBOARD).moved(z=0.006),
        -2.25,
        1.9,
    )
    room.put(topped(trade.barrel(), (lamps.table_lamp(f.BRASS, f.AMBER_SHADE, 420), 0)), -2.75, 4.2)
    room.left(seating.banquette(2.6, f.TARTAN, f.MAHOGANY), 2.1)
    table = topped(
        tables.pedestal_table(0.36, 0.73, f.TEAK, f.IRON),
        (trade.pint(), 0.12),
        (trade.pint(), -0.1, 0.12),
    )
    for x, depth in ((-2.2, 1.4), (-2.2, 2.7), (2.5, 1.1)):
        room.put(table, x, depth)
        room.put(seating.stool(0.48, f.BOG_OAK, leather), x * 0.7, depth - 0.1)
        room.person("sitting", x * 0.7, depth - 0.1, 85 if x > 0 else -95, 0.48)
    for depth, art in ((1.2, f.SHIP), (3.0, f.LOCH)):
        room.left(picture(art, 1.0, 0.75), depth, 2.15)
    room.left(lamps.sconce(f.AMBER_SHADE), 2.1, 2.1)
    room.right(picture(f.CHALKBOARD, 0.8, 1.1, f.OAK, 0.05), 1.1, 2.2)
    room.right(picture(f.MIRROR, 1.2, 0.9, f.MAHOGANY), 2.6, 2.2)
    for x in (-1.4, 1.5):
        room.hang(lamps.chandelier(1.1, 850, f.AMBER_SHADE, 5), x, 2.0)
    return room


def cafe() -> Room:
    """Mint tiles, cakes and hanging plants."""
    room = Room("cafe", "restaurant", ["commercial"], 5.4, 3.4, 4.6)
    coral = f.SATIN("#aa796a")
    room.line(f.ENCAUSTIC, f.WHITEWASH, f.SLATS("#b4997b"), f.BRICK)
    architecture.dado(room, 1.45, f.METRO("#99b5aa"), f.OAK)
    architecture.skirting(room, f.IRON)
    for x in (-0.2, 0.8, 1.8):
        room.back(picture(f.CHALKBOARD, 0.8, 0.95, f.OAK, 0.04), x, 2.6)
    room.back(
        storage.shelf(2.9, f.OAK, storage.row_of([*trade.JARS, ornaments.teapot(f.CHINA)], 0.26)),
        0.8,
        1.68,
    )
    room.back(
        storage.shelving(
            (1.4, 2.6, 0.32),
            f.OAK,
            [storage.row_of([trade.LOAF], 0.3), storage.cartons(f.PACKETS)],
            base=0.9,
            pitch=0.38,
            lining=f.LINEN,
        ),
        -1.8,
    )
    cakes = [(trade.cake("#4a372c", "#d3c8b1"), -1.1), (trade.cake("#ede9e1", "#ad7b85", 2), -0.6)]
    room.put(
        topped(
            tables.counter(3.0, f.SATIN("#53726c"), f.MARBLE, 1.0),
            *cakes,
            (trade.coffee_machine(), 0.95),
            (trade.till(), 0.15),
        ),
        0.9,
        3.3,
    )
    table = topped(
        tables.pedestal_table(0.35, 0.74, f.MARBLE, f.IRON),
        (ornaments.teapot(f.CHINA), 0.08),
        (vase(coral, 0.16), -0.15),
    )
    chair = seating.kitchen_chair(coral)
    room.person("working", 1.3, 3.9, 0, chance=2)
    room.person("standing", 0.7, 2.6, 170)
    room.put(table + chair.at(-0.55, 0, 0, 80).paired(), 1.6, 1.3, -10)
    room.left(seating.banquette(2.4, f.MATT("#b69e71"), f.OAK, 0.95), 2.0)
    for depth in (1.4, 2.6):
        room.put(table + chair.at(0.55, 0, 0, -75), -1.7, depth)
    for depth, art in ((1.1, f.TILES), (2.1, f.SUNFLOWERS), (3.1, f.PEAKS)):
        room.left(mounted_print(art, 0.72, 0.95, f.OAK), depth, 2.2)
    room.right(ornaments.round_mirror(0.55, f.OAK), 1.6, 2.2)
    room.right(ornaments.wall_clock(0.22), 3.1, 2.4)
    for x, depth, drop in ((-2.2, 0.7, 0.85), (2.2, 0.7, 0.95), (-0.9, 3.9, 0.7)):
        room.hang(ornaments.trailing_plant(f.CHINA, drop), x, depth)
    for x in (0.3, 1.3):
        room.hang(lamps.dome_pendant(1.2, f.COPPER, 720), x, 3.3)
    for x in (-1.2, 1.2):
        room.hang(lamps.drum_pendant(1.15, 700, f.AMBER_SHADE, 0.14, 2), x, 1.8)
    return room
