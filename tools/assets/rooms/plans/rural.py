"""Low, beamed cottage rooms."""

from __future__ import annotations

from modelling.solids import panel

from .. import finishes as f
from ..furniture import (
    architecture,
    beds,
    cooking,
    joinery,
    lamps,
    ornaments,
    seating,
    stairs,
    storage,
    tables,
    trade,
)
from ..furniture.ornaments import mounted_print, picture, rug, vase
from ..room import Room, topped
from ..textures import papers


def cottage() -> Room:
    """A stove in the inglenook, tartan and a cat."""
    room = Room("cottage", "living", ["rural"], 4.2, 2.5, 3.8)
    room.line(f.FLAGS("#968d81"), f.WHITEWASH, f.CEILING, f.RUBBLE)
    architecture.beams(room, f.WALNUT, [1.0, 2.7])
    room.put(cooking.inglenook(f.RUBBLE, 2.46), 0, 3.795)
    for x, thing in (
        (-0.75, ornaments.candlestick()),
        (-0.4, ornaments.plate()),
        (0.4, ornaments.plate()),
        (0.75, vase(f.COPPER)),
    ):
        room.put(thing, x, 3.32, y=1.515)
    room.put(picture(f.LOCH, 0.7, 0.45, f.OAK, 0.05), 0, 3.37, y=2.05)
    room.put(lamps.spot(70, 85, (0, 0.3, 1)), 0, 3.2, y=0.4)
    room.back(
        storage.shelving(
            (0.95, 1.9, 0.28),
            f.SATIN("#788981"),
            [storage.books(f.OLD_BOOKS, [vase(f.CHINA, 0.2)])],
            base=0.6,
        ),
        1.55,
    )
    room.put(cooking.log_basket(), -1.15, 3.05)
    room.put(lamps.floor_lamp(f.OAK, f.AMBER_SHADE, 520), -1.7, 3.3)
    room.put(rug(f.KILIM, 2.2, 1.7), 0, 2.1)
    room.put(
        topped(seating.pouffe(f.SATIN("#7c5e4b")), (ornaments.sleeping_cat(f.MATT("#aa876a")), 0)),
        0.85,
        1.45,
    )
    room.left(seating.sofa(1.7, f.MATT("#7e4e46"), [f.CHINTZ, f.TARTAN]), 1.75)
    room.left(picture(f.SUNSET, 0.95, 0.6, f.BOG_OAK), 1.8, 1.65)
    room.put(seating.wing_chair(f.TARTAN, f.MATT("#c9bea5")), 1.25, 2.45, -40)
    room.right(
        topped(
            tables.table(0.8, 0.5, f.OAK),
            (lamps.table_lamp(f.GLAZE("#788981"), candela=370), 0.15, 0.03),
            (ornaments.teapot(f.CHINA), -0.2),
        ),
        1.1,
    )
    room.right(cooking.pan_rail(3), 2.1, 2.05)
    room.right(picture(f.SUNFLOWERS, 0.4, 0.5, f.OAK, 0.04), 1.0, 1.85)
    room.hang(lamps.drum_pendant(0.72, 160, f.CREAM_SHADE, 0.1, 2), -0.6, 1.7)
    return room


