"""The day rooms of a town house, as other households furnish them.

The street sees mostly ceilings, pendants and the tops of walls, so those differ the most.
"""

from __future__ import annotations

from modelling.material import Finish
from modelling.mesh import Mesh

from .. import finishes as f
from ..furniture import (
    architecture,
    belongings,
    cooking,
    heirlooms,
    joinery,
    lamps,
    ornaments,
    seating,
    storage,
    tables,
    trade,
    workplace,
)
from ..furniture.ornaments import mounted_print, picture, rug, vase
from ..room import Room, topped
from . import town

NOVELS = storage.books(f.NEW_BOOKS, [vase(f.CHINA, 0.2), ornaments.fern(f.CHINA, 0.3)])
CLASSICS = storage.books(f.OLD_BOOKS, [vase(f.BRASS, 0.2)])


def _coffee_table(wood: Finish) -> Mesh:
    table = tables.modern_table(1.0, 0.55, wood, wood, 0.4)
    return topped(table, (storage.book_pile(f.NEW_BOOKS, 3), -0.2), (vase(f.CHINA, 0.16), 0.25))


def living_modern() -> Room:
    """Pale and spare, under one large lantern."""
    room = town.living().emptied("modern")
    grey, rust = f.MATT("#8d8b86"), f.MATT("#96593f")
    room.line(f.BOARDS("#bfa687"), f.WHITEWASH, f.CEILING)
    architecture.skirting(room, f.IVORY)
    room.run(architecture.WALL_CORNICE, f.IVORY, room.height)
    room.back(seating.modern_sofa(2.4, grey, [rust, f.LINEN, f.TICKING("#e9e5dd")]), -0.5)
    room.back(picture(f.TIDE, 1.3, 1.45, f.PINE, 0.025), -0.5, 1.95)
    room.put(lamps.floor_lamp(f.IRON, candela=520), 1.15, 3.95)
    room.put(ornaments.fig(2.4, f.CHINA), 2.1, 3.7)
    room.put(rug(f.KILIM, 3.0, 2.0), -0.3, 2.5)
    room.put(_coffee_table(f.OAK), -0.5, 2.6, 5)
    room.put(seating.modern_sofa(0.85, rust, [f.LINEN]), 1.1, 1.7, -130)
    lamp = lamps.table_lamp(f.GLAZE("#30353a"), candela=330)
    sideboard = storage.cabinet((1.9, 0.7, 0.44), (3, 1), f.OAK, 0.2)
    room.left(topped(sideboard, (lamp, 0.6, 0.03), (vase(f.CHINA, 0.4), -0.5)), 2.2)
    room.left(belongings.gallery([f.OLD_TOWN, f.DUNES, f.FERN, f.ARCS, f.MOOR], f.IRON), 2.2, 2.0)
    for seed, y in enumerate((1.35, 1.8, 2.25)):
        room.right(storage.shelf(2.2, f.OAK, NOVELS, seed), 2.1, y)
    room.hang(lamps.paper_lantern(0.72, 0.36, 190), -0.2, 1.9)
    return room


def living_panelled() -> Room:
    """Portraits on dark panelling, and a piano."""
    room = town.living().emptied("panelled")
    paint, velvet = "#7d8784", f.MATT("#8f7444")
    room.line(f.PARQUET("#7d5e43"), f.PLASTER(paint), f.CEILING)
    architecture.wainscot(room, 0.9, f.SATIN("#56605e"))
    architecture.wall_panels(room, 1.05, 2.55, f.PLASTER(paint), 1.1)
    architecture.cornice(room, "#d3cebf")
    architecture.coffers(room, f.IVORY, 4, 3)
    lamp = lamps.table_lamp(f.BRASS, f.AMBER_SHADE, 520)
    room.back(topped(heirlooms.piano(f.BOG_OAK), (lamp, 0.45, 0.06)), -1.3)
    room.put(seating.stool(0.5, f.BOG_OAK, velvet), -1.3, 3.45)
    room.person("typing", -1.3, 3.4, 180, 0.49)
    room.back(ornaments.round_mirror(0.36).moved(z=0.02), -1.4, 2.05)
    room.back(storage.shelving((1.9, 2.6, 0.32), f.BOG_OAK, [CLASSICS], base=0.8), 1.3)
    room.put(picture(f.ELDER, 0.8, 1.05, border=0.1), 2.675, 2.75, -90, 1.9)
    room.put(picture(f.HEIRESS, 0.8, 1.05, border=0.1), -2.675, 1.65, 90, 1.9)
    room.right(lamps.sconce().moved(z=0.02), 1.65, 1.95)
    room.left(lamps.sconce().moved(z=0.02), 2.75, 1.95)
    room.right(seating.sofa(1.9, velvet, [f.TARTAN, f.MATT("#42585a")]), 2.2)
    room.put(seating.wing_chair(f.SATIN("#6b4336"), f.TARTAN), -1.7, 1.7, 65)
    room.put(lamps.floor_lamp(f.BRASS, f.AMBER_SHADE, 620), 2.3, 0.8)
    room.put(rug(f.BLUE_RUG, 3.0, 2.3), 0, 2.1)
    room.put(topped(seating.pouffe(velvet), (storage.book_pile(f.OLD_BOOKS, 2), 0)), 0.2, 2.1)
    room.hang(lamps.hall_lantern(0.55, 210), 0, 2.2)
    return room


