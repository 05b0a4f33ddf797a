"""Shops and offices, as other tenants fit them out."""

from __future__ import annotations

from modelling.material import Finish
from modelling.mesh import Mesh

from .. import finishes as f
from ..furniture import (
    architecture,
    belongings,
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
from . import offices, shops
from .bedroom_variants import CLOTHES
from .town_variants import NOVELS


def bookshop_gallery() -> Room:
    """Paintings on white walls, and pots on plinths."""
    room = shops.bookshop().emptied("gallery")
    room.line(f.PARQUET("#a88b6a"), f.WHITEWASH, f.CEILING)
    architecture.skirting(room, f.IVORY)
    architecture.cornice(room, "#dfdbd2")
    room.back(picture(f.EMBERS, 1.4, 1.7, f.PINE, 0.03), -1.7, 1.9)
    room.back(picture(f.MOOR, 1.6, 1.05, border=0.1), 0.4, 1.95)
    room.back(architecture.door(f.IVORY), 2.4)
    room.left(picture(f.HARBOUR, 1.5, 1.0, f.OAK, 0.05), 1.5, 1.9)
    room.left(belongings.gallery([f.ELDER, f.FERN, f.ROSES, f.POPPY, f.LOCH], f.IRON), 3.6, 1.9)
    room.right(picture(f.TIDE, 1.2, 1.5, f.PINE, 0.03), 1.5, 1.9)
    room.right(mounted_print(f.OLD_TOWN, 1.2, 0.9), 3.4, 1.9)
    plinth = tables.counter(0.5, f.IVORY, f.IVORY, 1.05, 0.45)
    for x, depth, piece in (
        (-1.5, 1.5, vase(f.GLAZE("#445776"), 0.55)),
        (0.2, 2.7, ornaments.bust(f.BRONZE).scaled(1.4)),
        (1.6, 1.3, vase(f.GLAZE("#8e574c"), 0.4)),
    ):
        room.put(topped(plinth, (piece, 0)), x, depth)
    room.put(belongings.easel(f.HEIRESS), 1.9, 3.7, -25)
    room.person("standing", -1.5, 3.7, 185)
    room.person("standing", 2.0, 2.3, 115)
    for x in (-1.6, 1.6):
        room.hang(lamps.starburst(0.75, 750, f.IRON), x, 2.5)
    return room


def shop_outfitter() -> Room:
    """Clothes on rails, under shelves of boxes."""
    room = shops.shop().emptied("outfitter")
    room.line(f.BOARDS("#8f7559"), f.PLASTER("#c2b9a8"), f.CEILING, f.BRICK)
    architecture.skirting(room, f.IRON)
    architecture.beams(room, f.WALNUT, [1.0, 3.4])
    boxes = storage.cartons(f.PACKETS)
    for place, colours in ((room.left, CLOTHES), (room.right, CLOTHES[::-2])):
        place(belongings.clothes_rail(colours, f.BRASS, 2.2), 2.4)
        place(storage.shelf(2.2, f.WALNUT, boxes), 2.4, 2.05)
    counter = tables.counter(1.9, f.WALNUT, f.OAK)
    room.put(
        topped(counter, (trade.till(), 0.6), (trade.handbag(f.SATIN("#744b40")), -0.5)), 0.6, 3.4
    )
    room.person("working", 0.9, 4.0, 0, chance=2)
    room.person("standing", -1.6, 2.6, -105)
    room.back(picture(f.MIRROR, 0.8, 1.8, f.WALNUT), -1.5, 1.25)
    room.back(mounted_print(f.OLD_TOWN, 1.5, 1.0), 0.7, 2.15)
    hats = trade.hat_boxes(["#77797a", "#a8874f"])
    room.put(topped(tables.table(1.3, 0.7, f.OAK), (hats, -0.3), (ornaments.fern(), 0.35)), 0, 1.5)
    for x in (-1.2, 1.2):
        room.hang(lamps.cluster(0.95, 950, f.OPAL), x, 2.2)
    return room


def _office_shell(suffix: str, floor: str, back: Finish) -> Room:
    room = offices.canteen().emptied(suffix)
    room.line(f.CARPET_TILES(floor), f.PLASTER("#cfcfcb"), f.SQUARES("#d6d6d3"), back)
    architecture.skirting(room, f.IRON)
    return room


def canteen_sofas() -> Room:
    """Sofas for a break."""
    room = _office_shell("sofas", "#77746e", f.PLASTER("#66766f"))
    grey = f.MATT("#7f8386")
    room.back(seating.modern_sofa(2.3, grey, [f.MATT("#b69e71")]), -0.4)
    room.back(picture(f.TIDE, 1.6, 1.0, f.PINE, 0.03), -0.4, 1.85)
    for x, yaw in ((-1.3, 130), (0.7, -135)):
        room.put(seating.modern_sofa(0.85, f.MATT("#96593f")), x, 2.2, yaw)
    room.put(tables.pedestal_table(0.45, 0.42, f.PINE, f.IRON), -0.3, 3.1)
    room.put(rug(f.KILIM, 2.8, 2.0), -0.3, 3.0)
    room.right(storage.shelving((1.8, 2.0, 0.32), f.PINE, [NOVELS], base=0.7), 2.6)
    room.left(mounted_print(f.OLD_TOWN, 1.4, 0.95), 2.4, 1.8)
    room.put(lamps.floor_lamp(f.IRON, candela=480), 1.3, 4.3)
    room.put(ornaments.fig(1.9, f.CHINA), -1.7, 0.95)
    room.hang(lamps.halo(0.55, 0.5, 560), -0.3, 2.6)
    return room


def canteen_workshop() -> Room:
    """A shared table between whiteboards."""
    room = _office_shell("workshop", "#55595e", f.PLASTER("#b9b2a2"))
    laptops: list[tuple[Mesh, float]] = [(workplace.monitor(0.36), x) for x in (-0.7, 0.6)]
    room.put(topped(tables.modern_table(2.4, 1.0, f.PINE, f.IRON), *laptops), 0, 2.8)
    for x in spread(2.2, 3):
        room.put(seating.office_chair(f.MATT("#34363a")), x, 2.05, 180 + 14 * x)
    room.back(workplace.screen(1.5), -0.6, 1.3)
    room.back(architecture.door(f.OAK, rows=1), 1.5)
    room.left(picture(f.WHITEBOARD, 2.2, 1.15, f.STEEL, 0.03), 2.6, 1.6)
    room.person("standing", -1.65, 3.2, -110)
    room.right(belongings.gallery([f.ARCS, f.CHART, f.PEAKS, f.TILES, f.DUNES], f.IRON), 2.5, 1.8)
    room.right(storage.shelving((1.8, 1.1, 0.34), workplace.WHITE_LAMINATE, [NOVELS]), 2.5)
    room.put(seating.office_chair(f.MATT("#34363a")), -0.4, 3.6, 10)
    room.hang(ornaments.trailing_plant(f.CHINA, 0.75), -1.8, 4.3)
    room.put(ornaments.fig(1.6, f.CHINA), 1.7, 0.95)
    for depth in (1.6, 3.4):
        room.hang(lamps.light_bar(2.2, 0.45, 900), 0, depth)
    return room


PLANS = [bookshop_gallery, shop_outfitter, canteen_sofas, canteen_workshop]
