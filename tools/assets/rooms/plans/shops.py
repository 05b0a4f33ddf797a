"""Shops, and their shallow window displays."""

from __future__ import annotations

from modelling.material import Finish
from modelling.scene import Turning
from modelling.solids import box, cylinder

from .. import finishes as f
from ..furniture import (
    architecture,
    heirlooms,
    joinery,
    lamps,
    ornaments,
    seating,
    storage,
    tables,
    toys,
    trade,
)
from ..furniture.joinery import spread
from ..furniture.ornaments import mounted_print, picture, rug
from ..room import Room, topped
from ..textures import papers


def shop() -> Room:
    """A grocer's, shelved to the cornice in bottle green."""
    room = Room("shop", "shop", ["commercial"], 5.4, 3.4, 4.6)
    green = f.SATIN("#3c805c")
    room.line(f.CHEQUER, f.PLASTER("#e0b860"), f.TIN("#d0c8b0"))
    architecture.dado(room, 1.5, f.METRO("#f0e8d4"), green)
    architecture.skirting(room, green)
    architecture.cornice(room, "#e6dfcc")
    jars, bottles = storage.row_of(trade.JARS, 0.19, 3), storage.row_of(trade.BOTTLES, 0.17, 3)
    packets, loaves = storage.cartons(f.PACKETS), storage.row_of([trade.LOAF], 0.3)
    cream = f.MATT("#e0d0a8")
    for x, stock in (
        (-1.72, [packets, jars]),
        (0, [loaves, bottles, packets]),
        (1.72, [jars, packets]),
    ):
        room.back(
            storage.shelving((1.7, 2.9, 0.32), green, stock, base=0.9, pitch=0.38, lining=cream), x
        )
    room.right(
        storage.shelving(
            (2.3, 2.5, 0.32), green, [packets, bottles, packets], base=0.5, pitch=0.38, lining=cream
        ),
        2.3,
    )
    counter = tables.counter(2.6, green, f.MARBLE)
    room.put(
        topped(
            counter,
            (trade.till(), 0.9),
            (trade.cheeses(), -0.9),
            (trade.cake("#f0e0c0", "#a04030"), -0.2),
        ),
        0.2,
        3.1,
    )
    room.left(
        trade.produce_stand(
            ["#d83424", "#f09020", "#88b030", "#e8cc38", "#6a2c64", "#c83c2c"], green
        ),
        1.9,
    )
    room.left(picture(f.CHALKBOARD, 0.9, 1.1, f.OAK, 0.05), 1.4, 2.25)
    room.left(picture(f.SUNFLOWERS, 0.85, 1.1, f.OAK, 0.05), 2.8, 2.25)
    room.put(
        topped(trade.barrel(), (ornaments.bouquet(f.STEEL, ["#f0c020", "#e87820"], 1.3), 0)),
        1.55,
        0.95,
    )
    for x, drop in ((-0.75, 0.85), (-0.45, 1.0), (0.5, 0.95), (0.8, 0.8)):
        room.hang(trade.ham(drop), x, 3.3)
    for x in (-1.3, 1.3):
        room.hang(lamps.bowl_pendant(1.1, 1500), x, 2.0)
    room.hang(lamps.dome_pendant(1.0, f.COPPER, 700), 0, 3.1)
    return room


def bookshop() -> Room:
    """Blue shelves on every wall, and tables of new books."""
    room = Room("bookshop", "shop", ["commercial"], 6.4, 3.4, 5.0)
    blue, lining = f.SATIN("#3c6494"), f.MATT("#e0b868")
    room.line(f.BOARDS("#d0a068"), f.PLASTER("#d8785c"), f.PLASTER("#c0b8a0"))
    architecture.skirting(room, blue)
    architecture.cornice(room, "#e6dfcc")
    architecture.coffers(room, f.IVORY, 5, 4)
    stock = [storage.books(f.NEW_BOOKS), storage.books(f.OLD_BOOKS), storage.books(f.NEW_BOOKS)]
    for index, x in enumerate(spread(6.28, 4)):
        room.back(
            storage.shelving(
                (1.56 + index * 0.001, 2.95 - index % 2 * 0.002, 0.32),
                blue,
                stock,
                base=0.3,
                pitch=0.36,
                lining=lining,
            ),
            x,
        )
    for place, width in ((room.left, 2.4), (room.right, 2.41)):
        place(
            storage.shelving((width, 2.3, 0.32), blue, stock, base=0.3, pitch=0.36, lining=lining),
            3.1,
        )
    for depth, art in ((2.3, f.PEAKS), (3.1, f.SHIP), (3.9, f.DUNES)):
        room.left(picture(art, 0.55, 0.42, f.IVORY, 0.04), depth, 2.7)
        room.right(picture(art, 0.55, 0.42, f.IVORY, 0.04), 6.2 - depth, 2.7)
    room.left(mounted_print(f.ARCS, 0.9, 1.25), 1.05, 1.95)
    room.right(picture(f.CHART, 1.1, 0.85), 1.05, 2.0)
    room.put(heirlooms.ladder(2.7, f.OAK), -0.9, 4.05)
    covers = [
        (box((0.2, 0.29, 0.04), art).fitted(), x, -0.15)
        for x, art in zip(spread(1.4, 4), (f.PEAKS, f.TILES, f.POPPY, f.DUNES), strict=True)
    ]
    piles = [
        (storage.book_pile(f.NEW_BOOKS, 2 + n % 3), x, 0.2) for n, x in enumerate(spread(1.4, 4))
    ]
    room.put(topped(tables.table(1.6, 0.85, f.OAK), *covers, *piles), -1.3, 1.8)
    room.put(
        topped(
            tables.counter(1.6, blue, f.OAK),
            (trade.till(), -0.4),
            (lamps.table_lamp(f.BRASS, f.GREEN_SHADE, 300), 0.5),
        ),
        1.2,
        3.3,
    )
    room.put(seating.wing_chair(f.MATT("#c04434"), f.MATT("#e0b868")), 2.4, 1.2, -45)
    room.put(rug(f.RED_RUG, 2.4, 1.7), 1.0, 1.7)
    for x, depth in ((-1.8, 2.3), (0, 2.9), (1.8, 2.3)):
        room.hang(lamps.drum_pendant(1.1, 1500, f.CREAM_SHADE, 0.2, 1.5), x, depth)
    return room