def living_painter() -> Room:
    """Bare brick, beams, canvases and plants."""
    room = town.living().emptied("painter")
    olive = f.MATT("#6d7053")
    room.line(f.BOARDS("#8f7559"), f.PLASTER("#c9c0ae"), f.CEILING, f.BRICK)
    architecture.skirting(room, f.IVORY)
    architecture.beams(room, f.OAK, [1.2, 3.0])
    room.back(picture(f.EMBERS, 1.1, 1.4, f.IRON, 0.02), 1.3, 1.85)
    room.back(storage.shelving((1.5, 2.1, 0.3), f.PINE, [NOVELS]), -1.7)
    room.put(belongings.easel(f.HARBOUR), 0.1, 3.2, -20)
    room.person("working", -0.05, 2.55, 165)
    room.left(seating.sofa(1.9, olive, [f.KILIM, f.MATT("#b69e71")]), 2.0)
    room.left(picture(f.HARBOUR, 1.5, 0.95, f.PINE, 0.03), 2.0, 1.95)
    room.put(lamps.floor_lamp(f.PINE, candela=560), -2.3, 3.35)
    bench = tables.table(1.7, 0.6, f.PINE)
    lamp = lamps.table_lamp(f.GLAZE("#8a9a8c"), candela=380)
    room.right(topped(bench, (lamp, -0.55), (trade.JARS[1], 0.1), (ornaments.fern(), 0.5)), 2.3)
    room.right(mounted_print(f.SUNFLOWERS, 0.7, 0.9, f.PINE), 1.5, 1.95)
    room.right(belongings.guitar(f.TEAK), 2.5, 1.45)
    room.put(rug(f.RED_RUG, 2.2, 1.6), -0.7, 1.8)
    room.put(ornaments.fig(2.0), 2.15, 0.9)
    for x, depth, drop in ((-1.7, 0.7, 0.75), (1.5, 3.5, 0.6)):
        room.hang(ornaments.trailing_plant(ornaments.TERRACOTTA, drop), x, depth)
    room.hang(lamps.cluster(0.75, 200), 0.2, 1.9)
    return room


def lounge_study() -> Room:
    """A wall of books, and a desk under a starburst."""
    room = town.lounge().emptied("study")
    navy = f.MATT("#414c61")
    room.line(f.PARQUET("#a68867"), f.PLASTER("#bdb6a6"), f.CEILING)
    architecture.skirting(room, f.IVORY)
    architecture.cornice(room, "#dfdbd2")
    room.left(storage.shelving((2.4, 2.6, 0.28), f.IVORY, [NOVELS], base=0.75), 2.3)
    room.back(seating.sofa(1.9, navy, [f.MATT("#b69e71"), f.CHINTZ]), 0.1)
    room.back(picture(f.MOOR, 1.4, 0.85, f.OAK, 0.05), 0.1, 1.9)
    room.put(lamps.floor_lamp(f.BRASS, candela=620), 1.6, 3.55)
    lamp = lamps.table_lamp(f.BRASS, f.GREEN_SHADE, 330)
    desk = tables.modern_table(1.4, 0.62, f.WALNUT, f.WALNUT)
    room.right(topped(desk, (workplace.monitor(), 0.15, -0.1), (lamp, -0.48)), 2.2)
    room.put(seating.office_chair(navy), 1.2, 2.15, 95)
    room.right(belongings.gallery([f.HEIRESS, f.OLD_TOWN, f.POPPY, f.TIDE], f.WALNUT), 1.9, 2.05)
    room.put(rug(f.BLUE_RUG, 2.2, 1.7), -0.2, 2.0)
    room.hang(lamps.starburst(0.6, 190), 0, 1.8)
    return room


