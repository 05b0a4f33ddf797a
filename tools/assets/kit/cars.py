"""Cars of no particular make. Each stands on the origin and faces +Z."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from modelling.material import Finish, Material, linear
from modelling.mesh import Floats, Mesh, Vec2, Vec3, floats, join
from modelling.scene import Light
from modelling.solids import box, face, lathe, loft, sheet, span, tube

from .module import FAR, NEAR, Module, detailed
from .surfaces import MATT, METAL, glowing
from .walls import darkened

BODY = Material("body.tint1", metallic=0.25, roughness=0.22)
WINDOWS = Material("car-windows", linear("#11161b"), roughness=0.06)
HEADLAMP = glowing("headlamp", "#fff3e0", 2500, "#c4cad0")
TAIL_LAMP = glowing("tail-lamp", "#ff1408", 500, "#6e0d0d")
RUBBER = MATT("#19191a")
ALLOY = METAL("#b9bcc0")
TYRE, ARCH, SILL = 0.32, 0.385, 0.2


@dataclass(frozen=True)
class Car:
    name: str
    half_length: float
    half_width: float
    axles: Vec2
    waist: Sequence[Vec2]
    """The top of the body as (z, y), from tail to nose."""
    cabin: Sequence[Vec2]
    """The roof line as (z, y), from the foot of the rear screen to that of the windscreen."""
    pillars: Sequence[int]
    """Indices into `cabin`."""
    panelled: int = 0
    """How many spans of the cabin, from the rear, have no side windows."""

    def waist_at(self, z: float) -> float:
        along, heights = floats(self.waist).T
        return float(np.interp(z, along, heights))

    def width_at(self, z: float) -> float:
        """Half the body's width, which draws in towards nose and tail."""
        reach = abs(z) / self.half_length
        return self.half_width * (1 - 0.05 * reach**2 - 0.24 * reach**12)


CARS = [
    Car(
        "hatchback",
        2.05,
        0.88,
        (-1.3, 1.25),
        [(-2.05, 0.88), (-1.96, 0.99), (0.95, 0.93), (1.6, 0.85), (1.95, 0.76), (2.05, 0.69)],
        [(-1.93, 0), (-1.5, 1.4), (-1.05, 1.45), (-0.3, 1.47), (0.25, 1.41), (1.05, 0)],
        pillars=(1, 3),
    ),
    Car(
        "saloon",
        2.33,
        0.91,
        (-1.35, 1.47),
        [
            (-2.33, 0.9),
            (-2.24, 0.97),
            (-1.6, 1),
            (1, 0.93),
            (1.9, 0.84),
            (2.24, 0.75),
            (2.33, 0.69),
        ],
        [(-1.75, 0), (-1.0, 1.36), (-0.3, 1.42), (0.25, 1.37), (1.08, 0)],
        pillars=(2,),
    ),
    Car(
        "estate",
        2.25,
        0.93,
        (-1.35, 1.38),
        [(-2.25, 1.0), (-2.18, 1.1), (1.05, 1.04), (1.85, 0.95), (2.17, 0.88), (2.25, 0.82)],
        [(-2.15, 0), (-1.85, 1.57), (-1.15, 1.62), (-0.2, 1.63), (0.42, 1.57), (1.12, 0)],
        pillars=(1, 2, 3),
    ),
    Car(
        "van",
        2.35,
        0.95,
        (-1.4, 1.5),
        [(-2.35, 1.05), (-2.31, 1.15), (1.45, 1.1), (2.0, 0.96), (2.28, 0.87), (2.35, 0.8)],
        [(-2.29, 0), (-2.2, 1.88), (-0.05, 1.92), (0.75, 1.83), (1.52, 0)],
        pillars=(2,),
        panelled=2,
    ),
]


