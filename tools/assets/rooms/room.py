"""A room under construction, in room space: x in ±width/2, y in 0..height, z in -depth..0."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from modelling.material import Finish
from modelling.mesh import Mesh, Place, Vec2, Vec3, join
from modelling.scene import Node, Turning
from modelling.solids import moulding, panel

from .variation import varied

CLEARANCE = 0.002
"""Metres between a wall and what is set against it, so that no two faces share a plane."""


@dataclass
class Room:
    name: str
    use: str
    sets: Sequence[str]
    width: float
    height: float
    depth: float
    mesh: Mesh = field(default_factory=Mesh)
    moving: list[Node] = field(default_factory=list)
    wall: Finish | None = None
    """The finish whose colour changes from one placed room to the next."""
    variant_of: str | None = None

    def emptied(self, suffix: str) -> Room:
        """A bare variant, to be furnished afresh."""
        size = (self.width, self.height, self.depth)
        return Room(f"{self.name}-{suffix}", self.use, [], *size, variant_of=self.name)

    def line(
        self, floor: Finish, walls: Finish, ceiling: Finish, back: Finish | None = None
    ) -> None:
        """Makes the five faces of the box."""
        width, height, depth = self.width, self.height, self.depth
        self.wall = walls
        side = panel(depth, height, walls).at(-width / 2, 0, -depth / 2, 90)
        self.mesh += side.paired() + panel(width, height, back or walls).moved(z=-depth)
        self.mesh += panel(width, depth, floor).turned(pitch=-90)
        self.mesh += panel(width, depth, ceiling).turned(pitch=90).moved(0, height, -depth)

    def put(self, piece: Mesh, x: float, depth: float, yaw: float = 0, y: float = 0) -> None:
        """Stands a piece `depth` metres in from the front."""
        self.mesh += piece.at(x, y + CLEARANCE, -depth, yaw)

    def person(
        self, pose: str, x: float, depth: float, yaw: float, seat: float = 0, chance: float = 1
    ) -> None:
        """Adds a place for someone, beside those that chairs and sofas bring."""
        self.put(Mesh(places=(Place(pose, seat, chance=chance),)), x, depth, yaw)

    def hang(self, piece: Mesh, x: float, depth: float, yaw: float = 0) -> None:
        self.mesh += piece.at(x, self.height - CLEARANCE, -depth, yaw)

    def back(self, piece: Mesh, x: float, y: float = 0) -> None:
        """Pushes a piece against the back wall."""
        self.put(against_wall(piece), x, self.depth, 0, y)

    def left(self, piece: Mesh, depth: float, y: float = 0) -> None:
        self.put(against_wall(piece), -self.width / 2, depth, 90, y)

    def right(self, piece: Mesh, depth: float, y: float = 0) -> None:
        self.put(against_wall(piece), self.width / 2, depth, -90, y)

    def around(self, stretch: Callable[[float], Mesh], y: float = 0) -> None:
        """Covers each wall with what `stretch` makes for its length, with the wall at z = 0."""
        self.put(stretch(self.width), 0, self.depth, 0, y)
        self.mesh += (
            stretch(self.depth).at(-self.width / 2, y + CLEARANCE, -self.depth / 2, 90).paired()
        )

    def run(self, profile: Sequence[Vec2], finish: Finish, y: float = 0) -> None:
        """Runs a moulding round the three walls."""
        x, z = self.width / 2 - CLEARANCE, CLEARANCE - self.depth
        self.mesh += moulding(profile, [(-x, 0), (-x, z), (x, z), (x, 0)], finish).moved(y=y)

    def turn(
        self, name: str, piece: Mesh, position: Vec3, turning: Turning, route: Sequence[Vec3] = ()
    ) -> None:
        """Adds a piece that turns about its own origin, which follows `route`."""
        self.moving.append(Node(name, piece, position, turning=turning, route=route))

    def nodes(self) -> list[Node]:
        """Without the lamps, which go in the scene file."""
        return [Node(self.name, varied(Mesh(self.mesh.parts), self.wall)), *self.moving]

    def at_rest(self) -> Mesh:
        return self.mesh + join(node.mesh.moved(*node.position) for node in self.moving)


def against_wall(piece: Mesh) -> Mesh:
    """Moves a piece so that its back is just clear of z = 0."""
    return piece.moved(z=CLEARANCE - piece.bounds[0][2])


def topped(base: Mesh, *things: tuple[Mesh, float] | tuple[Mesh, float, float]) -> Mesh:
    """Sets things on top of a piece, each at an x or an x and z."""
    top = base.bounds[1][1] - CLEARANCE
    return base + join(thing.moved(x, top, *z) for thing, x, *z in things)
