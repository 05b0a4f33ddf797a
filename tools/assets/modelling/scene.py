"""Named nodes, with their lights and motions."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from .mesh import Light, Mesh, Vec3

__all__ = ["Light", "Node", "Turning"]


@dataclass(frozen=True)
class Turning:
    """A looping rotation about an axis through the node's origin."""

    axis: Vec3
    seconds: float
    degrees: Sequence[float] = (0, 90, 180, 270, 360)
    """Evenly spaced keys, under 180 degrees apart."""


@dataclass(frozen=True)
class Node:
    """A mesh, a light or an empty marker, with children in its own space."""

    name: str
    mesh: Mesh = field(default_factory=Mesh)
    position: Vec3 = (0, 0, 0)
    light: Light | None = None
    turning: Turning | None = None
    children: Sequence[Node] = ()
    route: Sequence[Vec3] = ()
    """Where it has moved to at each key of `turning`, from `position`."""
