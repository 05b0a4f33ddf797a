"""The day rooms of a town house."""

from __future__ import annotations

from .. import finishes as f
from ..furniture import (
    architecture,
    lamps,
    ornaments,
    seating,
    storage,
    tables,
)
from ..furniture.ornaments import picture, rug, vase
from ..room import Room, topped
from ..textures import papers


def living() -> Room:
    """A Georgian drawing room in peacock damask and gold velvet."""
    room = Room("living", "living", ["town"], 5.4, 3.0, 4.4)
    paper = f.pattern("damask-peacock", lambda: papers.damask("#3a8a8e", "#74b4a4"), 0.75)
    gold, crimson = f.MATT("#d09a34"), f.MATT("#a83430")
    room.line(f.PARQUET("#c08a50"), paper, f.PLASTER("#a9bcb0"))
    architecture.wainscot(room, 0.9, f.IVORY)
    architecture.cornice(room, "#e6dfcc")
    architecture.plasterwork(room, "#e6dfcc", 2.0)
    architecture.chimney_breast(room, 1.7, paper, "#e6dfcc")
    mantel = topped(
        architecture.fireplace(f.MARBLE, f.ENCAUSTIC),
        (ornaments.mantel_clock(), 0, 0.13),
        (ornaments.candlestick().moved(0.36).paired(), 0, 0.13),
        (vase(f.GLAZE("#3c64a8"), 0.3).moved(0.62).paired(), 0, 0.13),
    )
    room.put(mantel, 0, 4.1)
    room.put(picture(f.SUNSET, 1.15, 0.85, border=0.1), 0, 4.095, y=2.0)
    books = storage.books(f.OLD_BOOKS, [vase(f.CHINA, 0.22), ornaments.plate()])
    for x, width in ((-1.62, 1.3), (1.62, 1.31)):
        room.back(
            storage.shelving(
                (width, 2.5, 0.3), f.IVORY, [books], base=0.85, lining=f.MATT("#b0583c")
            ),
            x,
        )
    room.put(rug(f.RED_RUG, 3.2, 2.5), 0, 2.2)
    room.left(seating.sofa(2.0, gold, [crimson, f.CHINTZ, f.MATT("#2f6468")]), 2.25)
    room.left(picture(f.LOCH, 1.3, 0.85, border=0.09), 2.25, 1.9)
    room.put(lamps.floor_lamp(f.BRASS, candela=600), -2.3, 3.6)
    room.put(
        topped(tables.pedestal_table(0.28, 0.62, f.MAHOGANY), (ornaments.fern(f.BRASS, 0.9), 0)),
        -2.25,
        0.85,
    )
    room.put(seating.wing_chair(crimson, gold), 1.35, 3.2, -40)
    low_table = tables.table(1.1, 0.6, f.MAHOGANY, height=0.42)
    flowers = ornaments.bouquet(f.CHINA, ["#f0e0c8", "#e88890"])
    room.put(
        topped(low_table, (flowers, 0.25), (storage.book_pile(f.NEW_BOOKS, 2), -0.25)),
        -0.5,
        2.3,
        20,
    )
    commode = storage.cabinet((1.2, 0.86, 0.46), (2, 3), f.MAHOGANY, 0.14)
    lamp = lamps.table_lamp(f.GLAZE("#c8503c"), candela=450)
    room.right(topped(commode, (lamp, -0.35, 0.05), (ornaments.bust(f.CHINA), 0.35)), 2.7)
    room.right(picture(f.LADY, 0.7, 0.9), 2.7, 2.0)
    room.right(architecture.door(f.IVORY), 1.15)
    room.hang(lamps.chandelier(0.95, 1500), 0, 2.0)
    return room
