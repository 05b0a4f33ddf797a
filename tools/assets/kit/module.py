"""What the kit holds, and how it is described to the generator."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from modelling.mesh import Light, Mesh, Vec2, Vec3

NEAR, MIDDLE, FAR = 0, 1, 2
"""Levels of detail."""


@dataclass(frozen=True)
class Pane:
    """A window's glass. Triangles of the material `glass` belong to the nearest one."""

    centre: Vec3
    size: Vec2
    yaw: float = 0
    frame: str | None = None
    """Replaces the building's glazing bars."""
    bare: bool = False
    """Whether it never has curtains."""
    painted: bool = False
    """Whether its bars take the colour of the doors, not of the other windows."""


@dataclass(frozen=True)
class Room:
    """The space behind a module's panes."""

    origin: Vec3
    """The middle of the floor's front edge."""
    space: Vec3
    set: Literal["town", "rural", "office", "commercial"] = "town"
    uses: Sequence[str] = ()
    """If any, the only uses that may be put here."""
    hall: bool = False


@dataclass(frozen=True)
class Socket:
    """A place where any module with this role may be attached."""

    role: str
    at: Vec3
    chance: float = 1
    yaw: float = 0
    in_turn: bool = False
    """Whether the role's modules follow each other along a street, so that none is repeated."""


@dataclass(frozen=True)
class Module:
    name: str
    roles: Sequence[str]
    meshes: Sequence[Mesh]
    """From the most detailed to the least."""
    errors: Sequence[float] = (0.05, 0.18)
    """The size of the largest detail that each mesh after the first lacks."""
    thickness: float = 0
    """If given, it is drawn as a mere speck once this many metres are less than a pixel."""
    width: float = 0
    height: float = 0
    """How far above it the next storey stands."""
    room: Room | None = None
    panes: Sequence[Pane] = ()
    """Without a room, they look into that of the module round the corner."""
    sockets: Sequence[Socket] = ()
    lights: Sequence[tuple[Vec3, Light]] = ()
    palette: str | None = None
    """Gives it a second tint of its own, in place of its building's."""
    loose: bool = False
    """Whether it is turned and scaled at random, as a tree is."""
    route: Sequence[Vec2] = ()
    """A closed lane for traffic, as (x, z)."""


@dataclass(frozen=True)
class Style:
    """A way of building a terrace. The module for each place has the role `column.level`."""

    name: str
    plans: Sequence[Sequence[str]]
    """A house's columns, from left to right."""
    stacks: Sequence[Sequence[str]]
    """Its levels from the bottom up, the lowest stack first."""
    corner: str
    """The column that can stand at a street corner."""
    flank: str
    """The column that stands round the corner from it."""
    frames: Sequence[str]


def detailed(build: Callable[[int], Mesh], levels: int = 3) -> list[Mesh]:
    return [build(detail) for detail in range(levels)]
