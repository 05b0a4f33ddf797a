"""Panelled doors and the fanlights over them."""

from __future__ import annotations

import math

from modelling.material import Finish
from modelling.mesh import Mesh, floats, join
from modelling.solids import arc, ball, face, sheet, tube

from .measures import RECESS
from .module import FAR, NEAR, Pane
from .surfaces import BRASS, DRESSED, FRAME, GLASS, PAINT
from .walls import Opening, block, lining, upright


def fielded_panel(outline: Opening, z: float) -> Mesh:
    """A raised bead round a sunk groove and a raised field, on a surface at `z`."""
    bead, groove, field = (outline.inset(by) for by in (0.015, 0.04, 0.075))
    dark = PAINT((0.55, 0.55, 0.55))
    mesh = lining(outline, z, bead, z + 0.02, PAINT) + lining(bead, z + 0.02, groove, z, dark)
    return mesh + lining(groove, z, field, z + 0.014, PAINT) + face(field.ring(z + 0.014), PAINT)


def door(leaf: Opening, detail: int) -> Mesh:
    """Six panels, a knob and a letter plate, in the plane of the glass."""
    mesh = face(leaf.ring(-RECESS), PAINT)
    if detail != NEAR:
        return mesh
    height = leaf.head - leaf.sill
    for side in (-1, 1):
        for low, high in ((0.09, 0.36), (0.46, 0.76), (0.8, 0.94)):
            x, ys = leaf.x + side * leaf.width * 0.21, (low * height, high * height)
            panel = Opening(x, leaf.width * 0.31, leaf.sill + ys[0], leaf.sill + ys[1])
            mesh += fielded_panel(panel, -RECESS)
    rail = leaf.sill + 0.41 * height
    mesh += block((leaf.x - 0.14, leaf.x + 0.14), (rail - 0.04, rail + 0.04), -0.17, BRASS, -RECESS)
    return mesh + ball(0.04, BRASS, sides=6).moved(leaf.x, rail + 0.3, 0.04 - RECESS)


def fanlight(radius: float, spring: float, detail: int, stone: Finish = DRESSED) -> Mesh:
    """Half-round glass with radiating bars, and the stone that squares its arch off."""
    curve = arc((0, spring), radius, 0, 180, (12, 8, 4)[detail])
    mesh = face([(x, y, -RECESS) for x, y in curve], GLASS)
    half = curve[: len(curve) // 2 + 1]
    mesh += face(
        [(radius, spring + radius, 0), *((x, y, 0) for x, y in half[::-1])], stone
    ).paired()
    if detail == FAR:
        return mesh + upright(-radius, radius, spring, spring + radius, -RECESS - 0.06, stone)
    soffit = [[(x, y, z) for x, y in curve] for z in (0, -RECESS)]
    mesh += sheet(floats(soffit), stone).box_mapped()
    z = 0.012 - RECESS
    for share, thickness in ((0.97, 0.04), (0.3, 0.014), (0.72, 0.011))[: 3 - 2 * detail]:
        hoop = arc((0, spring), radius * share, 0, 180, 10)
        mesh += tube([(x, y, z) for x, y in hoop], thickness, FRAME, sides=4)
    rays = [(math.cos(n * math.pi / 6), math.sin(n * math.pi / 6)) for n in range(1, 6)]
    return mesh + join(
        tube([(c * r, spring + s * r, z) for r in (0.3 * radius, radius)], 0.013, FRAME, sides=3)
        for c, s in rays
    )


def fanlight_pane(radius: float, spring: float) -> Pane:
    return Pane((0, spring + radius / 2, -RECESS), (2 * radius, radius), frame="none", bare=True)
