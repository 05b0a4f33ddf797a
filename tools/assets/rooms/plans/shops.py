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
    green = f.SATIN("#506c5b")
    room.line(f.CHEQUER, f.WHITEWASH, f.TIN("#d2cfc6"))
    architecture.dado(room, 1.5, f.METRO("#e8e4db"), green)
    architecture.skirting(room, green)
    architecture.cornice(room, "#dfdbd2")
    jars, bottles = storage.row_of(trade.JARS, 0.19, 3), storage.row_of(trade.BOTTLES, 0.17, 3)
    packets, loaves = storage.cartons(f.PACKETS), storage.row_of([trade.LOAF], 0.3)
    cream = f.MATT("#d0c9b6")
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
    room.person("working", 0.75, 3.7, 0, chance=2)
    room.person("standing", -0.3, 2.4, 165)
    room.put(
        topped(
            counter,
            (trade.till(), 0.9),
            (trade.cheeses(), -0.9),
            (trade.cake("#e2dacb", "#71453d"), -0.2),
        ),
        0.2,
        3.1,
    )
    room.left(
        trade.produce_stand(
            ["#8f493e", "#b68a62", "#7f925f", "#c2b67d", "#4b2f48", "#874a40"], green
        ),
        1.9,
    )
    room.left(picture(f.CHALKBOARD, 0.9, 1.1, f.OAK, 0.05), 1.4, 2.25)
    room.left(picture(f.SUNFLOWERS, 0.85, 1.1, f.OAK, 0.05), 2.8, 2.25)
    room.put(
        topped(trade.barrel(), (ornaments.bouquet(f.STEEL, ["#c3ad75", "#ab7757"], 1.3), 0)),
        1.55,
        0.95,
    )
    for x, drop in ((-0.75, 0.85), (-0.45, 1.0), (0.5, 0.95), (0.8, 0.8)):
        room.hang(trade.ham(drop), x, 3.3)
    for x in (-1.3, 1.3):
        room.hang(lamps.bowl_pendant(1.1, 900), x, 2.0)
    room.hang(lamps.dome_pendant(1.0, f.COPPER, 1680), 0, 3.1)
    return room


def bookshop() -> Room:
    """Blue shelves on every wall, and tables of new books."""
    room = Room("bookshop", "shop", ["commercial"], 6.4, 3.4, 5.0)
    blue, lining = f.SATIN("#46586f"), f.MATT("#bfac89")
    room.line(f.BOARDS("#a88b6a"), f.WHITEWASH, f.CEILING)
    architecture.skirting(room, blue)
    architecture.cornice(room, "#dfdbd2")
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
    room.person("reading", -0.2, 1.9, -100)
    room.person("reading", -1.2, 4.1, 190)
    room.person("working", 1.1, 3.9, 0, chance=2)
    room.put(
        topped(
            tables.counter(1.6, blue, f.OAK),
            (trade.till(), -0.4),
            (lamps.table_lamp(f.BRASS, f.GREEN_SHADE, 530), 0.5),
        ),
        1.2,
        3.3,
    )
    room.put(seating.wing_chair(f.MATT("#854d44"), f.MATT("#bfac89")), 2.4, 1.2, -45)
    room.put(rug(f.RED_RUG, 2.4, 1.7), 1.0, 1.7)
    for x, depth in ((-1.8, 2.3), (0, 2.9), (1.8, 2.3)):
        room.hang(lamps.drum_pendant(1.1, 740, f.CREAM_SHADE, 0.2, 1.5), x, depth)
    return room