def farm_kitchen() -> Room:
    """A red range, a dresser full of china and a long table."""
    room = Room("farm-kitchen", "kitchen", ["rural"], 5.4, 2.5, 4.0)
    sage = f.SATIN("#84978b")
    room.line(f.FLAGS("#967762"), f.WHITEWASH, f.CEILING, f.BRICK)
    architecture.beams(room, f.WALNUT, [0.9, 2.9])
    room.back(panel(1.7, 0.85, f.ENCAUSTIC), 0, 0.8)
    room.back(
        topped(
            cooking.range_cooker(f.GLAZE("#82463d")), (ornaments.teapot(f.COPPER).scaled(1.4), 0.24)
        ),
        0,
    )
    room.back(
        storage.shelf(
            1.8,
            f.BOG_OAK,
            storage.row_of([vase(f.COPPER), *trade.JARS[:2], ornaments.plate()], 0.25),
        ),
        0,
        1.75,
    )
    china = [
        storage.row_of([ornaments.plate()], 0.26),
        storage.row_of([ornaments.teapot(f.CHINA), vase(f.GLAZE("#445776"), 0.2)], 0.33),
    ]
    room.back(
        storage.shelving(
            (1.6, 2.2, 0.36), sage, china, base=0.88, pitch=0.38, lining=f.MATT("#d8d1be")
        ),
        -1.78,
    )
    units = storage.cabinet((1.9, 0.9, 0.58), (4, 1), sage, 0, f.OAK)
    room.back(
        topped(
            units,
            (cooking.tap(), -0.2, -0.2),
            (lamps.table_lamp(f.CHINA, candela=580), 0.62),
            (trade.cheeses(), -0.65),
        ),
        1.65,
    )
    room.back(cooking.pan_rail(4), 1.6, 2.1)
    room.person("working", 1.4, 3.18, 180, chance=3)
    cloth = joinery.draped(1.9, 0.95, 0.78, 0.56, f.GINGHAM, 14) + joinery.at_corners(
        joinery.turned_leg(0.6, 0.05, f.PINE), 1.6, 0.7
    )
    flowers = ornaments.bouquet(f.GLAZE("#445776"), ["#c3ad75", "#ece8df"], 0.9)
    room.put(
        topped(cloth, (flowers, 0.1), (trade.LOAF, -0.5), (ornaments.fruit_bowl("#85453c"), 0.6)),
        -0.3,
        1.9,
    )
    for x, depth, yaw in ((-1.5, 1.9, 85), (0.95, 1.85, -70), (-0.75, 2.5, 0), (0.15, 2.5, 0)):
        room.put(seating.kitchen_chair(f.OAK), x, depth, yaw)
    for x, colour in (
        (-2.0, "#768263"),
        (-1.7, "#857c93"),
        (-1.4, "#a99b75"),
        (1.5, "#814e43"),
        (1.8, "#768263"),
    ):
        room.hang(cooking.herbs(colour), x, 1.05)
    room.right(architecture.door(sage, height=1.9, rows=1), 2.5)
    room.right(stairs.coat(f.MATT("#545c48")), 1.6, 1.75)
    room.right(picture(f.LOCH, 0.6, 0.45, f.OAK, 0.05), 0.8, 1.65)
    room.left(storage.shelf(1.4, f.OAK, storage.row_of(trade.JARS, 0.18, 2)), 1.7, 1.5)
    room.left(ornaments.wall_clock(0.18, f.OAK), 2.9, 1.8)
    room.left(seating.banquette(1.3, f.TICKING("#adb8c4"), f.PINE, 0.95), 1.5)
    for x in (-1.0, 0.9):
        room.hang(lamps.drum_pendant(0.72, 290, f.OPAL, 0.07, 2.8), x, 1.9)
    return room


def cottage_bedroom() -> Room:
    """Rosebuds, a brass bed and a patchwork quilt."""
    room = Room("cottage-bedroom", "bedroom", ["rural"], 3.2, 2.5, 3.6)
    paper = f.pattern(
        "sprigs-rose", lambda: papers.sprigs("#d3ccc2", "#b4b6a4", ("#bfa39e", "#d8cec6")), 0.25
    )
    quilt = f.pattern(
        "patchwork",
        lambda: papers.patchwork(("#e1dcd0", "#87504a", "#526479", "#baa37b", "#7f9182")),
        0.8,
    )
    blue = f.SATIN("#84939e")
    room.line(f.BOARDS("#aa8d6c"), paper, f.CEILING)
    architecture.wainscot(room, 0.95, blue)
    architecture.beams(room, f.WALNUT, [0.8, 2.6], 0.13)
    room.back(beds.brass_bed(1.3, quilt, f.MATT("#87504a")), 0.15)
    bedside = tables.table(0.45, 0.42, f.PINE, height=0.66)
    room.put(topped(bedside, (lamps.table_lamp(f.GLAZE("#526479"), candela=410), 0)), -0.95, 3.3)
    room.put(topped(bedside, (lamps.table_lamp(f.GLAZE("#526479"), candela=410), 0)), 1.22, 3.3)
    room.back(picture(f.SUNSET, 0.8, 0.5, f.OAK, 0.05), 0.15, 1.8)
    room.left(
        topped(
            storage.cabinet((0.95, 1.0, 0.45), (2, 4), f.PINE),
            (ornaments.bouquet(f.CHINA, ["#837a99", "#ece8df"], 0.8), -0.25),
        ),
        1.7,
    )
    room.left(ornaments.round_mirror(0.27, f.OAK), 1.8, 1.65)
    room.right(architecture.door(blue, 0.75, 1.85, 1), 1.1)
    room.right(storage.shelf(0.9, f.PINE, storage.books(f.NEW_BOOKS), depth=0.22), 2.3, 1.65)
    room.left(mounted_print(f.POPPY, 0.34, 0.44, f.OAK), 0.75, 1.65)
    room.put(rug(f.KILIM, 1.6, 0.9), 0.1, 0.95)
    room.hang(lamps.drum_pendant(0.7, 150, f.ROSE_SHADE, 0.1, 2), 0, 1.5)
    return room
