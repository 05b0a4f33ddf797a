"""Parts that many pieces share."""

from __future__ import annotations

import math

import numpy as np
from modelling.material import Finish
from modelling.mesh import Floats, Mesh, Vec3, floats, join
from modelling.solids import box, face, lathe, loft, moulding

from ..finishes import darker


def spread(length: float, count: int) -> list[float]:
    """The middles of `count` equal parts of a length that is centred on zero."""
    return [length * ((index + 0.5) / count - 0.5) for index in range(count)]


def at_corners(piece: Mesh, width: float, depth: float) -> Mesh:
    return (piece.moved(width / 2, 0, depth / 2) + piece.moved(width / 2, 0, -depth / 2)).paired()


def fielded(width: float, height: float, finish: Finish, relief: float = 0.008) -> Mesh:
    """A raised panel on z = 0, with dust in its chamfer."""
    chamfer = min(0.022, height / 8, width / 8)
    rings = [
        [(-x, inset, z), (x, inset, z), (x, height - inset, z), (-x, height - inset, z)]
        for x, inset, z in ((width / 2, 0, -0.001), (width / 2 - chamfer, chamfer, relief))
    ]
    edge = loft(rings, darker(finish, 0.8), caps=False).box_mapped()
    return edge + face(rings[1], finish) + face(rings[0][::-1], finish)


def frame(width: float, height: float, rim: float, relief: float, finish: Finish) -> Mesh:
    """A moulded frame on z = 0 round an opening that stands on the origin."""
    x = width / 2
    profile = [
        (rim, 0),
        (rim * 0.8, relief),
        (rim * 0.3, relief * 0.65),
        (0, relief * 0.75),
        (0, 0),
    ]
    path = [(-x, 0), (x, 0), (x, -height), (-x, -height), (-x, 0)]
    return moulding(profile, path, finish).turned(pitch=90)


def knob(finish: Finish, radius: float = 0.016) -> Mesh:
    return lathe([(radius, 0), (radius * 0.7, 0.014)], finish, 5).turned(pitch=90)


def turned_leg(height: float, radius: float, finish: Finish) -> Mesh:
    shape = [(0.6, 0), (0.55, 0.1), (1, 0.66), (0.6, 0.76), (1, 0.82), (1, 1)]
    return lathe([(r * radius, y * height) for r, y in shape], finish, 6, crease=70)


def tapered_leg(height: float, finish: Finish, radius: float = 0.028) -> Mesh:
    return lathe([(radius * 0.65, 0), (radius, height)], finish, 6, crease=70)


def slab(width: float, depth: float, top: float, finish: Finish, thickness: float = 0.04) -> Mesh:
    """A bevelled board whose upper face is at `top`."""
    return box((width, thickness, depth), finish, 0.01).moved(y=top - thickness)


def pillow(width: float, height: float, finish: Finish, plump: float = 0.15) -> Mesh:
    """Stands on its edge, with pointed corners."""
    angles = np.arange(12) * math.tau / 12
    across = np.clip(np.cos(angles) * 1.15, -1, 1)
    rings = []
    for t in (-1, -0.8, -0.35, 0.35, 0.8, 1):
        x = across * width / 2 * (0.92 + 0.08 * t * t)
        # The top edge dips, and the filling settles towards the foot.
        y = (t * (0.92 + 0.08 * across**2) + 1) * height / 2 * (1 - 0.07 * t * (1 - across**2))
        z = -np.sin(angles) * plump / 2 * math.sqrt(1.01 - t * t) * (1 - 0.25 * t)
        rings.append(np.stack([x, y, z], axis=1))
    return loft(rings, finish, crease=75)


def cushion(size: Vec3, finish: Finish, seed: float = 0) -> Mesh:
    """A stuffed box that lies on the origin. It bulges, and sags a little to one side."""
    width, height, depth = size
    steps = np.array([-1, -0.9, -0.45, 0, 0.45, 0.9])
    x = np.concatenate([steps, np.ones(6), -steps, -np.ones(6)])
    z = np.roll(x, -6)
    corner = 1 - 0.04 * (x * z) ** 8
    rings = []
    for reach, rise in (
        (0.9, 0),
        (1, 0.2),
        (1, 0.66),
        (0.93, 0.88),
        (0.66, 1.02),
        (0.3, 1.06),
        (0, 1.06),
    ):
        u, v = x * corner * reach, z * corner * reach
        sag = (
            0.1 * np.sin(2.3 * u + seed * 5) * np.sin(1.9 * v + seed * 3 + 1) - 0.12 * (u * v) ** 2
        )
        rings.append(np.stack([u * width / 2, rise * (1 + sag) * height, v * depth / 2], axis=1))
    return loft(rings, finish, 80, caps=False) + face(rings[0][::-1], finish)


def draped(
    width: float, depth: float, top: float, hem: float, finish: Finish, squareness: float = 8
) -> Mesh:
    """Cloth over a table or bed, falling in folds. A `squareness` of 2 is round."""
    angles = np.arange(48) * math.tau / 48
    direction = np.stack([np.sin(angles), np.zeros(48), np.cos(angles)], axis=1)
    outline = (
        direction / (np.sum(np.abs(direction) ** squareness, axis=1) ** (1 / squareness))[:, None]
    )
    folds = 1 + np.sin(angles * 12 + np.sin(angles * 5))

    def ring(y: float, swell: Floats | float) -> Floats:
        reach = outline * (width / 2, 0, depth / 2) + direction * np.reshape(swell, (-1, 1))
        return floats(reach + floats((0, y, 0)))

    rings = [ring(hem, folds * 0.02), ring(top - 0.05, folds * 0.002), ring(top - 0.012, -0.008)]
    return loft([*rings, ring(top, -0.04)], finish, crease=70).box_mapped()


def curtain(width: float, height: float, finish: Finish, tie: float = 0.45) -> Mesh:
    """Folded cloth from x = 0 to `width`, gathered towards x = 0 to `tie` of its width."""
    t = np.linspace(0, 1, 17)
    wave = 0.035 * np.sin(t * math.tau * 4)
    rings = []
    for rise, share in ((0, tie * 1.2), (0.36, tie), (0.5, 0.3 + tie * 0.7), (0.75, 0.92), (1, 1)):
        front = np.stack([t * width * share, np.full(17, rise * height), wave + 0.02], axis=1)
        rings.append(np.concatenate([front, front[[-1, 0]] * (1, 1, 0) - (0, 0, 0.045)]))
    return loft(rings, finish, crease=80)


def fronts(
    width: float, height: float, grid: tuple[int, int], finish: Finish, handle: Finish
) -> Mesh:
    """Columns and rows of doors or drawers on z = 0."""
    across, down = width / grid[0], height / grid[1]
    one = fielded(across - 0.03, down - 0.03, finish, 0.012).moved(y=0.015 - down / 2)
    one += knob(handle).moved(across / 2 - 0.07 if down > across else 0, 0, 0.011)
    column = join(one.moved(y=height / 2 + y) for y in spread(height, grid[1]))
    return join(
        column.scaled((-1) ** index, 1, 1).moved(x)
        for index, x in enumerate(spread(width, grid[0]))
    )