def _window(name: str, paper: Finish, paint: str) -> Room:
    room = Room(name, "display", ["commercial"], 5.4, 3.4, 1.5)
    room.line(f.PARQUET("#bda483"), f.PLASTER(paint), f.TIN(paint), paper)
    architecture.wainscot(room, 0.7, f.SATIN(paint))
    architecture.cornice(room, "#dcd7c9")
    for x in spread(5.4, 4):
        room.hang(lamps.downlight(), x, 0.25)
    for x in (-1.3, 1.3):
        room.hang(lamps.spot(1560, 85, (0, -1, -0.35)).moved(y=-0.15), x, 0.15)
        # Footlights, as a window dresser would add, for the fronts of things and the ceiling.
        room.put(lamps.spot(180, 80, (0, 1, -0.5)), x * 0.6, 0.05, y=0.2)
    return room


def dress_display() -> Room:
    """Three frocks between velvet curtains. The middle one turns."""
    paper = f.pattern("fans-teal", lambda: papers.fans("#658485", "#cabb98"), 0.6)
    room = _window("dress-display", paper, "#cac2b3")
    drape = joinery.curtain(0.9, 3.05, f.MATT("#7e4549")).moved(-2.65)
    room.put(drape.paired(), 0, 1.36)
    plinth = cylinder(0.45, 0.3, f.MARBLE, 20)
    room.put(plinth.scaled(1, 1.5, 1), 0, 0.85)
    gown = trade.mannequin(f.SATIN("#8f4943"), f.IRON, 0.12, 0.38)
    room.turn("turntable", gown, (0, 0.45, -0.85), Turning((0, 1, 0), 14))
    room.put(topped(plinth, (trade.mannequin(f.MATT("#c4af7b"), f.LINEN), 0)), -1.55, 0.85, 20)
    room.put(
        topped(
            plinth, (trade.mannequin(f.CHINTZ, f.MATT("#333f57"), 0.42, 0.3).scaled(-1, 1, 1), 0)
        ),
        1.55,
        0.85,
        -20,
    )
    room.put(
        topped(
            trade.hat_boxes(["#bf999c", "#31353c", "#cabb98"]),
            (trade.handbag(f.SATIN("#8b664f")), 0),
        ),
        -0.78,
        1.0,
    )
    room.put(
        topped(
            tables.pedestal_table(0.24, 0.9, f.MARBLE, f.BRASS),
            (trade.handbag(f.SATIN("#8f4943")), 0),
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
        "stripes-candy", lambda: papers.stripes(("#bf999c", 0.5), ("#e6e0d7", 0.5)), 0.36
    )
    room = _window("cake-display", paper, "#a3b9ad")
    icings = (
        ("#ede9e1", "#ad7b85"),
        ("#4a372c", "#d3c8b1"),
        ("#ccbe8f", "#ede9e1"),
        ("#bc929c", "#ede9e1"),
    )
    for side in (-1, 1):
        cakes = [
            (trade.cake(*icings[(n + side) % 4], 1 + n % 2), x)
            for n, x in enumerate(spread(1.65, 3))
        ]
        room.put(
            topped(tables.counter(1.7, f.SATIN("#a3b9ad"), f.MARBLE, 0.75, 0.5), *cakes),
            side * 1.7,
            0.75,
        )
        room.back(
            storage.shelf(1.7, f.IVORY, storage.row_of(trade.JARS, 0.2), side), side * 1.7, 1.6
        )
        room.back(
            storage.shelf(1.7, f.IVORY, storage.cartons(f.PACKETS), side + 2), side * 1.7, 2.1
        )
        room.back(toys.bunting(2.5, ("#96555b", "#ccbe8f", "#7d9c91")), side * 1.3, 3.0)
        room.hang(lamps.globe_pendant(0.95, 0.14, glow=f.CREAM_SHADE), side * 0.75, 0.95)
    cloth = joinery.draped(0.9, 0.9, 0.8, 0.02, f.LINEN, 2)
    room.put(topped(cloth, (trade.cake("#ede9e1", "#96555b", 4).scaled(1.25), 0)), 0, 0.85)
    room.back(ornaments.round_mirror(0.45), 0, 2.05)
    for place in (room.left, room.right):
        place(picture(f.CHALKBOARD, 0.6, 0.9, f.IVORY, 0.05), 0.7, 1.9)
    return room
