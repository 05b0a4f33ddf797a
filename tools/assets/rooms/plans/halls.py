"""The common stair of a house, and its top landing."""

from __future__ import annotations

from modelling.material import Finish
from modelling.solids import box

from .. import finishes as f
from ..furniture import (
    architecture,
    joinery,
    lamps,
    ornaments,
    stairs,
    storage,
    tables,
)
from ..furniture.joinery import spread
from ..furniture.ornaments import picture, rug
from ..room import Room, topped


def _hall(name: str, floor: Finish) -> Room:
    """The two are decorated alike, since one stands above the other."""
    room = Room(name, name, ["town"], 3.2, 3.0, 4.6)
    room.line(floor, f.PLASTER("#c7bfae"), f.CEILING)
    architecture.wainscot(room, 1.0, f.SATIN("#586a73"))
    architecture.cornice(room, "#dfdbd2")
    return room


def stair() -> Room:
    """Two flights round a quarter landing, the second rising through the ceiling."""
    room = _hall("stair", f.ENCAUSTIC)
    red = f.MATT("#78433c")
    turn = 7 * stairs.RISE
    room.put(stairs.flight(6, 0, f.IVORY, f.MAHOGANY, red).scaled(1, 1, -1), 1.12, 2.16, 90)
    room.put(
        box((0.9, turn - 0.035, 0.9), f.IVORY) + joinery.slab(0.92, 0.92, turn, red), 1.12, 4.11
    )
    upper = stairs.flight(9, turn, f.IVORY, f.MAHOGANY, red).scaled(-1, 1, 1).moved(y=turn)
    room.put(stairs.under_ceiling(upper, room.height - 0.01), 0.67, 4.115)
    room.put(stairs.newel(f.MAHOGANY), 0.71, 2.13)
    room.put(stairs.newel(f.MAHOGANY), 0.7, 3.69, y=turn - 0.03)
    room.put(architecture.door(f.SATIN("#586a73"), 0.7, 1.85), -1.05, 3.664)
    for x, height in ((-0.33, 1.7), (0.22, 1.25)):
        room.put(joinery.fielded(0.42, height, f.IVORY), x, 3.665, y=0.2)
    room.hang(architecture.overhead(picture(f.MATT("#473c2e"), 2.7, 0.9, f.IVORY)), 0, 3.9)
    room.hang(architecture.overhead(architecture.roundel(0.36, f.ROSETTE("#dfdbd2"))), -0.1, 1.7)
    console = tables.table(1.1, 0.4, f.MAHOGANY, height=0.82)
    flowers = ornaments.bouquet(f.GLAZE("#445776"), ["#ece8df", "#a56d64"])
    room.left(
        topped(console, (lamps.table_lamp(f.CHINA, candela=370), 0.3, 0.04), (flowers, -0.3)), 2.3
    )
    room.left(picture(f.MIRROR, 0.7, 0.95), 2.2, 1.95)
    for depth, colour in ((0.7, "#75443c"), (1.15, "#495764")):
        room.left(stairs.coat(f.MATT(colour)), depth, 1.8)
    for depth, y, art in ((1.2, 1.75, f.FERN), (2.1, 1.95, f.POPPY), (2.95, 2.2, f.SHIP)):
        room.right(picture(art, 0.5, 0.62), depth, y)
    room.put(ornaments.fern(f.BRASS, 1.15), 1.1, 1.2)
    room.put(rug(f.RED_RUG, 1.1, 2.6), -0.25, 1.9)
    room.hang(lamps.bowl_pendant(0.95, 220, radius=0.24), -0.1, 1.7)
    room.hang(lamps.globe_pendant(0.3, 0.12, 50), 1.1, 3.3)
    return room


def landing() -> Room:
    """The head of the stair, under a skylight."""
    room = _hall("landing", f.BOARDS("#927254"))
    room.put(rug(f.MATT("#241f19"), 2.2, 0.9), 0.45, 4.1)
    rail = stairs.balustrade(8, 0, f.IVORY, f.MAHOGANY) + stairs.newel(f.MAHOGANY)
    room.put(rail + stairs.newel(f.MAHOGANY).moved(2.03), -0.55, 3.6)
    room.back(picture(f.LOCH, 1.6, 1.0, border=0.1), 0, 1.9)
    for x in (-1.22, 1.22):
        room.back(lamps.sconce(), x, 1.9)
    pane = architecture.overhead(picture(f.GLAZE("#515f71"), 0.42, 0.55, f.IVORY, 0.048))
    for x in spread(1.56, 3):
        for depth in (2.75, 3.4):
            room.hang(pane, x, depth)
    room.hang(architecture.overhead(architecture.roundel(0.36, f.ROSETTE("#dfdbd2"))), 0, 1.6)
    room.left(architecture.door(f.IVORY), 2.9)
    room.left(
        topped(
            storage.shelving((1.2, 1.15, 0.3), f.MAHOGANY, [storage.books(f.OLD_BOOKS)]),
            (ornaments.fern(f.CHINA, 0.6), 0, 0.1),
        ),
        1.3,
    )
    room.left(picture(f.CHART, 0.9, 0.6), 1.3, 2.1)
    room.right(architecture.door(f.IVORY), 1.1)
    chest = storage.cabinet((0.95, 0.85, 0.45), (2, 3), f.WALNUT)
    room.right(topped(chest, (lamps.table_lamp(f.GLAZE("#78433c"), candela=320), 0, 0.04)), 2.6)
    room.right(picture(f.ROSES, 0.5, 0.62), 2.6, 2.05)
    room.put(rug(f.RED_RUG, 1.3, 2.6), 0, 1.9)
    room.hang(lamps.bowl_pendant(0.95, 170, radius=0.24), 0, 1.6)
    return room
