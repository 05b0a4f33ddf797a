"""The upstairs rooms of a town house."""

from __future__ import annotations

from .. import finishes as f
from ..furniture import (
    architecture,
    beds,
    lamps,
    ornaments,
    seating,
    storage,
    trade,
)
from ..furniture.ornaments import mounted_print, picture, rug
from ..room import Room, topped
from ..textures import papers


def bedroom() -> Room:
    """Blue vines, and a bed under a coral coronet."""
    room = Room("bedroom", "bedroom", ["town"], 4.2, 3.0, 4.2)
    paper = f.pattern(
        "vines-blue",
        lambda: papers.vines(
            "#4a70a0", ("#9db8c4", "#7898b4"), ("#f0e2cc", "#e8a090", "#c86050"), 7
        ),
        0.9,
    )
    coral = f.MATT("#dc8068")
    room.line(f.BOARDS("#c89c68"), paper, f.PLASTER("#c8b8a8"))
    architecture.skirting(room, f.IVORY)
    architecture.cornice(room, "#e6dfcc")
    architecture.plasterwork(room, "#eee6d4", 1.9, 0.38)
    room.back(beds.coronet(coral), 0)
    room.put(beds.bed(1.5, f.MATT("#e0c890"), f.CHINTZ, coral), 0, 3.0)
    bedside = storage.cabinet((0.48, 0.62, 0.42), (1, 2), f.WALNUT, 0.2)
    for x, art in ((-1.45, f.FERN), (1.45, f.POPPY)):
        room.put(topped(bedside, (lamps.table_lamp(f.CHINA, candela=280), 0)), x, 3.88)
        room.back(mounted_print(art, 0.46, 0.6, ornaments.GILT), x, 1.9)
    room.put(rug(f.BLUE_RUG, 2.8, 1.9), 0, 1.9)
    room.left(
        topped(storage.wardrobe(1.25, f.WALNUT), (trade.hat_boxes(["#d89888", "#88a8a0"]), 0.2)),
        2.3,
    )
    room.left(picture(f.ROSES, 0.55, 0.7), 0.95, 1.8)
    dressing = storage.cabinet((1.1, 0.8, 0.45), (2, 2), f.IVORY, 0.35)
    flowers = ornaments.bouquet(f.GLAZE("#4a70a0"), ["#f4e8d8", "#e8a090"])
    room.right(topped(dressing, (flowers, -0.35), (lamps.small_lamp(f.ROSE_SHADE), 0.38)), 2.5)
    room.right(ornaments.round_mirror(0.4), 2.5, 1.65)
    room.put(seating.stool(0.46, f.IVORY, coral), 1.35, 2.3)
    room.right(architecture.door(f.IVORY), 1.0)
    room.put(seating.sofa(0.88, f.MATT("#e0c890"), [coral]), -1.4, 1.0, 55)
    room.hang(lamps.drum_pendant(0.95, 950, f.ROSE_SHADE, 0.22, 1.4), 0, 1.9)
    return room
