"""The materials that the rooms share. Calling one with a colour tints it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from modelling.material import Finish, Material, Paint, Texture, linear
from PIL.Image import Image

from .textures import graphics, paintings, papers, rugs, surfaces


def pattern(
    name: str, draw: Callable[[], Image], tile: float = 1, roughness: float = 0.9
) -> Material:
    """A material with a texture of its own, which repeats every `tile` metres."""
    texture = Texture(f"textures/{name}.jpg", draw, quality=82)
    return Material(name, texture=texture, tile=(tile, tile), roughness=roughness)


def darker(finish: Finish, factor: float) -> Paint:
    paint = finish if isinstance(finish, Paint) else Paint(finish)
    r, g, b = (value * factor for value in paint.colour)
    return Paint(paint.material, (r, g, b))


def luminous(name: str, colour: str, luminance: float, texture: Texture | None = None) -> Material:
    """Emits `luminance` cd/m² where the texture is white."""
    r, g, b = linear(colour)
    scale = luminance / (0.2126 * r + 0.7152 * g + 0.0722 * b)
    emissive = (round(r * scale, 1), round(g * scale, 1), round(b * scale, 1))
    return Material(name, (r * 0.7, g * 0.7, b * 0.7), emissive=emissive, emissive_texture=texture)


def _screen(picture: Material) -> Material:
    lit = luminous("screen", "#ffffff", 160, picture.texture)
    return replace(lit, colour=(0.01, 0.01, 0.012), roughness=0.12)


MATT = Material("matt", roughness=0.95)
SATIN = Material("satin", roughness=0.45)
GLAZE = Material("glaze", roughness=0.15)
METAL = Material("metal", metallic=1, roughness=0.4)
MIRROR = Material("mirror", linear("#bcc6cc"), metallic=1, roughness=0.02)

BRASS, COPPER, STEEL = METAL("#d2a650"), METAL("#cf7f52"), METAL("#b4b8bc")
IRON, IVORY, CHINA = SATIN("#2a2a2c"), SATIN("#e6dfcc"), GLAZE("#ecebe4")
LINEN, SOOT = MATT("#e8e2d4"), MATT("#161412")

WOOD = pattern("wood", surfaces.wood, 0.9, 0.45)
PINE, OAK, TEAK = WOOD("#e0b878"), WOOD("#c4935a"), WOOD("#b06c36")
WALNUT, MAHOGANY, BOG_OAK = WOOD("#906038"), WOOD("#945034"), WOOD("#573a24")

PLASTER = pattern("plaster", surfaces.plaster, 1.5)
MARBLE = pattern("marble", surfaces.marble, 1.1, 0.2)
HONED_MARBLE = replace(MARBLE, name="honed-marble", roughness=0.4)
BOARDS = pattern("boards", surfaces.boards, 1.4, 0.4)
PARQUET = pattern("parquet", surfaces.herringbone, 1.5, 0.22)
POLISHED_BOARDS = replace(BOARDS, name="polished-boards", roughness=0.18)
SLATS = pattern("slats", surfaces.slats, 0.9, 0.55)
RUBBLE = pattern("rubble", surfaces.rubble, 1.6)
TIN = pattern("pressed-tin", surfaces.pressed_tin, 0.6, 0.5)
FRIEZE = pattern("frieze", surfaces.frieze, 0.2)
ROSETTE = pattern("rosette", surfaces.rosette)
BRICK = pattern(
    "brick",
    lambda: surfaces.courses(("#b0603e", "#9c5238", "#bd7850"), "#a89a86", 4, 12, rough=0.08),
    0.9,
)
FLAGS = pattern(
    "flags", lambda: surfaces.courses(("#f0f0f0", "#dcdcdc"), "#808080", 3, 4, rough=0.04), 1.8, 0.7
)
METRO = pattern(
    "metro", lambda: surfaces.courses(("#f4f4f4", "#e4e4e4"), "#a0a0a0", 4, 8), 0.8, 0.26
)
SQUARES = pattern(
    "squares", lambda: surfaces.courses(("#f4f4f4", "#ebebeb"), "#a8a8a8", 4, 4, 0), 2.4
)
CHEQUER = pattern("chequer", lambda: surfaces.chequer("#e0d8c4", "#33302e"), 0.5, 0.24)
ENCAUSTIC = pattern(
    "encaustic", lambda: surfaces.encaustic("#dfd2b4", "#2f5670", "#a8502f"), 0.35, 0.26
)

FOLIAGE = pattern("foliage", papers.foliage, 0.35, 0.6)
TICKING = pattern("ticking", lambda: papers.stripes(("#ffffff", 0.5), ("#989898", 0.5)), 0.09)
GINGHAM = pattern("gingham", lambda: papers.check(("#f0e8d8", 0.5), ("#b8302a", 0.5)), 0.14)
TARTAN = pattern(
    "tartan",
    lambda: papers.check(
        ("#a82c26", 0.45), ("#1c3050", 0.15), ("#2c5a3a", 0.35), ("#e0c060", 0.05)
    ),
    0.25,
)
CHINTZ = pattern("chintz", lambda: papers.sprigs("#eee2c6", "#6f8f58", ("#c8505a", "#f0b0a0")), 0.3)

RED_RUG = pattern("rug-red", lambda: rugs.persian("#962a24", "#22304e"))
BLUE_RUG = pattern("rug-blue", lambda: rugs.persian("#2c4870", "#96402e"))
KILIM = pattern("kilim", lambda: rugs.kilim(("#e2d2ae", "#b8482a", "#27505a", "#d69a38")))

_LEATHERS = ("#8a2c22", "#2c5238", "#a06c36", "#263c60", "#5c3620", "#c8b080", "#a83c24")
_JACKETS = ("#e07028", "#e8e0cc", "#2c7c94", "#c83430", "#e8bc38", "#2a3450", "#6c9c60", "#d8d0c0")
OLD_BOOKS = pattern("books-old", lambda: graphics.spines(_LEATHERS, "#d0a850"))
NEW_BOOKS = pattern("books-new", lambda: graphics.spines(_JACKETS, "#f0ead8"))
PACKETS = pattern("packets", lambda: graphics.packets(("#c8382c", "#e8b030", "#2c6c94", "#3c8048")))

LOCH = pattern(
    "loch", lambda: paintings.landscape("#6f9cc0", "#f0dcb0", ("#8f9cb4", "#6f8468", "#6a6a30"), 1)
)
SUNSET = pattern(
    "sunset",
    lambda: paintings.landscape("#7a7ca0", "#f8b060", ("#a87c88", "#80584c", "#54402a"), 6),
)
SHIP = pattern("ship", paintings.ship)
CAPTAIN = pattern("captain", lambda: paintings.portrait("#a82c22", "#cfc6b4", gown=False))
LADY = pattern("lady", lambda: paintings.portrait("#3c6c9c", "#4a2a16", gown=True))
ROSES = pattern("roses", lambda: paintings.still_life("#26221a", ("#e8a0a0", "#f0e4c8", "#c83c34")))
SUNFLOWERS = pattern("sunflowers", lambda: paintings.still_life("#7fb0ac", ("#f0b820", "#e88c1c")))
ARCS = pattern(
    "arcs",
    lambda: paintings.geometric(("#eee2c8", "#d8482a", "#1f3c5c", "#e8b030", "#2c8080"), 3, 2),
)
TILES = pattern(
    "tiles",
    lambda: paintings.geometric(("#f0dcc8", "#e88870", "#24505c", "#d8a040", "#88b4a8"), 4, 5),
)
PEAKS = pattern(
    "peaks", lambda: paintings.poster("#f0c890", "#e05830", ("#6c9ca8", "#356878", "#1c3848"))
)
DUNES = pattern("dunes", lambda: paintings.poster("#2c5078", "#f4e4b8", ("#e09850", "#b05434")))
FERN = pattern("fern", lambda: paintings.botanical("#46703c"))
POPPY = pattern("poppy", lambda: paintings.botanical("#6a8448", ("#d0402c", "#a82c20", "#282018")))
CHART = pattern("chart", paintings.chart)
CHALKBOARD = pattern("chalkboard", graphics.chalkboard)
WHITEBOARD = pattern("whiteboard", graphics.whiteboard, roughness=0.2)
DIAL = pattern("dial", graphics.clock_face)
WILLOW = pattern("china", graphics.china, roughness=0.15)
DARTBOARD = pattern("dartboard", graphics.dartboard)

TELEVISION = _screen(LOCH)
MONITOR = _screen(pattern("dashboard", graphics.dashboard))
FIRE = replace(
    luminous("fire", "#ffffff", 420, pattern("fire", paintings.fire).texture),
    colour=(0.01, 0.01, 0.01),
)

_GLOW = pattern("glow", surfaces.glow).texture
CREAM_SHADE = luminous("shade-cream", "#ffe6bc", 300, _GLOW)
AMBER_SHADE = luminous("shade-amber", "#ffc070", 210, _GLOW)
ROSE_SHADE = luminous("shade-rose", "#ffb8a0", 190, _GLOW)
GREEN_SHADE = luminous("shade-green", "#90e0a0", 150, _GLOW)
OPAL = luminous("opal", "#fff0d8", 380, _GLOW)
DIFFUSER = luminous("diffuser", "#fff8ec", 380)
