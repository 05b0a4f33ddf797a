"""Railings and balconies."""

from __future__ import annotations

import math
from itertools import pairwise

import numpy as np
from modelling.mesh import Mesh, Vec3, floats, join
from modelling.solids import face, lathe, loft, tube

from .module import NEAR
from .surfaces import IRON

HEIGHT = 1.05


def bar(height: float, radius: float = 0.013, *, spear: bool = False) -> Mesh:
    rows = [(radius, 0.0), (radius, height)]
    if spear:
        rows += [(radius * 2.3, height + 0.035), (0, height + 0.15)]
    angles = np.arange(3) * math.tau / 3
    rings = [[(r * math.sin(a), y, r * math.cos(a)) for a in angles] for r, y in rows]
    return loft(rings, IRON, crease=130, caps=False)


def _flat_bar(height: float) -> Mesh:
    """A spike that is seen from both sides, and is as dark from afar as a round bar."""
    spike = face([(-0.02, 0, 0), (0.02, 0, 0), (0, height + 0.2, 0)], IRON)
    return spike + spike.inside_out()


def railing(start: Vec3, end: Vec3, detail: int, height: float = HEIGHT) -> Mesh:
    """Spear-headed bars under a rail, from one foot to another."""
    a, b = floats(start), floats(end)
    count = max(round(float(np.linalg.norm(b - a)) / 0.14), 1)
    yaw = math.degrees(math.atan2(a[2] - b[2], b[0] - a[0]))
    one = bar(height, spear=True) if detail == NEAR else _flat_bar(height).turned(yaw + 25)
    bars = join(one.moved(*(a + (b - a) * (n + 0.5) / count)) for n in range(count))
    return bars + tube([a, b], 0.024, IRON, sides=4).moved(y=height - 0.08)


def standard(detail: int) -> Mesh:
    """The stout, urn-topped post that ends a railing."""
    urn = [(0.03, 0), (0.03, 1.08), (0.06, 1.15), (0.06, 1.2), (0.02, 1.24), (0.0, 1.34)]
    return lathe(urn, IRON, sides=6) if detail == NEAR else bar(1.25, 0.035)


def balcony(width: float, detail: int) -> Mesh:
    """A shallow iron balcony with a lattice front."""
    half, out, top = width / 2, 0.42, 0.8
    path = [(-half, 0.0), (-half, out), (half, out), (half, 0.0)]
    mesh = join(
        tube([(x0, y, z0), (x1, y, z1)], 0.02, IRON, sides=4)
        for y in (0.02, top - 0.14, top)
        for (x0, z0), (x1, z1) in pairwise(path)
    )
    floor = face([(x, 0, z) for x, z in path], IRON)
    mesh += floor + floor.inside_out().moved(y=-0.02)
    mesh += join(bar(top).moved(x, 0, z) for x in (-half, half) for z in (0.14, 0.28, out))
    step = width / 9
    lean = math.degrees(math.atan2(step, top - 0.14))
    length = math.hypot(step, top - 0.14)
    diagonal = bar(length, 0.011) if detail == NEAR else _flat_bar(length - 0.15)
    for n in range(9):
        mesh += diagonal.turned(roll=-lean).moved(-half + n * step, 0, out).paired()
    return mesh
