"""Closed, outward-wound solids, and flat faces."""

from __future__ import annotations

import math
from collections.abc import Sequence

import mapbox_earcut
import numpy as np
from numpy.typing import ArrayLike

from .material import Finish
from .mesh import Floats, Indices, Mesh, Vec2, Vec3, floats, surface, unit


def grid_triangles(rows: int, columns: int) -> Indices:
    """Two triangles a cell, facing the viewer when columns run right and rows run up."""
    index = np.arange(rows * columns, dtype=np.int64).reshape(rows, columns)
    a, b, c, d = index[:-1, :-1], index[:-1, 1:], index[1:, 1:], index[1:, :-1]
    return np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)


def sheet(grid: Floats, finish: Finish, crease: float = 60) -> Mesh:
    """An open surface through rows x columns x 3 points, with UVs by distance along it."""
    across = np.linalg.norm(np.diff(grid, axis=1), axis=2).max(axis=0)
    up = np.linalg.norm(np.diff(grid, axis=0), axis=2).mean(axis=1)
    u, v = np.meshgrid(np.cumsum([0, *across]), np.cumsum([0, *up]))
    uvs = floats(np.stack([u.ravel(), v.ravel()], axis=1))
    triangles = grid_triangles(grid.shape[0], grid.shape[1])
    return surface(grid.reshape(-1, 3), triangles, finish, crease=crease, uvs=uvs)


def face(corners: ArrayLike, finish: Finish, holes: Sequence[ArrayLike] = ()) -> Mesh:
    """A flat polygon, concave or holed, that faces the side from which it runs anticlockwise."""
    rings = [floats(ring) for ring in (corners, *holes)]
    normal = np.cross(rings[0], np.roll(rings[0], -1, axis=0)).sum(axis=0)
    if np.linalg.norm(normal) < 1e-10:
        return Mesh()
    points = np.concatenate(rings)
    flattened = np.ascontiguousarray(np.delete(points, np.argmax(np.abs(normal)), axis=1))
    ends = np.cumsum([len(ring) for ring in rings]).astype(np.uint32)
    triangles = np.asarray(mapbox_earcut.triangulate_float64(flattened, ends)).reshape(-1, 3)
    a, b, c = (points[triangles[:, corner]] for corner in range(3))
    if np.cross(b - a, c - a).sum(axis=0) @ normal < 0:
        triangles = triangles[:, ::-1]
    return surface(points, triangles, finish, normals=np.tile(unit(normal), (len(points), 1)))


def panel(width: float, height: float, finish: Finish, uv: Sequence[float] | None = None) -> Mesh:
    """A rectangle that stands on the origin and faces +Z. `uv` is left, bottom, right, top."""
    x = width / 2
    left, bottom, right, top = uv or (-x, 0, x, height)
    return surface(
        [(-x, 0, 0), (x, 0, 0), (x, height, 0), (-x, height, 0)],
        [(0, 1, 2), (0, 2, 3)],
        finish,
        normals=floats([(0, 0, 1)] * 4),
        uvs=floats([(left, bottom), (right, bottom), (right, top), (left, top)]),
    )


def loft(rings: ArrayLike, finish: Finish, crease: float = 40, *, caps: bool = True) -> Mesh:
    """Skins rings of equal length, each anticlockwise when seen from the one after it."""
    grid = floats(rings)
    skin = sheet(np.concatenate([grid, grid[:, :1]], axis=1), finish, crease)
    return skin + face(grid[0, ::-1], finish) + face(grid[-1], finish) if caps else skin


