"""Immutable triangle meshes that are added together and moved about."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .material import WHITE, Colour, Finish, Material, Paint

Floats = NDArray[np.float64]
Indices = NDArray[np.int64]
Vec2 = tuple[float, float]
Vec3 = tuple[float, float, float]


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def unit(vectors: Floats) -> Floats:
    """Normalises along the last axis. A zero vector stays zero."""
    return floats(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-15))


def rotation(axis: int, degrees: float) -> Floats:
    """The matrix of a right-handed turn about axis 0, 1 or 2."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    first, second = (axis + 1) % 3, (axis + 2) % 3
    matrix = np.eye(3)
    matrix[first, first] = matrix[second, second] = cos
    matrix[second, first], matrix[first, second] = sin, -sin
    return matrix


def area_vectors(positions: Floats, triangles: Indices) -> Floats:
    """Each triangle's normal, with twice its area as length."""
    a, b, c = (positions[triangles[:, corner]] for corner in range(3))
    return floats(np.cross(b - a, c - a))


@dataclass(frozen=True)
class Part:
    """Triangles of one material."""

    positions: Floats
    normals: Floats
    uvs: Floats
    """In metres with v upwards. The writer divides by the material's tile and flips v."""
    colours: Floats
    triangles: Indices
    material: Material


@dataclass(frozen=True)
class Light:
    """A point light, or with `cone` a spot."""

    candela: float
    colour: Colour = WHITE
    cone: tuple[float, float] | None = None
    """Degrees from the axis at which the fall-off starts and ends."""
    direction: Vec3 = (0, -1, 0)
    position: Vec3 = (0, 0, 0)
    """Within the mesh that carries it."""
    radius: float = 0
    """Metres. glTF cannot hold it, so only a scene file can give it."""


@dataclass(frozen=True)
class Place:
    """Where a person may sit or stand."""

    pose: str
    """As in a scene file."""
    seat: float = 0
    """Metres above the floor; 0 for one who stands."""
    position: Vec3 = (0, 0, 0)
    direction: Vec3 = (0, 0, 1)
    chance: float = 1
    """A factor on the share of rooms that have someone here."""


Aimed = TypeVar("Aimed", Light, Place)


def _carried(things: Iterable[Aimed], matrix: Floats, offset: Vec3 = (0, 0, 0)) -> Iterator[Aimed]:
    """Each with its position and direction under a 3x3 matrix, and then moved."""
    for thing in things:
        x, y, z = matrix @ floats(thing.position) + floats(offset)
        dx, dy, dz = matrix @ floats(thing.direction)
        yield replace(thing, position=(x, y, z), direction=(dx, dy, dz))