def _window(name: str, paper: Finish, paint: str) -> Room:
    room = Room(name, "display", ["commercial"], 5.4, 3.4, 1.5)
    room.line(f.PARQUET("#d8b078"), f.PLASTER(paint), f.TIN(paint), paper)
    architecture.wainscot(room, 0.7, f.SATIN(paint))
    architecture.cornice(room, "#e8dcc0")
    for x in spread(5.4, 4):
        room.hang(lamps.downlight(), x, 0.25)
    for x in (-1.3, 1.3):
        room.hang(lamps.spot(3200, (35, 85), (0, -1, -0.35)).moved(y=-0.15), x, 0.15)
        # Footlights, as a window dresser would add, for the fronts of things and the ceiling.
        room.put(lamps.spot(380, (35, 80), (0, 1, -0.5)), x * 0.6, 0.05, y=0.2)
    return room


def dress_display() -> Room:
    """Three frocks between velvet curtains. The middle one turns."""
    paper = f.pattern("fans-teal", lambda: papers.fans("#4c9498", "#e8c878"), 0.6)
    room = _window("dress-display", paper, "#d8c8a8")
    drape = joinery.curtain(0.9, 3.05, f.MATT("#b8384c")).moved(-2.65)
    room.put(drape.paired(), 0, 1.36)
    plinth = cylinder(0.45, 0.3, f.MARBLE, 20)
    room.put(plinth.scaled(1, 1.5, 1), 0, 0.85)
    gown = trade.mannequin(f.SATIN("#d83434"), f.IRON, 0.12, 0.38)
    room.turn("turntable", gown, (0, 0.45, -0.85), Turning((0, 1, 0), 14))
    room.put(topped(plinth, (trade.mannequin(f.MATT("#f0c038"), f.LINEN), 0)), -1.55, 0.85, 20)
    room.put(
        topped(
            plinth, (trade.mannequin(f.CHINTZ, f.MATT("#30487c"), 0.42, 0.3).scaled(-1, 1, 1), 0)
        ),
        1.55,
        0.85,
        -20,
    )
    room.put(
        topped(
            trade.hat_boxes(["#e898a0", "#303848", "#e8c878"]),
            (trade.handbag(f.SATIN("#b86830")), 0),
        ),
        -0.78,
        1.0,
    )
    room.put(
        topped(
            tables.pedestal_table(0.24, 0.9, f.MARBLE, f.BRASS),
            (trade.handbag(f.SATIN("#d83434")), 0),
        ),
        0.78,
        1.0,
    )
    room.back(ornaments.round_mirror(0.72), 0, 1.95)
    for x, drop in ((-0.95, 0.75), (0.95, 0.75), (-2.25, 1.1), (2.25, 1.1)):
        room.hang(lamps.globe_pendant(drop, 0.13), x, 1.05)
    for place in (room.left, room.right):
        place(mounted_print(f.POPPY, 0.6, 0.85, f.BRASS), 0.65, 1.8)
    return room


def cake_display() -> Room:
    """A confectioner's window in candy stripes."""
    paper = f.pattern(
        "stripes-candy", lambda: papers.stripes(("#e898a0", 0.5), ("#f0e4d0", 0.5)), 0.36
    )
    room = _window("cake-display", paper, "#98c8b0")
    icings = (
        ("#f4ecdc", "#e07890"),
        ("#603820", "#e8d0a0"),
        ("#f0d060", "#f4ecdc"),
        ("#e890a8", "#f4ecdc"),
    )
    for side in (-1, 1):
        cakes = [
            (trade.cake(*icings[(n + side) % 4], 1 + n % 2), x)
            for n, x in enumerate(spread(1.65, 3))
        ]
        room.put(
            topped(tables.counter(1.7, f.SATIN("#98c8b0"), f.MARBLE, 0.75, 0.5), *cakes),
            side * 1.7,
            0.75,
        )
        room.back(
            storage.shelf(1.7, f.IVORY, storage.row_of(trade.JARS, 0.2), side), side * 1.7, 1.6
        )
        room.back(
            storage.shelf(1.7, f.IVORY, storage.cartons(f.PACKETS), side + 2), side * 1.7, 2.1
        )
        room.back(toys.bunting(2.5, ("#d84860", "#f0d060", "#68b098")), side * 1.3, 3.0)
        room.hang(lamps.globe_pendant(0.95, 0.14, glow=f.CREAM_SHADE), side * 0.75, 0.95)
    cloth = joinery.draped(0.9, 0.9, 0.8, 0.02, f.LINEN, 2)
    room.put(topped(cloth, (trade.cake("#f4ecdc", "#d84860", 4).scaled(1.25), 0)), 0, 0.85)
    room.back(ornaments.round_mirror(0.45), 0, 2.05)
    for place in (room.left, room.right):
        place(picture(f.CHALKBOARD, 0.6, 0.9, f.IVORY, 0.05), 0.7, 1.9)
    return room
