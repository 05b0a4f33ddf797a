"""Sofas, chairs and stools."""

from __future__ import annotations

import math
from collections.abc import Sequence

from modelling.material import Finish
from modelling.mesh import Mesh, Place, join
from modelling.solids import arc, box, cylinder, lathe, prism, smooth_lathe, span, tube

from ..finishes import IRON, STEEL, WALNUT, darker
from .joinery import at_corners, cushion, pillow, spread, tapered_leg, turned_leg


def _sitter(seat: float, z: float, pose: str = "sitting", chance: float = 1) -> Mesh:
    return Mesh(places=(Place(pose, seat, (0, 0, z), chance=chance),))


def _scatter(width: float, cushions: Sequence[Finish]) -> Mesh:
    return join(
        pillow(0.42, 0.42, finish).turned(-x * 25, -20, x * 6).moved(x, 0.46, 0.02)
        for finish, x in zip(cushions, spread(width, len(cushions)), strict=True)
    )


def _loose_cushions(inner: float, seats: int, cloth: Finish, level: float, back: float) -> Mesh:
    """Seats whose undersides are at `level`, and backs up to `back`. No two lie alike."""
    width, pieces = inner / seats, Mesh()
    for x in spread(inner, seats):
        pieces += cushion((width, 0.16, 0.68), cloth, x).at(x, level, 0.1, 2 * math.sin(9 * x))
        upright = cushion((width, 0.19, back - level - 0.1), cloth, x + 1).turned(
            pitch=79 + 3 * math.sin(7 * x)
        )
        pieces += _sitter(level + 0.13, 0.13, "lounging").moved(x)
        pieces += upright.moved(x, (back + level + 0.12) / 2, -0.3)
    return pieces


def sofa(width: float, cloth: Finish, cushions: Sequence[Finish] = (), back: float = 0.92) -> Mesh:
    """With rolled arms and loose cushions. At 0.9 m wide it is an armchair."""
    inner = width - 0.36
    seats = max(round(inner / 0.65), 1)
    scroll = [(-0.07, 0.12), (0.06, 0.12), *arc((0.02, 0.55), 0.1, -65, 205, 8)]
    arm = prism(scroll, 0.8, cloth, crease=50).moved(inner / 2 + 0.07, 0, -0.39)
    body = box((inner + 0.02, 0.2, 0.8), darker(cloth, 0.8), 0.02).moved(y=0.125)
    body += box((width - 0.14, back - 0.2, 0.18), cloth, 0.07, 2).moved(0, 0.13, -0.35)
    feet = at_corners(tapered_leg(0.13, WALNUT, 0.04), width - 0.2, 0.66)
    loose = _loose_cushions(inner, seats, cloth, 0.315, back)
    return arm.paired() + body + loose + feet + _scatter(inner + 0.1, cushions)


def wing_chair(cloth: Finish, accent: Finish) -> Mesh:
    wing = box((0.09, 0.56, 0.32), cloth, 0.044, 2).turned(14, -6).moved(0.35, 0.58, -0.2)
    return sofa(0.88, cloth, [accent], back=1.16) + wing.paired()


def modern_sofa(width: float, cloth: Finish, cushions: Sequence[Finish] = ()) -> Mesh:
    """Square and low, on tall legs."""
    inner = width - 0.2
    seats = max(round(inner / 0.7), 1)
    arm = box((0.11, 0.4, 0.78), cloth, 0.04, 2).turned(roll=-5).moved(inner / 2 + 0.03, 0.21, 0)
    base = box((inner + 0.04, 0.1, 0.74), darker(cloth, 0.7), 0.02).moved(y=0.2)
    base += box((inner + 0.04, 0.5, 0.08), cloth, 0.03).turned(pitch=-8).moved(0, 0.25, -0.32)
    legs = at_corners(tapered_leg(0.21, WALNUT), inner - 0.06, 0.6)
    loose = _loose_cushions(inner, seats, cloth, 0.295, 0.86)
    return arm.paired() + base + loose + legs + _scatter(inner, cushions)


