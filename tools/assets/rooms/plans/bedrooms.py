"""The upstairs rooms of a town house."""

from __future__ import annotations

from modelling.solids import cylinder

from .. import finishes as f
from ..furniture import (
    architecture,
    bathing,
    beds,
    cooking,
    lamps,
    ornaments,
    seating,
    storage,
    toys,
    trade,
)
from ..furniture.ornaments import mounted_print, picture, rug, vase
from ..room import Room, topped
from ..textures import papers


def bedroom() -> Room:
    """Pale blue walls, and a bed under a coronet."""
    room = Room("bedroom", "bedroom", ["town"], 4.2, 3.0, 4.2)
    paper = f.PLASTER("#b9bfc2")
    coral = f.MATT("#ac8074")
    room.line(f.BOARDS("#ac9173"), paper, f.CEILING)
    architecture.skirting(room, f.IVORY)
    architecture.cornice(room, "#dfdbd2")
    architecture.plasterwork(room, "#e6e3da", 1.9, 0.38)
    room.back(beds.coronet(coral), 0)
    room.put(beds.bed(1.5, f.MATT("#c9bea5"), f.CHINTZ, coral), 0, 3.0)
    bedside = storage.cabinet((0.48, 0.62, 0.42), (1, 2), f.WALNUT, 0.2)
    for x, art in ((-1.45, f.FERN), (1.45, f.POPPY)):
        room.put(topped(bedside, (lamps.table_lamp(f.CHINA, candela=380), 0)), x, 3.88)
        room.back(mounted_print(art, 0.46, 0.6, ornaments.GILT), x, 1.9)
    room.put(rug(f.BLUE_RUG, 2.8, 1.9), 0, 1.9)
    room.left(
        topped(storage.wardrobe(1.25, f.WALNUT), (trade.hat_boxes(["#b6978f", "#909f9b"]), 0.2)),
        2.3,
    )
    room.left(picture(f.ROSES, 0.55, 0.7), 0.95, 1.8)
    dressing = storage.cabinet((1.1, 0.8, 0.45), (2, 2), f.IVORY, 0.35)
    flowers = ornaments.bouquet(f.GLAZE("#53647b"), ["#ebe5de", "#c29f97"])
    room.right(topped(dressing, (flowers, -0.35), (lamps.small_lamp(f.ROSE_SHADE), 0.38)), 2.5)
    room.right(ornaments.round_mirror(0.4), 2.5, 1.65)
    room.put(seating.stool(0.46, f.IVORY, coral), 1.35, 2.3)
    room.person("sitting", 1.3, 2.3, 90, 0.46)
    room.right(architecture.door(f.IVORY), 1.0)
    room.put(seating.sofa(0.88, f.MATT("#c9bea5"), [coral]), -1.4, 1.0, 55)
    room.hang(lamps.drum_pendant(0.95, 220, f.ROSE_SHADE, 0.22, 1.4), 0, 1.9)
    return room


def master_bedroom() -> Room:
    """A four-poster in grey damask."""
    room = Room("master-bedroom", "bedroom", ["town"], 5.4, 3.0, 4.4)
    paper = f.pattern("damask-grey", lambda: papers.damask("#b3aca6", "#c0bab3"), 0.5)
    gold, green = f.MATT("#b4a079"), f.MATT("#526e63")
    room.line(f.PARQUET("#9c8060"), paper, f.CEILING)
    architecture.wainscot(room, 0.8, f.IVORY)
    architecture.cornice(room, "#dfdbd2")
    architecture.plasterwork(room, "#e6e3da", 1.6, 0.4)
    room.back(beds.four_poster(f.MAHOGANY, gold, green, gold), -0.7)
    bedside = topped(
        storage.cabinet((0.5, 0.66, 0.42), (1, 3), f.MAHOGANY, 0.14),
        (lamps.table_lamp(f.BRASS, candela=380), 0),
    )
    for x, art in ((-2.15, f.ROSES), (0.75, f.FERN)):
        room.put(bedside, x, 4.07)
        room.back(picture(art, 0.5, 0.65), x, 1.95)
    room.back(
        topped(storage.wardrobe(1.25, f.MAHOGANY, 2.15), (vase(f.GLAZE("#445776"), 0.36), 0)), 1.92
    )
    room.put(rug(f.BLUE_RUG, 3.6, 2.2), 0, 1.7)
    room.put(
        topped(
            storage.cabinet((1.2, 0.48, 0.42), (3, 1), f.WALNUT, 0.06),
            (ornaments.sleeping_cat(f.MATT("#aa876a")), 0.2),
        ),
        -0.7,
        1.85,
    )
    room.right(seating.sofa(1.6, green, [gold, f.CHINTZ]), 2.2)
    room.right(picture(f.LOCH, 1.2, 0.8), 2.2, 1.85)
    room.put(lamps.floor_lamp(f.BRASS, f.ROSE_SHADE, 470), 2.3, 0.95)
    room.left(
        topped(
            storage.cabinet((1.1, 0.95, 0.46), (2, 4), f.MAHOGANY),
            (ornaments.bouquet(f.CHINA, ["#ebe5de", "#a97b88"]), 0.3),
        ),
        1.3,
    )
    room.left(picture(f.MIRROR, 0.7, 1.0), 1.3, 1.8)
    room.left(architecture.door(f.IVORY), 2.9)
    room.hang(lamps.chandelier(0.95, 290, f.ROSE_SHADE, 5), 0, 1.6)
    return room