def _section(car: Car, z: float, detail: int) -> list[Vec3]:
    """A ring round the body, whose underside rises over the wheels."""
    half, top = car.width_at(z), car.waist_at(z)
    gap = min(abs(z - axle) for axle in car.axles)
    low = TYRE + math.sqrt(ARCH**2 - gap**2) if gap < ARCH - 1e-6 else SILL
    low += 0.1 * (abs(z) / car.half_length) ** 12
    flank = [(0.95, low), (1, max(low + 0.02, 0.55 * top)), (0.985, max(low + 0.04, top - 0.13))]
    side = [*flank, (0.91, top - 0.02), (0.55, top + 0.025)]
    kept = side if detail == NEAR else [side[0], *side[detail + 1 : 4]]
    return [(half * x, y, z) for x, y in kept] + [(-half * x, y, z) for x, y in kept[::-1]]


def _body(car: Car, detail: int) -> Mesh:
    stations = {z for z, _ in car.waist}
    if detail == FAR:
        stations = {z for z, _ in (*car.waist[:2], *car.waist[-3::2])}
    if detail == NEAR:
        stations |= {way * (car.half_length - gap) for way in (-1, 1) for gap in (0.02, 0.26)}
    if detail != FAR:
        steps = (7, 4)[detail]
        for axle in car.axles:
            stations |= {axle + ARCH * math.cos(math.pi * n / steps) for n in range(steps + 1)}
    ordered = sorted(stations)
    shell = loft([_section(car, z, detail) for z in ordered], BODY, crease=48)
    return darkened(shell, (SILL, 0.3), (0.5, 0.85), (0.8, 1))


def _cabin_rows(car: Car) -> tuple[Floats, Floats]:
    """Points along the right-hand window sill, and along the roof's edge over them."""
    feet = floats([(car.width_at(z) * 0.9, car.waist_at(z) - 0.025, z) for z, _ in car.cabin])
    edge = feet.copy()
    for n, (_, y) in enumerate(car.cabin):
        if y:
            edge[n] += (-0.33 * min(y - feet[n, 1], 0.5), y - feet[n, 1] - 0.04, 0)
    return feet, edge


def _cabin(car: Car, detail: int) -> Mesh:
    feet, edge = _cabin_rows(car)
    crown = edge * (0.55, 1, 1) + (0, 0.065, 0)
    top = np.stack([edge, crown, crown * (-1, 1, 1), edge * (-1, 1, 1)], axis=1)
    top = top[:, ::3] if detail == FAR else top
    mesh = sheet(top[:2], BODY if car.panelled else WINDOWS) + sheet(top[1:-1], BODY)
    mesh += sheet(top[-2:], WINDOWS)
    rows = np.stack([feet, edge], axis=1)
    side = sheet(rows[car.panelled :], WINDOWS)
    if car.panelled:
        side += sheet(rows[: car.panelled + 1], BODY)
    if detail != FAR:
        side += tube(edge - (0.015, 0.005, 0), 0.042, BODY, sides=(6, 3)[detail])
        side += join(tube(rows[n] - (0.022, 0, 0), 0.045, RUBBER, sides=4) for n in car.pillars)
    if detail == NEAR:
        x, y, z = feet[-1]
        side += box((0.19, 0.11, 0.09), BODY, bevel=0.03).moved(x + 0.16, y + 0.04, z - 0.3)
    return mesh + side.paired()


def _wheel(detail: int) -> Mesh:
    """Its outer face is at x = 0."""
    tyre = [(TYRE, -0.22), (TYRE, -0.035), (TYRE - 0.035, 0), (0.21, 0)]
    mesh = lathe(tyre if detail == NEAR else [tyre[0], (TYRE, 0)], RUBBER, sides=(14, 8)[detail])
    if detail == NEAR:
        mesh += lathe([(0.225, 0), (0.215, 0.012), (0.195, 0.002), (0.225, 0)], ALLOY, sides=14)
        spoke = face(
            [(-0.035, 0.014, 0), (-0.022, 0.006, 0.2), (0.022, 0.006, 0.2), (0.035, 0.014, 0)],
            ALLOY,
        )
        mesh += join(spoke.turned(360 * n / 7) for n in range(7))
    else:
        mesh += lathe([(0.2, 0), (0, 0.02)], MATT("#8a8d90"), sides=6)
    return mesh.turned(roll=-90)


