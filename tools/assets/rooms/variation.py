"""Names the materials to which each placed room gives a colour of its own."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np
from modelling.material import Finish, Material, Paint
from modelling.mesh import Mesh, Part, area_vectors

from .finishes import MATT, WOOD

PALEST_FABRIC = 0.6
"""Cloth with a higher albedo is linen, which stays white."""


def varied(mesh: Mesh, wall: Finish | None) -> Mesh:
    """Marks the wall's finish, and the cloth and the wood of which there is most."""
    classes = {
        Paint(wall) if isinstance(wall, Material) else wall: "varied-wall",
        _commonest(mesh, MATT, PALEST_FABRIC): "varied-fabric",
        _commonest(mesh, WOOD, 1): "varied-furniture",
    }

    def renamed(part: Part) -> Part:
        name = classes.get(_paint(part))
        return replace(part, material=replace(part.material, name=name)) if name else part

    return mesh.each(renamed)


def _paint(part: Part) -> Paint:
    r, g, b = map(float, part.colours[0])
    return Paint(part.material, (r, g, b))


def _commonest(mesh: Mesh, material: Material, palest: float) -> Paint | None:
    areas: Counter[Paint] = Counter()
    for part in mesh.parts:
        if part.material == material and part.colours[0].min() < palest:
            twice = np.linalg.norm(area_vectors(part.positions, part.triangles), axis=1).sum()
            areas[_paint(part)] += round(1e4 * twice)
    return next((paint for paint, _ in areas.most_common(1)), None)