def nursery() -> Room:
    """Bunks under a starry ceiling."""
    room = Room("nursery", "bedroom", ["town"], 3.2, 3.0, 3.6)
    paper = f.pattern(
        "stripes-sky", lambda: papers.stripes(("#c2cacb", 0.5), ("#d9d8d1", 0.5)), 0.22
    )
    night = f.pattern("stars", lambda: papers.stars("#41516e", "#ddd2ae"), 1.2)
    colours = ("#9b584e", "#c4af7b", "#65897a", "#475d80", "#c3999c")
    room.line(f.BOARDS("#c5ac8b"), paper, night)
    architecture.wainscot(room, 0.8, f.SATIN("#cdbd92"))
    architecture.band(room, 2.62, 2.99, night)
    room.run(architecture.RAIL, f.IVORY, 2.62)
    room.put(beds.bunk_bed(f.IVORY, f.GINGHAM, f.MATT("#475d80")), 0.55, 3.08, -90)
    room.put(toys.teddy(f.MATT("#a3896d")), 0.1, 3.0, 10, 1.49)
    room.back(toys.bunting(3.0, colours), 0, 2.56)
    room.left(toys.bunting(2.8, colours), 1.9, 2.56)
    room.right(toys.bunting(2.2, colours), 1.4, 2.56)
    chest = storage.cabinet((0.8, 0.85, 0.44), (1, 3), f.SATIN("#a06358"))
    room.back(topped(chest, (lamps.table_lamp(f.GLAZE("#c4af7b"), candela=260), 0, 0.04)), -1.12)
    books = storage.books(f.NEW_BOOKS, [toys.teddy(f.MATT("#cec3b4")).scaled(0.55)])
    room.left(
        topped(
            storage.shelving((1.2, 0.95, 0.3), f.IVORY, [books]), (toys.dolls_house(), 0.2, 0.04)
        ),
        1.9,
    )
    room.left(mounted_print(f.DUNES, 0.5, 0.62, f.PINE), 0.9, 1.6)
    room.right(picture(f.CHART, 1.0, 0.7, f.PINE, 0.04), 1.5, 1.55)
    room.put(rug(f.TILES, 1.7, 1.5), 0, 1.6)
    room.put(toys.rocking_horse(f.SATIN("#e1ddd5"), f.SATIN("#8d4e44")), 0.85, 1.3, 205)
    room.put(seating.pouffe(f.MATT("#65897a")), -0.6, 1.0)
    room.hang(toys.balloon(colours), -0.95, 1.0)
    room.hang(toys.balloon(colours[2:]), 1.05, 1.9)
    room.hang(lamps.drum_pendant(0.9, 170, f.CREAM_SHADE, 0.12, 2.1), 0, 1.7)
    return room


def bathroom() -> Room:
    """Green tiles and a roll-top bath."""
    room = Room("bathroom", "bathroom", ["town"], 3.2, 3.0, 3.6)
    room.line(f.ENCAUSTIC, f.WHITEWASH, f.CEILING)
    architecture.dado(room, 1.4, f.METRO("#678b83"), f.GLAZE("#2a3836"))
    architecture.skirting(room, f.GLAZE("#2a3836"))
    architecture.cornice(room, "#e3e2dc")
    architecture.plasterwork(room, "#e3e2dc", 1.8, 0.3)
    room.put(bathing.bath(f.SATIN("#ae946b")), -0.55, 3.05)
    room.put(
        cooking.tap().scaled(1.3) + cylinder(0.022, 0.6, f.BRASS, 6).moved(y=-0.59),
        -0.55,
        3.5,
        y=0.6,
    )
    room.back(ornaments.round_mirror(0.38), -0.5, 2.0)
    for x in (-1.22, 0.22):
        room.back(lamps.sconce(f.OPAL), x, 1.9)
    room.back(bathing.lavatory(), 1.05)
    room.right(bathing.basin(), 1.9)
    room.right(picture(f.MIRROR, 0.55, 0.75, f.BRASS, 0.035), 1.9, 1.9)
    room.right(
        storage.shelf(0.7, f.MARBLE, storage.row_of(trade.BOTTLES, 0.15), depth=0.14), 0.9, 1.65
    )
    room.left(bathing.towel_rail([f.LINEN, f.MATT("#b9968b")]), 1.9, 1.25)
    room.left(mounted_print(f.FERN, 0.5, 0.65, f.BRASS), 2.3, 2.0)
    room.left(mounted_print(f.POPPY, 0.5, 0.65, f.BRASS), 1.5, 2.0)
    room.put(topped(seating.stool(0.6, f.TEAK, f.TEAK), (ornaments.fern(f.CHINA), 0)), -1.12, 0.95)
    room.put(rug(f.TICKING("#e9e5dd"), 1.1, 0.65), -0.4, 2.2)
    room.hang(ornaments.trailing_plant(f.CHINA, 0.8), 1.1, 2.7)
    room.hang(lamps.bowl_pendant(0.95, 380, radius=0.22), 0, 1.8)
    room.hang(lamps.downlight() + lamps.spot(310, 60).moved(y=-0.15), -0.55, 2.95)
    return room
