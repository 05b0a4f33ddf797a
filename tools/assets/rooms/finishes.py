"""The materials that the rooms share. Calling one with a colour tints it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from modelling.material import Finish, Material, Paint, Texture, linear
from PIL.Image import Image

from .textures import graphics, paintings, papers, rugs, surfaces


def _texture(name: str, draw: Callable[[], Image]) -> Texture:
    return Texture(f"textures/{name}.jpg", draw, quality=82)


_SMUDGES = _texture("smudges", surfaces.smudges)
_PILE = _texture("pile-relief", surfaces.pile_relief)
_CREASES = _texture("cloth-relief", surfaces.cloth_relief)


def pattern(
    name: str, draw: Callable[[], Image], tile: float = 1, roughness: float = 0.9, relief: float = 0
) -> Material:
    """A material with a texture of its own, which repeats every `tile` metres.

    Its dark parts sink by `relief` texels, and any polish is uneven.
    """
    sunk = _texture(f"{name}-relief", lambda: surfaces.relief(draw(), relief))
    is_polished = roughness < 0.6
    return Material(
        name,
        texture=_texture(name, draw),
        normal_texture=sunk if relief else None,
        metallic_roughness_texture=_SMUDGES if is_polished else None,
        tile=(tile, tile),
        roughness=round(roughness / 0.8, 3) if is_polished else roughness,
    )


def fabric(name: str, draw: Callable[[], Image], tile: float) -> Material:
    return replace(pattern(name, draw, tile, 0.95), normal_texture=_CREASES)


def carpet(name: str, draw: Callable[[], Image], tile: float = 1) -> Material:
    return replace(pattern(name, draw, tile, 1), normal_texture=_PILE)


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


MATT = fabric("cloth", surfaces.cloth, 0.7)
PAINT = Material("paint", roughness=0.9)
SATIN = Material("satin", roughness=0.45)
GLAZE = Material("glaze", roughness=0.15)
METAL = Material("metal", metallic=1, roughness=0.4)
MIRROR = Material("mirror", linear("#bec3c6"), metallic=1, roughness=0.02)

BRASS, COPPER, STEEL = METAL("#cba867"), METAL("#c58562"), METAL("#b5b8bb")
BRONZE = METAL("#6b5636")
IRON, IVORY, CHINA = SATIN("#2a2a2b"), SATIN("#dfdbd2"), GLAZE("#eae9e6")
LINEN, SOOT = MATT("#e2dfd9"), PAINT("#151413")

WOOD = pattern("wood", surfaces.wood, 0.9, 0.4, 0.5)
PINE, OAK, TEAK = WOOD("#c3ab85"), WOOD("#a68867"), WOOD("#8c6345")
WALNUT, MAHOGANY, BOG_OAK = WOOD("#765841"), WOOD("#734a3a"), WOOD("#473629")

PLASTER = replace(
    pattern("plaster", surfaces.plaster, 0.9),
    normal_texture=_texture("plaster-relief", surfaces.plaster_relief),
)
CEILING, WHITEWASH = PLASTER("#dddbd4"), PLASTER("#d4d0c6")
MARBLE = pattern("marble", surfaces.marble, 1.1, 0.2)
HONED_MARBLE = replace(MARBLE, name="honed-marble", roughness=0.5)
BOARDS = pattern("boards", surfaces.boards, 1.4, 0.4, 0.7)
PARQUET = pattern("parquet", surfaces.herringbone, 1.1, 0.26, 0.4)
POLISHED_BOARDS = replace(BOARDS, name="polished-boards", roughness=0.25)
SLATS = pattern("slats", surfaces.slats, 0.9, 0.55)
RUBBLE = pattern("rubble", surfaces.rubble, 1.6, relief=5)
TIN = pattern("pressed-tin", surfaces.pressed_tin, 0.6, 0.5, 2)
FRIEZE = pattern("frieze", surfaces.frieze, 0.2)
ROSETTE = pattern("rosette", surfaces.rosette)
BRICK = pattern(
    "brick",
    lambda: surfaces.courses(("#866050", "#755246", "#967563"), "#9d978d", 4, 12, rough=0.08),
    0.9,
    relief=-3,
)
FLAGS = pattern(
    "flags", lambda: surfaces.courses(("#f0f0f0", "#dcdcdc"), "#808080", 3, 4, rough=0.04), 1.8, 0.7
)
METRO = pattern(
    "metro", lambda: surfaces.courses(("#f4f4f4", "#e4e4e4"), "#a0a0a0", 4, 8), 0.8, 0.26, 1.5
)
SQUARES = pattern(
    "squares", lambda: surfaces.courses(("#f4f4f4", "#ebebeb"), "#a8a8a8", 4, 4, 0), 2.4
)
CARPET_TILES = carpet(
    "carpet-tiles", lambda: surfaces.courses(("#f4f4f4", "#e0e0e0"), "#d0d0d0", 4, 4, 0), 2
)
CHEQUER = pattern("chequer", lambda: surfaces.chequer("#d8d4cb", "#31302f"), 0.5, 0.24)
ENCAUSTIC = pattern(
    "encaustic", lambda: surfaces.encaustic("#d2ccbe", "#3b4c59", "#7b5243"), 0.35, 0.26
)

FOLIAGE = pattern("foliage", papers.foliage, 0.35, 0.6)
TICKING = fabric("ticking", lambda: papers.stripes(("#ffffff", 0.5), ("#989898", 0.5)), 0.09)
GINGHAM = fabric("gingham", lambda: papers.check(("#e9e5dd", 0.5), ("#7b4039", 0.5)), 0.14)
TARTAN = fabric(
    "tartan",
    lambda: papers.check(
        ("#703a34", 0.45), ("#202938", 0.15), ("#374b3c", 0.35), ("#bfb188", 0.05)
    ),
    0.25,
)
CHINTZ = fabric("chintz", lambda: papers.sprigs("#e2ddcf", "#6f7e65", ("#8f5859", "#cdafa7")), 0.3)

RED_RUG = carpet("rug-red", lambda: rugs.persian("#64352f", "#242a38"))
BLUE_RUG = carpet("rug-blue", lambda: rugs.persian("#323f52", "#6b443b"))
KILIM = carpet("kilim", lambda: rugs.kilim(("#d3cbba", "#814e40", "#35474b", "#ab9069")))

_LEATHERS = ("#5e342d", "#354639", "#7f6750", "#2a3545", "#47352b", "#b3a892", "#744338")
_JACKETS = ("#a47055", "#e0dcd3", "#4c6c77", "#86453f", "#beab78", "#2a2f3c", "#71876b", "#d1cdc5")
OLD_BOOKS = pattern("books-old", lambda: graphics.spines(_LEATHERS, "#ae9c76"))
NEW_BOOKS = pattern("books-new", lambda: graphics.spines(_JACKETS, "#e9e6de"))
PACKETS = pattern("packets", lambda: graphics.packets(("#86473f", "#bba271", "#435e70", "#4c694f")))

LOCH = pattern(
    "loch", lambda: paintings.landscape("#7a96ad", "#e6d9bd", ("#919aa9", "#717f6d", "#646442"), 1)
)
SUNSET = pattern(
    "sunset",
    lambda: paintings.landscape("#797a92", "#ddaf7f", ("#9b7e85", "#735951", "#4c3f32"), 6),
)
SHIP = pattern("ship", paintings.ship)
ROSES = pattern("roses", lambda: paintings.still_life("#24211c", ("#d2a3a2", "#e9e2d0", "#a34d44")))
SUNFLOWERS = pattern("sunflowers", lambda: paintings.still_life("#8aa9a6", ("#d6b266", "#c88d55")))
ARCS = pattern(
    "arcs",
    lambda: paintings.geometric(("#e8e0cf", "#b15744", "#27384d", "#cfab67", "#487776"), 3, 2),
)
TILES = pattern(
    "tiles",
    lambda: paintings.geometric(("#e8dbce", "#cb8c7d", "#314b53", "#c19d66", "#91ada5"), 4, 5),
)
PEAKS = pattern(
    "peaks", lambda: paintings.poster("#dfc5a2", "#b9644c", ("#78969d", "#44626c", "#24353f"))
)
DUNES = pattern("dunes", lambda: paintings.poster("#354c65", "#ebe0c4", ("#c6986d", "#955a46")))
FERN = pattern("fern", lambda: paintings.botanical("#4c6746"))
POPPY = pattern("poppy", lambda: paintings.botanical("#6a7b56", ("#a95142", "#873c32", "#25201b")))
ELDER = pattern("elder", lambda: paintings.portrait("#5a4c34", "#1d1c20", "#8d8778"))
HEIRESS = pattern("heiress", lambda: paintings.portrait("#4a5648", "#6b2f2c", "#39251a"))
EMBERS = pattern("embers", lambda: paintings.colour_field("#8f4a34", "#c98a45", "#4b2625", 3))
TIDE = pattern("tide", lambda: paintings.colour_field("#d8d4c8", "#5d7c92", "#27394b", 8))
OLD_TOWN = pattern("old-town", lambda: paintings.rooftops("#8d9295", "#d9d8d3", "#6c6b69", 2))
HARBOUR = pattern("harbour", lambda: paintings.rooftops("#5f87a6", "#ead3a6", "#9a6f55", 7))
MOOR = pattern(
    "moor", lambda: paintings.landscape("#6a7278", "#c5c4b6", ("#8a8a90", "#7a6458", "#6d5a35"), 11)
)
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
CREAM_SHADE = luminous("shade-cream", "#ffecd0", 380, _GLOW)
AMBER_SHADE = luminous("shade-amber", "#ffdca8", 280, _GLOW)
ROSE_SHADE = luminous("shade-rose", "#ffe0c8", 260, _GLOW)
GREEN_SHADE = luminous("shade-green", "#c0dcb0", 150, _GLOW)
OPAL = luminous("opal", "#fff4e4", 450, _GLOW)
DIFFUSER = luminous("diffuser", "#fffaf0", 380)
