"""The bedrooms of a town house, as other households furnish them."""

from __future__ import annotations

from .. import finishes as f
from ..furniture import (
    architecture,
    beds,
    belongings,
    lamps,
    ornaments,
    seating,
    storage,
    tables,
    toys,
    workplace,
)
from ..furniture.ornaments import mounted_print, picture, rug
from ..room import Room, topped
from . import bedrooms
from .town_variants import NOVELS

CLOTHES = ("#d9d6ce", "#3d4a61", "#8a8478", "#2b2b2d", "#96593f", "#a9b4bd", "#5d6b55")


def bedroom_plain() -> Room:
    """A bed against the side wall, and clothes on a rail."""
    room = bedrooms.bedroom().emptied("plain")
    room.line(f.BOARDS("#c0aa8b"), f.PLASTER("#c8c2b6"), f.CEILING)
    architecture.skirting(room, f.IVORY)
    room.run(architecture.RAIL, f.IVORY, 2.55)
    room.left(beds.bed(1.5, f.MATT("#77797a"), f.LINEN, f.MATT("#a8874f")), 2.3)
    room.left(picture(f.TIDE, 1.3, 0.75, f.PINE, 0.025), 2.3, 2.02)
    bedside = storage.cabinet((0.42, 0.55, 0.42), (1, 2), f.OAK, 0.2)
    for depth in (1.1, 3.5):
        room.left(topped(bedside, (lamps.table_lamp(f.IRON, candela=310), 0, 0.02)), depth)
    room.back(belongings.clothes_rail(CLOTHES, f.IRON), 0.9)
    room.back(storage.shelf(1.5, f.OAK, NOVELS), 0.9, 2.0)
    room.right(storage.cabinet((1.1, 1.0, 0.45), (1, 4), f.OAK), 2.2)
    room.right(belongings.gallery([f.OLD_TOWN, f.FERN, f.DUNES], f.IRON), 2.1, 1.85)
    room.person("standing", 0.9, 3.2, 170)
    room.put(rug(f.KILIM, 1.2, 2.2), 0.8, 2.0)
    room.put(ornaments.fig(1.8, f.CHINA), 1.55, 0.9)
    room.hang(lamps.paper_lantern(0.55, 0.32, 210, 0.6), 0, 2.0)
    return room


def bedroom_brass() -> Room:
    """A brass bed between fitted wardrobes."""
    room = bedrooms.bedroom().emptied("brass")
    room.line(f.BOARDS("#84654a"), f.PLASTER("#b3a79b"), f.CEILING)
    architecture.wainscot(room, 1.1, f.IVORY)
    architecture.cornice(room, "#dfdbd2")
    room.back(beds.brass_bed(1.4, f.TARTAN, f.MATT("#5d6b55")), 0)
    for x in (-1.5, 1.5):
        room.back(storage.wardrobe(1.05, f.IVORY, 2.5), x)
    room.back(picture(f.MOOR, 1.0, 0.65), 0, 1.95)
    lamp = lamps.table_lamp(f.GLAZE("#5d6b55"), f.AMBER_SHADE, 480)
    chest = storage.cabinet((1.0, 0.9, 0.45), (2, 3), f.MAHOGANY)
    room.left(topped(chest, (lamp, 0.25, 0.03)), 2.0)
    room.left(picture(f.HEIRESS, 0.55, 0.7), 1.6, 2.0)
    room.right(ornaments.round_mirror(0.3), 2.2, 1.95)
    room.put(seating.wing_chair(f.MATT("#9a8a6c"), f.CHINTZ), 1.4, 1.5, -110)
    room.put(lamps.floor_lamp(f.BRASS, candela=330), 1.75, 2.9)
    room.put(rug(f.RED_RUG, 2.0, 1.3), 0, 1.3)
    room.hang(lamps.hall_lantern(0.45, 150), 0, 1.8)
    return room


def nursery_cot() -> Room:
    """A cot and a nursing chair."""
    room = bedrooms.nursery().emptied("cot")
    room.line(f.BOARDS("#c5ac8b"), f.PLASTER("#cdc5b4"), f.CEILING)
    architecture.wainscot(room, 1.2, f.SATIN("#a3b0a3"))
    architecture.cornice(room, "#e3e2dc")
    teddy = toys.teddy(f.MATT("#a3896d"))
    room.back(belongings.cot(f.IVORY, f.CHINTZ), -0.6)
    room.back(belongings.gallery([f.DUNES, f.FERN, f.POPPY], f.PINE), -0.4, 1.95)
    room.put(seating.wing_chair(f.MATT("#a9a08e"), f.GINGHAM), 0.85, 2.3, -70)
    room.put(lamps.floor_lamp(f.PINE, f.ROSE_SHADE, 330), 1.2, 3.2)
    room.left(topped(storage.cabinet((1.0, 0.9, 0.45), (2, 3), f.PINE), (teddy, 0.2)), 1.7)
    room.left(
        storage.shelf(1.2, f.IVORY, storage.books(f.NEW_BOOKS, [teddy.scaled(0.5)])), 1.7, 1.9
    )
    room.right(mounted_print(f.SUNFLOWERS, 0.6, 0.75, f.PINE), 1.4, 1.95)
    room.put(rug(f.TICKING("#e9e5dd"), 1.5, 1.3), 0, 1.6)
    room.hang(lamps.paper_lantern(0.55, 0.22, 140, 1), 0, 1.7)
    return room


def nursery_teenager() -> Room:
    """A single bed, a desk and posters."""
    room = bedrooms.nursery().emptied("teenager")
    room.line(f.CARPET_TILES("#7d7a74"), f.PLASTER("#a7adb2"), f.CEILING)
    architecture.skirting(room, f.IVORY)
    room.put(beds.bed(0.9, f.PINE, f.MATT("#47546b"), f.TARTAN), -1.0, 2.5)
    lamp = lamps.table_lamp(f.GLAZE("#9b584e"), candela=340)
    desk = tables.modern_table(1.4, 0.6, f.PINE, f.IRON)
    room.back(topped(desk, (workplace.monitor(), -0.15, -0.1), (lamp, 0.45)), 0.75)
    room.put(seating.office_chair(f.MATT("#34363a")), 0.6, 2.75, 175)
    for seed, y in enumerate((1.7, 2.15)):
        room.back(storage.shelf(1.5, f.PINE, NOVELS, seed), 0.7, y)
    room.left(lamps.string_lights(2.8), 1.9, 2.7)
    for depth, y, art in ((1.2, 1.8, f.PEAKS), (2.0, 1.9, f.ARCS), (2.8, 1.75, f.OLD_TOWN)):
        room.left(picture(art, 0.6, 0.85, f.IRON, 0.012), depth, y)
    room.right(belongings.guitar(f.GLAZE("#7a3d36")), 2.3, 1.3)
    room.right(
        topped(storage.cabinet((0.9, 0.8, 0.42), (1, 3), f.PINE), (ornaments.fern(), 0)), 1.2
    )
    room.hang(lamps.cluster(0.55, 150, f.OPAL), 0, 1.8)
    return room


PLANS = [bedroom_plain, bedroom_brass, nursery_cot, nursery_teenager]
