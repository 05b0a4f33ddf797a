"""Walls with openings, and the stonework and joinery round a window."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from modelling.material import Finish
from modelling.mesh import Floats, Mesh, Part, Vec2, floats, join
from modelling.solids import face, moulding, sheet, span

from .measures import COURSE, LAP, RECESS
from .module import FAR, NEAR, Pane, Room
from .surfaces import ASHLAR, DRESSED, FRAME, GLASS

FRAME_WIDTH = 0.045
SOOTY = DRESSED((0.72, 0.72, 0.74))
"""For ledges, which catch the dirt."""


@dataclass(frozen=True)
class Opening:
    x: float
    width: float
    sill: float
    head: float

    @property
    def left(self) -> float:
        return self.x - self.width / 2

    @property
    def right(self) -> float:
        return self.x + self.width / 2

    def inset(self, by: float) -> Opening:
        return Opening(self.x, self.width - 2 * by, self.sill + by, self.head - by)

    def ring(self, z: float) -> list[tuple[float, float, float]]:
        """Its corners, anticlockwise from the bottom left."""
        xs, ys = (self.left, self.right, self.right, self.left), (self.sill, self.head)
        return [(x, ys[n // 2], z) for n, x in enumerate(xs)]

    def pane(self, frame: str | None = None) -> Pane:
        glass = self.inset(FRAME_WIDTH)
        centre = (self.x, (self.sill + self.head) / 2, -RECESS)
        return Pane(centre, (glass.width, glass.head - glass.sill), frame=frame)


def dwelling(width: float, floor: float = 0, *, hall: bool = False) -> Room:
    return Room((0, floor, -RECESS), (width - 0.2, 3.25, 5.2), hall=hall)


def upright(left: float, right: float, low: float, high: float, z: float, finish: Finish) -> Mesh:
    """A rectangle that faces +Z."""
    return face([(left, low, z), (right, low, z), (right, high, z), (left, high, z)], finish)


def level(left: float, right: float, back: float, front: float, y: float, finish: Finish) -> Mesh:
    """A rectangle that faces up."""
    return face([(left, y, front), (right, y, front), (right, y, back), (left, y, back)], finish)


def block(xs: Vec2, ys: Vec2, out: float, finish: Finish, back: float = 0) -> Mesh:
    """A box against the wall, without the face that nobody sees."""

    def open_backed(part: Part) -> Part:
        seen = part.normals[part.triangles[:, 0], 2] > -0.9
        return replace(part, triangles=part.triangles[seen])

    return span((xs[0], ys[0], back), (xs[1], ys[1], out), finish).each(open_backed)


def ledge(profile: Sequence[Vec2], left: float, right: float, y: float, finish: Finish) -> Mesh:
    """A moulding along the wall. Its (out, up) profile starts and ends on the wall."""
    return moulding(profile, [(left, 0), (right, 0)], finish).moved(y=y).box_mapped()


def cornice_profile(out: float, height: float, detail: int) -> list[Vec2]:
    """Bed mould, corona and cyma, weathered back to the wall."""
    full = [(0.12, 0), (0.14, 0.16), (0.34, 0.36), (0.8, 0.4), (0.8, 0.62), (1, 0.82), (1, 0.92)]
    plain = [(0.3, 0.36), (0.85, 0.42), (1, 0.92)]
    steps = (full, plain, [(1, 0.8)])[detail]
    return [(0, 0), *((across * out, up * height) for across, up in steps), (0, height)]


def wall(width: float, ys: Vec2, openings: Sequence[Opening] = (), finish: Finish = ASHLAR) -> Mesh:
    """Piers between the openings, which run from left to right, and panels over and under them."""
    low, high = ys[0] - LAP, ys[1] + LAP
    edges = [-width / 2 - LAP, *(x for o in openings for x in (o.left, o.right)), width / 2 + LAP]
    mesh = join(
        upright(left, right, low, high, 0, finish) for left, right in list(pairwise(edges))[::2]
    )
    for o in openings:
        mesh += upright(o.left - LAP, o.right + LAP, o.head, high, 0, finish)
        if o.sill > ys[0]:
            apron = upright(o.left - LAP, o.right + LAP, low, o.sill, 0, finish)
            mesh += darkened(apron, (low, 1), (o.sill, 0.74))
    return mesh


def darkened(mesh: Mesh, *stops: Vec2) -> Mesh:
    """Multiplies its colour by factors given at rising heights."""
    heights, factors = floats(stops).T

    def factor(positions: Floats) -> Floats:
        return floats(np.interp(positions[:, 1], heights, factors))

    return mesh.shaded(factor)


def lining(outer: Opening, front: float, inner: Opening, back: float, finish: Finish) -> Mesh:
    """The four faces between two rectangles: a reveal, a flat frame or a bevel."""
    rings = [outer.ring(front), inner.ring(back)]
    return sheet(floats([[*ring, ring[0]] for ring in rings]), finish, crease=5).box_mapped()


def glazing(opening: Opening, detail: int, frame: Finish = FRAME) -> Mesh:
    """The outer frame and the glass."""
    glass = opening.inset(FRAME_WIDTH)
    mesh = face(glass.ring(-RECESS), GLASS)
    if detail == NEAR:
        proud = 0.04 - RECESS
        mesh += lining(opening, proud, glass, proud, frame)
        return mesh + lining(glass, proud, glass, -RECESS, frame)
    return mesh if detail == FAR else mesh + face(opening.ring(-RECESS - 0.02), frame)


def window(opening: Opening, detail: int) -> Mesh:
    """Reveal, frame, glass and sill. From afar, one sheet of stone behind stands for the reveal."""
    if detail == FAR:
        behind = face(opening.inset(-0.5).ring(-RECESS - 0.06), ASHLAR)
        return glazing(opening, detail) + behind
    reveal = lining(opening, 0, opening, -RECESS - 0.02, DRESSED)
    xs = (opening.left - 0.08, opening.right + 0.08)
    sill = block(xs, (opening.sill - 0.13, opening.sill + 0.004), 0.09, SOOTY)
    return reveal + glazing(opening, detail) + sill


def architrave(opening: Opening, detail: int, breadth: float = 0.18) -> Mesh:
    """A moulded band up both sides and over the head."""
    if detail == FAR:
        return Mesh()
    steps = [(1, 0), (1, 0.065), (0.72, 0.065), (0.62, 0.035), (0, 0.03), (0, 0)]
    rows = []
    for across, out in steps if detail == NEAR else [(1, 0), (0.9, 0.06), (0, 0.02)]:
        o = opening.inset(-across * breadth)
        corners = [(o.right, opening.sill), (o.right, o.head), (o.left, o.head)]
        rows.append([(x, y, out) for x, y in [*corners, (o.left, opening.sill)]])
    return sheet(floats(rows), DRESSED, crease=5).box_mapped()


def hood(left: float, right: float, y: float, detail: int, out: float = 0.2) -> Mesh:
    """A small cornice over a window or door, returned to the wall at both ends."""
    if detail == FAR:
        return Mesh()
    path = [(left, -0.01), (left, 0.01), (right, 0.01), (right, -0.01)]
    return moulding(cornice_profile(out, 0.17, detail), path, SOOTY).moved(y=y).box_mapped()


def string_course(width: float, y: float, detail: int, height: float = 0.16) -> Mesh:
    if detail == FAR:
        return Mesh()
    profile = [(0, 0), (0.06, 0), (0.06, height - 0.025), (0, height)]
    return ledge(profile, -width / 2, width / 2, y, DRESSED((0.88, 0.88, 0.88)))


def rustication(width: float, ys: Vec2, openings: Sequence[Opening], detail: int) -> Mesh:
    """A wall whose courses stand out between V-shaped channels."""
    if detail == FAR:
        return wall(width, ys, openings, ASHLAR((0.85, 0.85, 0.85)))
    mesh = wall(width, ys, openings, ASHLAR((0.42, 0.42, 0.42)))
    for low in np.arange(ys[0], ys[1] - COURSE / 2, COURSE):
        high = low + COURSE
        cut = [o for o in openings if o.sill < high - 0.1 and o.head > low + 0.1]
        edges = [-width / 2, *(x for o in cut for x in (o.left, o.right)), width / 2]
        profile = [(low + 0.008, 0), (low + 0.035, 0.03), (high - 0.035, 0.03), (high - 0.008, 0)]
        for left, right in list(pairwise(edges))[::2]:
            seen = profile if detail == NEAR else profile[1:3]
            rows = [[(left, y, z), (right, y, z)] for y, z in seen]
            mesh += sheet(floats(rows), ASHLAR, crease=5).box_mapped()
    return mesh