def lounge_shared() -> Room:
    """A students' room, with posters, guitars and a string of lights."""
    room = town.lounge().emptied("shared")
    brown = f.MATT("#75604e")
    room.line(f.BOARDS("#8a6c4f"), f.PLASTER("#c4bba8"), f.CEILING)
    architecture.skirting(room, f.IVORY)
    room.run(architecture.RAIL, f.IVORY, 2.55)
    architecture.plasterwork(room, "#dfdbd2", 2.0, 0.28)
    room.back(lamps.string_lights(3.8), 0, 2.5)
    room.left(lamps.string_lights(3.2), 2.1, 2.5)
    room.back(seating.sofa(2.1, brown, [f.TARTAN, f.KILIM, f.GINGHAM]), -0.6)
    for x, art in ((-1.2, f.PEAKS), (-0.3, f.EMBERS)):
        room.back(picture(art, 0.6, 0.85, f.IRON, 0.015), x, 1.7)
    room.back(architecture.door(f.IVORY), 1.3)
    stand = storage.cabinet((1.3, 0.5, 0.4), (2, 1), f.PINE)
    room.left(topped(stand, (workplace.monitor(1.0, f.TELEVISION), 0)), 1.9)
    room.left(picture(f.CHART, 1.2, 0.75, f.IRON, 0.015), 1.9, 1.78)
    for depth, wood in ((1.3, f.PINE), (1.9, f.MAHOGANY)):
        room.right(belongings.guitar(wood), depth, 1.3)
    lamp = lamps.table_lamp(f.GLAZE("#a56f4f"), f.AMBER_SHADE, 560)
    room.right(topped(storage.shelving((0.9, 1.1, 0.44), f.PINE, [NOVELS]), (lamp, 0, 0.03)), 2.8)
    room.put(_coffee_table(f.PINE), -0.4, 2.3, -8)
    room.put(seating.pouffe(f.MATT("#7b4039")), 0.9, 1.5)
    room.hang(lamps.paper_lantern(0.6, 0.24, 260, 1), 0, 2.0)
    return room


def parlour_snug() -> Room:
    """Two chairs at the fire."""
    room = town.parlour().emptied("snug")
    wall, tweed = f.PLASTER("#b5a48a"), f.MATT("#6f6a55")
    room.line(f.BOARDS("#86674a"), wall, f.CEILING)
    architecture.skirting(room, f.IVORY)
    architecture.cornice(room, "#dfdbd2")
    architecture.chimney_breast(room, 1.6, wall, "#dfdbd2")
    mantel = architecture.fireplace(f.IVORY, f.METRO("#4f6f63"))
    room.put(topped(mantel, (ornaments.candlestick().moved(0.55).paired(), 0, 0.13)), 0, 3.5)
    room.put(picture(f.MIRROR, 0.95, 1.05, border=0.09), 0, 3.495, y=1.9)
    for x, yaw in ((-0.9, 130), (0.9, -125)):
        room.put(seating.sofa(0.88, tweed, [f.TARTAN]), x, 2.1, yaw)
    room.put(lamps.floor_lamp(f.WALNUT, candela=400), -1.25, 3.2)
    room.left(belongings.gallery([f.ELDER, f.MOOR, f.FERN, f.OLD_TOWN], f.WALNUT), 1.7, 1.95)
    for seed, y in enumerate((1.6, 2.05)):
        room.right(storage.shelf(1.6, f.WALNUT, CLASSICS, seed), 1.7, y)
    room.put(rug(f.KILIM, 1.6, 1.3), 0, 2.2)
    room.hang(lamps.drum_pendant(0.5, 170, f.CREAM_SHADE), 0, 1.7)
    return room


def dining_modern() -> Room:
    """An oak table under three domes."""
    room = town.dining().emptied("modern")
    room.line(f.BOARDS("#b59c7c"), f.WHITEWASH, f.CEILING, f.SLATS("#b89b76"))
    architecture.skirting(room, f.IVORY)
    flowers = ornaments.bouquet(f.CHINA, ["#c9a24e"])
    table = tables.modern_table(2.1, 0.95, f.OAK, f.IRON)
    room.put(topped(table, (flowers, 0.4), (ornaments.fruit_bowl(), -0.4)), 0, 2.3)
    for x, depth, yaw in ((-0.5, 2.95, 0), (0.5, 3.0, -10), (-0.5, 1.65, 180), (0.55, 1.6, 195)):
        room.put(seating.kitchen_chair(f.IRON), x, depth, yaw)
    lamp = lamps.table_lamp(f.CHINA, candela=520)
    sideboard = storage.cabinet((2.2, 0.8, 0.45), (4, 1), f.OAK, 0.2)
    room.back(topped(sideboard, (lamp, 0.8, 0.03), (trade.BOTTLES[0], -0.7)), -0.2)
    room.back(mounted_print(f.OLD_TOWN, 1.1, 0.85), -0.4, 1.85)
    room.left(picture(f.EMBERS, 1.2, 1.5, f.PINE, 0.025), 2.2, 1.85)
    crockery = storage.row_of([vase(f.CHINA, 0.2), *trade.JARS[3:], ornaments.plate()], 0.3)
    for seed, y in enumerate((1.55, 2.05)):
        room.right(storage.shelf(2.0, f.OAK, crockery, seed), 2.2, y)
    room.put(lamps.floor_lamp(f.IRON, candela=380), -1.7, 0.8)
    room.put(ornaments.fig(2.1, f.CHINA), 1.55, 3.85)
    for x in (-0.65, 0, 0.65):
        room.hang(lamps.dome_pendant(1.15, f.IRON, 260), x, 2.3)
    return room


