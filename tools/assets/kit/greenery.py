"""Trees, shrubs and flowers, made of cards that carry a spray of leaves."""

from __future__ import annotations

from functools import partial

import numpy as np
from modelling.material import Finish
from modelling.mesh import Floats, Mesh, floats, join, surface, unit
from modelling.solids import ball, bezier, tube

from .module import FAR, NEAR, Module, detailed
from .surfaces import LEAVES, MATT, TINTED

BARK = MATT("#4d453b")
LEAF_GREEN = TINTED("#4a6329")


def cards(centres: Floats, normals: Floats, size: float, seed: int) -> Mesh:
    """A card at each centre, shaded as if it were the crown's surface, which faces `normals`.

    Each is drawn twice, back to back, because a two-sided material would turn its normal round.
    """
    random = np.random.default_rng(seed)
    facing = unit(normals + random.standard_normal(centres.shape) * 0.7)
    across = unit(floats(np.cross(facing, random.standard_normal(centres.shape))))
    up = np.cross(facing, across)
    square = floats([(0, 0), (1, 0), (1, 1), (0, 1)])
    offsets = (square - 0.5) * size
    points = centres[:, None] + offsets[:, :1] * across[:, None] + offsets[:, 1:] * up[:, None]
    both_sides = np.array([(0, 1, 2), (0, 2, 3), (0, 2, 1), (0, 3, 2)])
    triangles = (np.arange(len(centres))[:, None, None] * 4 + both_sides).reshape(-1, 3)
    return surface(
        points.reshape(-1, 3),
        triangles,
        LEAVES,
        normals=np.repeat(normals, 4, axis=0),
        uvs=np.tile(square, (len(centres), 1)),
    )


def bush(radii: tuple[float, float, float], count: int, size: float, seed: int) -> Mesh:
    """Centred on the origin."""
    outward = unit(np.random.default_rng(seed).standard_normal((count, 3)))
    return cards(outward * floats(radii), unit(outward + floats((0, 0.5, 0))), size, seed)


def blossom(radii: tuple[float, float, float], count: int, seed: int) -> Mesh:
    """Flower heads over the top of a bush."""
    random = np.random.default_rng(seed)
    hues: list[Finish] = [TINTED, TINTED, MATT("#f0ece4")]
    places = unit(random.standard_normal((count, 3)) + floats((0, 0.5, 0.4))) * floats(radii)
    return join(
        ball(random.uniform(0.028, 0.045), hues[n % 3], sides=3).moved(*place)
        for n, place in enumerate(places)
    )


def _tree(height: float, spread: float, seed: int, detail: int) -> Mesh:
    random = np.random.default_rng(seed)
    heart, radii = floats((0, 0.62 * height, 0)), floats((spread, 0.36 * height, spread))
    count = 15
    rise = np.linspace(-0.7, 0.98, count)
    bearing = np.arange(count) * 2.4
    level = np.sqrt(1 - rise**2)
    outward = np.stack([np.sin(bearing) * level, rise, np.cos(bearing) * level], axis=1)
    boughs = heart + outward * radii * random.uniform(0.55, 0.85, (count, 1))
    trunk = [(0, -0.2, 0), (0.03, 0.8, 0), (0.1, 0.35 * height, 0.05), (-0.1, 0.8 * height, 0)]
    girth = height * floats((0.034, 0.023, 0.018, 0.004))
    mesh = tube(trunk, girth, BARK, sides=(8, 4, 3)[detail])
    if detail == FAR:
        return mesh + join(ball(spread * 0.62, LEAF_GREEN, 4).moved(*b) for b in boughs[1::3])
    for bough in boughs[: 10 if detail == NEAR else 0]:
        fork = (0.08, max(0.24 * height, bough[1] - 0.3 * height), 0.03)
        limb = bezier([fork, (bough[0] * 0.7, fork[1] + 0.6, bough[2] * 0.7), bough], 3)
        mesh += tube(limb, height * floats((0.01, 0.008, 0.005, 0.002)), BARK, sides=4)
    each, size = ((26, 0.4 * spread), (9, 0.66 * spread))[detail]
    around = unit(random.standard_normal((count * each, 3)))
    centres = np.repeat(boughs, each, axis=0) + around * spread * floats((0.33, 0.24, 0.33))
    normals = unit(unit(centres - heart) + 0.6 * around + floats((0, 0.45, 0)))

    def depth_shade(points: Floats) -> Floats:
        return floats(np.clip(0.35 + 0.7 * np.linalg.norm((points - heart) / radii, axis=1), 0, 1))

    return mesh + cards(centres, normals, size, seed).shaded(lambda p: np.round(depth_shade(p), 1))


def modules() -> list[Module]:
    kinds = [
        ("lime", ["tree"], 14.0, 4.8),
        ("sycamore", ["tree"], 11.8, 5.6),
        ("rowan", ["street-tree"], 7.5, 2.3),
    ]
    trees = [
        Module(
            name,
            roles,
            detailed(partial(_tree, height, spread, seed)),
            errors=[0.08, 0.28],
            palette="leaf",
            loose=True,
        )
        for seed, (name, roles, height, spread) in enumerate(kinds)
    ]
    shrub = [bush((1.1, 0.7, 1.1), n, size, 5).moved(y=0.8) for n, size in ((36, 1.2), (8, 2.0))]
    return [
        *trees,
        Module("shrub", ["shrub"], shrub, [0.1], palette="leaf", loose=True, thickness=0.5),
    ]