@dataclass(frozen=True)
class Mesh:
    parts: tuple[Part, ...] = ()
    lights: tuple[Light, ...] = ()
    """They move with the triangles, so that a lamp keeps its bulb."""
    places: tuple[Place, ...] = ()
    """So do these, so that a chair keeps its sitter."""

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(
            self.parts + other.parts, self.lights + other.lights, self.places + other.places
        )

    @property
    def triangle_count(self) -> int:
        return sum(len(part.triangles) for part in self.parts)

    @property
    def bounds(self) -> tuple[Floats, Floats]:
        positions = np.concatenate([part.positions for part in self.parts])
        return positions.min(axis=0), positions.max(axis=0)

    def each(self, change: Callable[[Part], Part]) -> Mesh:
        return replace(self, parts=tuple(change(part) for part in self.parts))

    def moved(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        return Mesh(
            tuple(replace(p, positions=p.positions + floats((x, y, z))) for p in self.parts),
            tuple(_carried(self.lights, np.eye(3), (x, y, z))),
            tuple(_carried(self.places, np.eye(3), (x, y, z))),
        )

    def transformed(self, matrix: Floats) -> Mesh:
        """Applies a 3x3 matrix. One that mirrors leaves the triangles facing outwards."""
        inverse = np.linalg.inv(matrix)
        order = [0, 1, 2] if np.linalg.det(matrix) > 0 else [0, 2, 1]
        lights = tuple(_carried(self.lights, matrix))
        places = tuple(_carried(self.places, matrix))
        return Mesh(self.parts, lights, places).each(
            lambda part: replace(
                part,
                positions=part.positions @ matrix.T,
                normals=unit(part.normals @ inverse),
                triangles=part.triangles[:, order],
            )
        )

    def turned(self, yaw: float = 0, pitch: float = 0, roll: float = 0) -> Mesh:
        """Rolls about Z, pitches about X (+Y towards +Z), then yaws (+Z towards +X)."""
        return self.transformed(rotation(1, yaw) @ rotation(0, pitch) @ rotation(2, roll))

    def scaled(self, x: float, y: float | None = None, z: float | None = None) -> Mesh:
        """Uniform when given one factor."""
        return self.transformed(np.diag([x, x if y is None else y, x if z is None else z]))

    def at(self, x: float, y: float, z: float, yaw: float = 0) -> Mesh:
        """Yaws, then moves."""
        return (self.turned(yaw) if yaw else self).moved(x, y, z)

    def paired(self) -> Mesh:
        """This mesh and its mirror image in the plane x = 0."""
        return self + self.scaled(-1, 1, 1)

    def inside_out(self) -> Mesh:
        return self.each(
            lambda part: replace(part, normals=-part.normals, triangles=part.triangles[:, ::-1])
        )

    def box_mapped(self) -> Mesh:
        """Projects the textures afresh from where the mesh now stands, so that courses line up."""
        return self.each(lambda part: replace(part, uvs=box_uvs(part.positions, part.normals)))

    def fitted(self) -> Mesh:
        """Stretches the unit square of texture over the mesh, as seen from +Z."""
        low, high = self.bounds
        return self.each(lambda p: replace(p, uvs=(p.positions - low)[:, :2] / (high - low)[:2]))

    def shaded(self, factor: Callable[[Floats], Floats]) -> Mesh:
        """Multiplies vertex colours by a function of position, which returns N or Nx3 values."""
        return self.each(
            lambda part: replace(
                part, colours=part.colours * factor(part.positions).reshape(len(part.colours), -1)
            )
        )


def join(meshes: Iterable[Mesh]) -> Mesh:
    return sum(meshes, Mesh())


def box_uvs(positions: Floats, normals: Floats) -> Floats:
    """Projects each vertex along its normal's main axis, upright and unmirrored from outside."""
    axis = np.argmax(np.abs(normals), axis=1)
    sign = np.sign(normals[np.arange(len(axis)), axis])
    x, y, z = positions.T
    u = np.choose(axis, [-sign * z, x, sign * x])
    return floats(np.stack([u, np.where(axis == 1, -sign * z, y)], axis=1))


def surface(
    positions: ArrayLike,
    triangles: ArrayLike,
    finish: Finish,
    *,
    crease: float = 40,
    normals: Floats | None = None,
    uvs: Floats | None = None,
) -> Mesh:
    """A mesh from indexed triangles, less those of no area.

    Without `normals`, faces that meet at under `crease` degrees are shaded smoothly, weighted by
    area, so that a bevel rounds an edge and leaves the face flat. Without `uvs`, it is box-mapped.
    """
    points, corners = floats(positions), np.asarray(triangles, dtype=np.int64)
    corners = corners[np.linalg.norm(area_vectors(points, corners), axis=1) > 1e-11]
    areas = area_vectors(points, corners)
    flat = corners.ravel()
    paint = finish if isinstance(finish, Paint) else Paint(finish)
    part = Part(
        positions=points[flat],
        normals=_creased(points, flat, areas, crease) if normals is None else normals[flat],
        uvs=box_uvs(points[flat], np.repeat(areas, 3, axis=0)) if uvs is None else uvs[flat],
        colours=np.tile(floats(paint.colour), (len(flat), 1)),
        triangles=np.arange(len(flat), dtype=np.int64).reshape(-1, 3),
        material=paint.material,
    )
    return Mesh((part,))


def _creased(points: Floats, corners: Indices, areas: Floats, crease: float) -> Floats:
    """A normal for each corner, from the faces at its position that lie within the crease."""
    area = np.repeat(areas, 3, axis=0)
    facing = unit(area)
    place = np.unique(np.round(points * 1e6).astype(np.int64), axis=0, return_inverse=True)[1]
    order = np.argsort(place.ravel()[corners], kind="stable")
    group = place.ravel()[corners][order]
    total = area.copy()
    for gap in range(1, int(np.bincount(group).max())):
        together = group[gap:] == group[:-gap]
        a, b = order[gap:][together], order[:-gap][together]
        smooth = np.sum(facing[a] * facing[b], axis=1) > math.cos(math.radians(crease))
        total[a[smooth]] += area[b[smooth]]
        total[b[smooth]] += area[a[smooth]]
    return unit(total)


def merged(parts: Sequence[Part]) -> Part:
    """Parts of one material as one part."""
    starts = np.cumsum([0] + [len(part.positions) for part in parts[:-1]])
    return Part(
        positions=np.concatenate([part.positions for part in parts]),
        normals=np.concatenate([part.normals for part in parts]),
        uvs=np.concatenate([part.uvs for part in parts]),
        colours=np.concatenate([part.colours for part in parts]),
        triangles=np.concatenate([p.triangles + s for p, s in zip(parts, starts, strict=True)]),
        material=parts[0].material,
    )