def dining_round() -> Room:
    """A round table with a cloth, and a dresser."""
    room = town.dining().emptied("round")
    room.line(f.BOARDS("#94765a"), f.PLASTER("#a9b0a2"), f.CEILING)
    architecture.wainscot(room, 1.3, f.IVORY)
    architecture.cornice(room, "#dfdbd2")
    architecture.coffers(room, f.IVORY, 3, 3)
    cloth = joinery.draped(1.3, 1.3, 0.76, 0.45, f.LINEN, 2) + tables.pedestal_table(
        0.4, 0.7, f.OAK
    )
    room.put(
        topped(cloth, (ornaments.teapot(f.CHINA), 0.25), (ornaments.fruit_bowl(), -0.2)), 0, 2.3
    )
    chair = seating.dining_chair(f.OAK, f.MATT("#7d8a78")).moved(z=-0.8)
    for yaw in (10, 100, 195, 275):
        room.put(chair, 0, 2.3, yaw)
    china = storage.row_of([ornaments.plate(), ornaments.plate(), vase(f.CHINA)], 0.27)
    room.back(storage.shelving((1.9, 2.45, 0.4), f.OAK, [china], base=0.9, lining=f.LINEN), -0.5)
    room.put(lamps.floor_lamp(f.OAK, candela=620), 1.45, 3.9)
    room.left(picture(f.HARBOUR, 1.2, 0.8, f.OAK, 0.06), 2.3, 2.0)
    room.right(ornaments.wall_clock(0.24, f.WALNUT), 1.3, 2.1)
    room.right(picture(f.SUNFLOWERS, 0.65, 0.8), 2.6, 2.0)
    room.hang(lamps.drum_pendant(0.85, 380, f.AMBER_SHADE, 0.14, 2.6), 0, 2.3)
    return room


def kitchen_fitted() -> Room:
    """Cupboards to the ceiling, and washing on a pulley."""
    room = town.kitchen().emptied("fitted")
    doors = f.SATIN("#c9c6ba")
    room.line(f.FLAGS("#8f8a80"), f.PLASTER("#c6c0ae"), f.CEILING, f.METRO("#8fa398"))
    architecture.skirting(room, f.IVORY)
    units = storage.cabinet((3.3, 0.9, 0.58), (6, 1), doors, 0, f.WALNUT)
    things = (cooking.tap(f.STEEL), -0.6, -0.2), (trade.LOAF, 0.4), (ornaments.teapot(f.STEEL), 1.1)
    room.back(topped(units, *things), -0.39)
    room.back(storage.cabinet((3.3, 1.1, 0.34), (6, 1), doors, 0), -0.39, 1.55)
    room.back(cooking.refrigerator(f.GLAZE("#d7d5cf")), 1.7)
    room.person("working", -1.0, 2.98, 180, chance=2)
    room.left(cooking.range_cooker(f.GLAZE("#2f3a36")), 2.2)
    room.left(cooking.hood(f.STEEL, 1.3), 2.2, 1.68)
    room.right(tables.modern_table(1.3, 0.75, f.PINE, f.PINE), 1.7)
    room.put(seating.kitchen_chair(f.PINE), 1.1, 1.7, 90)
    room.right(belongings.gallery([f.POPPY, f.HARBOUR, f.FERN], f.PINE), 1.7, 1.85)
    room.hang(belongings.pulley(["#d9d6ce", "#5a6f8a", "#a8695a", "#c9c4b0"]), -0.7, 1.9, 90)
    room.hang(lamps.globe_pendant(0.6, 0.17, 520), 0.4, 2.3)
    room.hang(lamps.dome_pendant(1.2, f.COPPER, 420), 1.6, 1.7)
    return room


PLANS = [
    *(living_modern, living_panelled, living_painter, lounge_study, lounge_shared),
    *(parlour_snug, dining_modern, dining_round, kitchen_fitted),
]
