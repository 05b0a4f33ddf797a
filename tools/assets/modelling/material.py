"""Colours, textures and glTF's metallic-roughness material."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from PIL import Image, ImageColor

Colour = tuple[float, float, float]
"""Linear RGB."""

WHITE: Colour = (1.0, 1.0, 1.0)
BLACK: Colour = (0.0, 0.0, 0.0)


def linear(colour: str | Colour) -> Colour:
    """Decodes an sRGB colour such as "#c08040" (IEC 61966-2-1). A tuple is linear already."""
    if not isinstance(colour, str):
        return colour
    encoded = [byte / 255 for byte in ImageColor.getrgb(colour)[:3]]
    r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in encoded)
    return (r, g, b)


@dataclass(frozen=True)
class Texture:
    """A picture, drawn when it is first written."""

    file: str
    """Relative to the model, as in "textures/oak.jpg"; the suffix chooses the format."""
    draw: Callable[[], Image.Image] = field(compare=False)
    quality: int = 85
    """For JPEG."""


@dataclass(frozen=True)
class Material:
    """Parts whose materials are equal are written as one primitive."""

    name: str
    colour: Colour = WHITE
    opacity: float = 1.0
    metallic: float = 0.0
    roughness: float = 0.9
    texture: Texture | None = None
    normal_texture: Texture | None = None
    normal_scale: float = 1.0
    metallic_roughness_texture: Texture | None = None
    emissive: Colour = BLACK
    """May exceed 1, which is written as KHR_materials_emissive_strength."""
    emissive_texture: Texture | None = None
    alpha_mode: Literal["OPAQUE", "MASK", "BLEND"] = "OPAQUE"
    double_sided: bool = False
    tile: tuple[float, float] = (1.0, 1.0)
    """The metres that one repeat of the textures covers, across and up."""

    @property
    def textures(self) -> list[Texture]:
        slots = (
            self.texture,
            self.normal_texture,
            self.metallic_roughness_texture,
            self.emissive_texture,
        )
        return [texture for texture in slots if texture]

    def __call__(self, colour: str | Colour) -> Paint:
        """This material, multiplied by a vertex colour."""
        return Paint(self, linear(colour))


@dataclass(frozen=True)
class Paint:
    """A material and a vertex colour, so that one material serves many hues."""

    material: Material
    colour: Colour = WHITE


Finish = Material | Paint