def box(size: Vec3, finish: Finish, bevel: float = 0, steps: int = 1) -> Mesh:
    """A box whose base is centred on the origin: 12 triangles, 44 bevelled, 108 with 2 steps."""
    half = floats(size) / 2
    bevel = min(bevel, float(half.min()) * 0.999)
    angles = np.linspace(0, math.pi / 2, steps + 1 if bevel else 1)
    quadrants = [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    sx, sz = np.repeat(floats(quadrants), len(angles), axis=0).T
    yaw = np.concatenate([angles + quarter * math.pi / 2 for quarter in range(4)])
    below = [(-1, angle - math.pi / 2) for angle in angles]
    rows = below + [(1, angle) for angle in angles]
    core = floats([np.stack([sx, np.full_like(sx, sy), sz], axis=1) for sy, _ in rows])
    outward = floats([_directions(yaw, pitch) for _, pitch in rows])
    points = (core * (half - bevel) + outward * bevel + (0, half[1], 0)).reshape(-1, 3)
    count = len(yaw)
    wrapped = grid_triangles(len(rows), count + 1)
    sides = wrapped // (count + 1) * count + wrapped % (count + 1) % count
    lid = np.array([(0, 1, 2), (0, 2, 3)]) * len(angles)
    triangles = np.concatenate([sides, lid[:, ::-1], lid + len(points) - count])
    normals = outward.reshape(-1, 3) if bevel else None
    return surface(points, triangles, finish, normals=normals)


def _directions(yaw: Floats, pitch: float) -> Floats:
    level = math.cos(pitch)
    up = np.full_like(yaw, math.sin(pitch))
    return floats(np.stack([np.sin(yaw) * level, up, np.cos(yaw) * level], axis=1))


def span(low: Vec3, high: Vec3, finish: Finish, bevel: float = 0) -> Mesh:
    """The box between two opposite corners, mapped where it stands."""
    x, y, z = np.abs(floats(high) - floats(low))
    middle = (floats(high) + floats(low)) / 2
    placed = box((x, y, z), finish, bevel).moved(middle[0], middle[1] - y / 2, middle[2])
    return placed if bevel else placed.box_mapped()


def lathe(profile: Sequence[Vec2], finish: Finish, sides: int = 12, crease: float = 50) -> Mesh:
    """Turns (radius, height) points about Y. List them upwards; both ends are capped."""
    closed = profile[0] == profile[-1]
    points = list(profile) if closed else [(0, profile[0][1]), *profile, (0, profile[-1][1])]
    around = _directions((np.arange(sides) + 0.5) * math.tau / sides, 0)
    rings = [around * radius + floats((0, height, 0)) for radius, height in points]
    return loft(rings, finish, crease, caps=False)


def smooth_lathe(profile: Sequence[Vec2], finish: Finish, sides: int = 16) -> Mesh:
    """As `lathe`, with the corners between the two ends cut into curves (Chaikin 1974)."""
    points = floats(profile)
    cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
    curve = [(float(radius), float(height)) for radius, height in cuts.reshape(-1, 2)[1:-1]]
    return lathe([profile[0], *curve, profile[-1]], finish, sides, crease=65)


def cylinder(radius: float, height: float, finish: Finish, sides: int = 12) -> Mesh:
    return lathe([(radius, 0), (radius, height)], finish, sides, crease=70)


def ball(radius: float, finish: Finish, sides: int = 10) -> Mesh:
    """Centred on the origin."""
    angles = np.linspace(0, math.pi, max(sides // 2, 3) + 1)
    profile = [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]
    return lathe(profile, finish, sides, crease=89)


def prism(outline: Sequence[Vec2], depth: float, finish: Finish, crease: float = 35) -> Mesh:
    """An outline in (x, y), in either order, drawn out from z = 0 to `depth`."""
    x, y = floats(outline).T
    if np.sum(x * np.roll(y, -1) - y * np.roll(x, -1)) < 0:
        x, y = x[::-1], y[::-1]
    rings = [np.stack([x, y, np.full_like(x, z)], axis=1) for z in (0, depth)]
    return loft(rings, finish, crease).box_mapped()


def tube(path: ArrayLike, radius: ArrayLike, finish: Finish, sides: int = 6) -> Mesh:
    """A rod along a path, with one radius or one for each point."""
    points = floats(path)
    tangents = unit(floats(np.gradient(points, axis=0)))
    side = np.eye(3)[np.argmin(np.abs(tangents[0]))]
    angles = (np.arange(sides)[:, None] + 0.5) * math.tau / sides
    rings = []
    for point, tangent, r in zip(
        points, tangents, np.broadcast_to(floats(radius), len(points)), strict=True
    ):
        side = unit(side - tangent * (side @ tangent))
        rings.append(point + r * (np.cos(angles) * side + np.sin(angles) * np.cross(tangent, side)))
    return loft(rings, finish, crease=75)


def moulding(profile: Sequence[Vec2], path: Sequence[Vec2], finish: Finish) -> Mesh:
    """Runs a closed (out, y) profile along a level (x, z) path, with mitred corners.

    The profile is listed upwards along its outer face, and a path towards +X has "out" at +Z.
    A path that ends where it starts makes a ring.
    """
    points = floats(path)
    along = unit(floats(np.diff(points, axis=0)))
    out = np.stack([-along[:, 1], along[:, 0]], axis=1)
    ring = path[0] == path[-1]
    before = np.concatenate([out[-1:] if ring else out[:1], out])
    after = np.concatenate([out, out[:1] if ring else out[-1:]])
    mitre = (before + after) / (1 + np.sum(before * after, axis=1, keepdims=True))
    rows = [np.insert(points + mitre * offset, 1, y, axis=1) for offset, y in profile]
    grid = floats([*rows, rows[0]])
    skin = sheet(grid, finish, crease=35)
    return skin if ring else skin + face(grid[:-1, 0], finish) + face(grid[:0:-1, -1], finish)


def arc(centre: Vec2, radius: float, start: float, end: float, steps: int = 8) -> list[Vec2]:
    """Points on a circle, with angles from +X towards +Y and both ends included."""
    angles = np.radians(np.linspace(start, end, steps + 1))
    return [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]


def bezier(controls: ArrayLike, steps: int = 6) -> Floats:
    """Points on the Bézier curve of any degree, by de Casteljau's construction."""
    t = np.linspace(0, 1, steps + 1)[:, None]
    points = floats(controls)[:, None, :]
    while len(points) > 1:
        points = points[:-1] * (1 - t) + points[1:] * t
    return floats(points[0])