def banquette(width: float, cloth: Finish, wood: Finish, back: float = 1.1) -> Mesh:
    """A fixed bench with a fluted back."""
    flutes = round(width / 0.28)
    flute = box((width / flutes + 0.01, back - 0.45, 0.12), cloth, 0.045).moved(0, 0.42, -0.2)
    bench = box((width - 0.02, 0.34, 0.5), wood) + box((width, 0.13, 0.58), cloth, 0.05, 2).moved(
        0, 0.33, 0.03
    )
    bench += box((width + 0.03, back + 0.03, 0.06), wood, 0.012).moved(0, 0.001, -0.265)
    bench += join(_sitter(0.45, 0.02).moved(x) for x in spread(width, round(width / 1.15)))
    return bench + join(flute.moved(x) for x in spread(width, flutes))


def dining_chair(wood: Finish, cloth: Finish) -> Mesh:
    """With an upholstered oval back."""
    oval = [(0.16, -0.026), (0.21, -0.02), (0.21, 0.02), (0.16, 0.026)]
    back = lathe(oval, wood, 12) + lathe(
        [(0.1, -0.042), (0.17, -0.02), (0.17, 0.02), (0.1, 0.042)], cloth, 12
    )
    back = back.scaled(1, 1, 1.15).turned(pitch=82).moved(0, 0.76, -0.23)
    hind = tube([(0.17, 0.01, -0.25), (0.17, 0.42, -0.19), (0.13, 0.62, -0.21)], 0.023, wood, 4)
    seat = box((0.45, 0.06, 0.44), wood).moved(y=0.37) + box(
        (0.44, 0.08, 0.43), cloth, 0.035
    ).moved(y=0.41)
    seat += _sitter(0.47, -0.04)
    return back + seat + (hind + tapered_leg(0.38, wood).moved(0.19, 0, 0.18)).paired()


def kitchen_chair(wood: Finish) -> Mesh:
    """A ladder-back."""
    hind = tube([(0.19, 0.01, -0.21), (0.19, 0.45, -0.18), (0.19, 0.92, -0.24)], 0.025, wood, 4)
    slats = join(
        box((0.37, 0.09, 0.03), wood).moved(0, y, z) for y, z in ((0.6, -0.205), (0.8, -0.23))
    )
    seat = box((0.44, 0.045, 0.43), wood, 0.015).moved(y=0.42) + _sitter(0.465, -0.04)
    return seat + slats + (hind + tapered_leg(0.43, wood).moved(0.18, 0, 0.17)).paired()


def stool(height: float, wood: Finish, cloth: Finish) -> Mesh:
    pad = [(0.17, -0.09), (0.19, -0.06), (0.18, -0.02), (0.12, 0)]
    legs = at_corners(turned_leg(height - 0.08, 0.03, wood), 0.22, 0.22)
    return lathe(pad, cloth, 10).moved(y=height) + legs


def pouffe(cloth: Finish) -> Mesh:
    outline = [(0.22, 0), (0.3, 0.06), (0.31, 0.26), (0.24, 0.37), (0.02, 0.36)]
    return smooth_lathe(outline, cloth, 20)


def office_chair(cloth: Finish) -> Mesh:
    spoke = span((-0.022, 0.0, 0.01), (0.022, 0.045, 0.3), IRON)
    base = join(spoke.moved(y=n * 0.0005).turned(72 * n) for n in range(5)) + cylinder(
        0.032, 0.43, STEEL, 6
    )
    seat = box((0.48, 0.09, 0.47), cloth, 0.04).moved(y=0.41)
    back = box((0.46, 0.56, 0.08), cloth, 0.038, 2).turned(pitch=-8).moved(0, 0.47, -0.22)
    arm = tube([(0.24, 0.45, 0.1), (0.27, 0.65, 0.1), (0.23, 0.67, -0.24)], 0.022, IRON, 4)
    return base + seat + back + arm.paired() + _sitter(0.48, -0.03, "typing")