def _lamps(car: Car, detail: int) -> Mesh:
    def cluster(way: int, finish: Finish, margin: float, proud: float) -> Mesh:
        """A patch that wraps the corner of the nose (1) or the tail (-1), under the waist."""
        end, top = way * car.half_length, car.waist_at(way * car.half_length)
        rows = [[(0.3 - margin, top - drop, end) for drop in (0.15 + margin, 0.06 - margin)]]
        for gap in (0, 0.1, 0.26) if detail == NEAR else (0, 0.26):
            z = end - way * gap
            x, y = car.width_at(z), car.waist_at(z)
            low = (x * 0.995, max(top - 0.18, y - 0.22) - margin, z)
            rows.append([low, (x * 0.955, y - 0.065 + margin, z)])
        patch = sheet(floats(rows) + floats((proud, 0, way * proud)), finish)
        return (patch.inside_out() if way > 0 else patch).paired()

    mesh = cluster(1, HEADLAMP, 0, 0.012) + cluster(-1, TAIL_LAMP, 0, 0.012)
    surrounds = cluster(1, RUBBER, 0.02, 0.007) + cluster(-1, RUBBER, 0.012, 0.007)
    return mesh + surrounds if detail == NEAR else mesh


def _trim(car: Car) -> Mesh:
    """Grille, number plates, door shuts and handles."""
    nose = car.half_length
    mesh = span((-0.5, 0.33, nose - 0.1), (0.5, 0.46, nose + 0.008), RUBBER)
    top = car.waist_at(nose)
    mesh += span((-0.28, top - 0.17, nose - 0.1), (0.28, top - 0.05, nose + 0.008), RUBBER)
    mesh += span((-0.25, 0.39, nose), (0.25, 0.49, nose + 0.02), MATT("#dcdcd4"))
    mesh += span((-0.25, 0.55, -nose - 0.012), (0.25, 0.65, -nose), MATT("#c9a72c"))
    mesh += span((-0.62, 0.27, -nose - 0.015), (0.62, 0.42, -nose + 0.2), RUBBER)
    for z in (car.cabin[car.pillars[-1]][0], car.axles[1] - ARCH - 0.08):
        shut = floats(_section(car, z, NEAR)[:4]) + floats((0.004, 0, 0))
        mesh += sheet(np.stack([shut + floats((0, 0, 0.012)), shut], axis=1), RUBBER).paired()
    for z in (car.axles[0] + 0.2, car.cabin[car.pillars[-1]][0] + 0.2):
        handle = box((0.05, 0.03, 0.17), ALLOY)
        mesh += handle.moved(car.width_at(z) * 0.985, car.waist_at(z) - 0.17, z).paired()
    return mesh


def _car(car: Car, detail: int) -> Mesh:
    mesh = _body(car, detail) + _cabin(car, detail) + _lamps(car, detail)
    inner, ends = car.half_width - 0.2, (car.axles[0] - ARCH, car.axles[1] + ARCH)
    mesh += span((-inner, 0.16 if detail != FAR else 0, ends[0]), (inner, 0.72, ends[1]), RUBBER)
    if detail != FAR:
        mesh += join(
            _wheel(detail).moved(car.width_at(z) - 0.02, TYRE, z) for z in car.axles
        ).paired()
    return mesh + _trim(car) if detail == NEAR else mesh


def modules() -> list[Module]:
    dipped = Light(6000, linear("#fff1dc"), (12, 34), (0, -0.2, 1))
    tail = Light(5, linear("#ff2010"), (40, 85), (0, -0.4, -1))
    return [
        Module(
            car.name,
            ["car"] * (1 if car.panelled else 2),
            detailed(partial(_car, car)),
            errors=[0.04, 0.12],
            thickness=1.4,
            palette="car",
            lights=[((0, 0.8, car.half_length), dipped), ((0, 0.8, -car.half_length - 0.1), tail)],
        )
        for car in CARS
    ]
