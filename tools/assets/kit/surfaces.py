"""The kit's materials. A name that ends in `.tintN` takes an instance's Nth tint: 0 is the
building's stone, 1 its doors or a module's own palette, and 2 its window frames."""

from __future__ import annotations

from collections.abc import Callable

from modelling.material import Material, Texture, linear

from . import textures
from .measures import COURSE, PITCH, UNIT
from .textures import Relief


def _relief(
    name: str, draw: Callable[[], Relief], tile: tuple[float, float], roughness: float = 0.9
) -> Material:
    stem = f"textures/{name.split('.')[0]}"
    return Material(
        name,
        roughness=roughness,
        texture=Texture(f"{stem}.jpg", lambda: draw().albedo(), quality=78),
        normal_texture=Texture(f"{stem}-normal.jpg", lambda: draw().normals(), quality=72),
        tile=tile,
    )


def glowing(name: str, colour: str, nits: float, unlit: str) -> Material:
    """The kit's emission is in cd/m²."""
    r, g, b = (channel * nits for channel in linear(colour))
    return Material(name, linear(unlit), roughness=0.25, emissive=(r, g, b))


ASHLAR = _relief("ashlar.tint0", textures.ashlar, (8 * UNIT, 24 * COURSE))
RUBBLE = _relief("rubble.tint0", textures.rubble, (4 * UNIT, 10 * COURSE))
DRESSED = _relief("dressed.tint0", textures.dressed, (2.3, 2.3))
SLATE = _relief("slate", textures.slate, (3 * UNIT, 3.0), roughness=0.55)
FLAGSTONES = _relief("flagstones", textures.flagstones, (4 * UNIT, 4 * UNIT), roughness=0.75)
SETTS = _relief("setts", textures.setts, (PITCH[0] / 39, PITCH[1] / 26), roughness=0.55)
ASPHALT = _relief("asphalt", textures.asphalt, (PITCH[0] / 12, PITCH[1] / 8), roughness=0.7)
PAINT = _relief("paint.tint1", textures.brushed_paint, (1.0, 1.0), roughness=0.38)
GRASS = Material("grass", texture=Texture("textures/grass.jpg", textures.grass), tile=(7.0, 7.0))
FIELDS = Material(
    "fields", texture=Texture("textures/fields.jpg", textures.fields), tile=(9.0, 9.0)
)
LEAVES = Material(
    "leaves.tint1",
    texture=Texture("textures/leaves.png", textures.leaves),
    alpha_mode="MASK",
    roughness=0.8,
)

GLASS = Material("glass", (0.02, 0.02, 0.02), roughness=0.05)
"""Marks panes, which the renderer fills with rooms."""
FRAME = Material("frame.tint2", roughness=0.45)
MATT = Material("matt")
GLOSS = Material("gloss", roughness=0.4)
TINTED = Material("matt.tint1")
METAL = Material("metal", metallic=1.0, roughness=0.35)
CLADDING = Material("cladding.tint1", metallic=0.4, roughness=0.4)
LANTERN = glowing("lantern", "#ffd9a0", 900, "#c9ccc8")

IRON = GLOSS("#1b1c1f")
LEAD = MATT("#74787e")
BRASS = METAL("#d0a858")
SHADOW = MATT("#1c1b1a")

WARM_LIGHT = linear("#ffd6a3")
