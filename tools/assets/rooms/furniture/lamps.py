"""Lamps. Each carries a punctual light if it is given candela, and otherwise only glows.

A lamp's light has a radius, and what lies within that casts no shadow. So a pendant shines as its
whole glowing shade, and a bulb in an open shade throws soft cones up and down.
"""

from __future__ import annotations

import math

from modelling.material import Colour, Finish, Material
from modelling.mesh import Light, Mesh, Vec3, join
from modelling.solids import ball, bezier, box, cylinder, lathe, smooth_lathe, tube

from ..finishes import (
    AMBER_SHADE,
    BRASS,
    BRONZE,
    CREAM_SHADE,
    DIFFUSER,
    IRON,
    IVORY,
    METAL,
    OPAL,
    PAINT,
    SATIN,
    darker,
)

WARM_WHITE: Colour = (1.0, 0.94, 0.84)
LINING = PAINT("#45423c")
"""Dark, since it is so near the bulb. It then shines about as brightly as the outside."""


def bulb(candela: float, y: float, radius: float = 0.07) -> Mesh:
    light = Light(candela, WARM_WHITE, position=(0, y, 0), radius=radius)
    return Mesh(lights=(light,) if candela else ())


def spot(candela: float, angle: float = 75, direction: Vec3 = (0, -1, 0)) -> Mesh:
    light = Light(candela, WARM_WHITE, (0.7 * angle, angle), direction, radius=0.13)
    return Mesh(lights=(light,) if candela else ())


def _shade(lower: float, upper: float, height: float, glow: Material) -> Mesh:
    """Open at both ends."""
    outline = [(lower, 0), (upper, height), (upper - 0.008, height), (lower - 0.008, 0), (lower, 0)]
    lining = [
        (lower - 0.012, 0.003),
        (lower - 0.006, 0.003),
        (upper - 0.006, height - 0.003),
        (upper - 0.012, height - 0.003),
        (lower - 0.012, 0.003),
    ]
    return lathe(outline, glow, 32).fitted() + lathe(lining, LINING, 32)


def table_lamp(base: Finish, glow: Material = CREAM_SHADE, candela: float = 0) -> Mesh:
    urn = [(0.07, 0), (0.05, 0.03), (0.11, 0.13), (0.1, 0.21), (0.018, 0.29), (0.016, 0.36)]
    return (
        smooth_lathe(urn, base) + _shade(0.21, 0.14, 0.25, glow).moved(y=0.35) + bulb(candela, 0.49)
    )


def floor_lamp(stem: Finish, glow: Material = CREAM_SHADE, candela: float = 0) -> Mesh:
    pole = [
        (0.16, 0),
        (0.15, 0.03),
        (0.025, 0.05),
        (0.012, 0.1),
        (0.012, 0.73),
        (0.022, 0.75),
        (0.022, 0.77),
        (0.012, 0.79),
        (0.011, 1.45),
    ]
    shade = _shade(0.27, 0.18, 0.32, glow).moved(y=1.44)
    return lathe(pole, stem, 14) + shade + bulb(candela, 1.61)


def _candle_shade(glow: Material) -> Mesh:
    return lathe([(0.075, 0), (0.042, 0.12)], glow, 18).fitted()


def small_lamp(glow: Material) -> Mesh:
    return lathe([(0.055, 0), (0.016, 0.03), (0.016, 0.2)], BRASS, 6) + _candle_shade(glow).scaled(
        1.2
    ).moved(y=0.19)


def sconce(glow: Material = CREAM_SHADE) -> Mesh:
    arm = tube(
        bezier([(0, 0, 0.02), (0.05, -0.12, 0.1), (0.13, -0.08, 0.12), (0.13, 0.07, 0.12)], 4),
        0.014,
        BRASS,
        4,
    )
    plate = ball(0.05, BRASS, 6).scaled(0.9, 2, 0.4).moved(z=0.02)
    return plate + (arm + _candle_shade(glow).moved(0.13, 0.06, 0.12)).paired()


def _cord(drop: float, finish: Finish) -> Mesh:
    flex = cylinder(0.005, drop - 0.02, darker(finish, 0.4), 4).moved(y=-drop)
    return flex + lathe([(0.012, -0.07), (0.055, -0.03), (0.055, 0)], finish, 10)


def chandelier(
    drop: float,
    candela: float,
    glow: Material = CREAM_SHADE,
    arms: int = 6,
    metal: Finish = BRONZE,
) -> Mesh:
    sweep = [(0.02, -0.27, 0), (0.17, -0.1, 0), (0.2, -0.44, 0), (0.41, -0.4, 0), (0.4, -0.23, 0)]
    drip_pan = lathe([(0.008, -0.24), (0.036, -0.225)], metal, 10)
    candle = drip_pan + cylinder(0.01, 0.09, IVORY, 6).moved(y=-0.228)
    arm = tube(bezier(sweep, 16), 0.005, metal, 5)
    arm += (candle + _candle_shade(glow).moved(y=-0.14)).moved(0.4)
    baluster = [
        (0.002, -0.41),
        (0.014, -0.395),
        (0.005, -0.375),
        (0.055, -0.35),
        (0.055, -0.3),
        (0.008, -0.26),
        (0.008, -0.22),
        (0.034, -0.17),
        (0.008, -0.08),
        (0.006, 0.02),
    ]
    body = join(arm.turned(360 * (n + 0.5) / arms) for n in range(arms)) + smooth_lathe(
        baluster, metal
    )
    return _slung(body + bulb(candela, -0.1, 0.5), drop)


def _slung(body: Mesh, drop: float) -> Mesh:
    """Hangs a fitting whose top is at y = 0."""
    return _cord(drop + 0.02, BRASS) + body.moved(y=-drop)


def _dark_lid(radius: float, finish: Finish) -> Mesh:
    return lathe([(radius, -0.02), (radius + 0.008, -0.008), (radius, 0.006)], finish, 28)


def bowl_pendant(drop: float, candela: float, glow: Material = OPAL, radius: float = 0.28) -> Mesh:
    bowl = smooth_lathe(
        [(0.02, -0.17), (radius * 0.6, -0.16), (radius * 0.92, -0.08), (radius, -0.01)], glow, 28
    )
    body = (
        bowl.fitted()
        + _dark_lid(radius + 0.004, METAL("#594e3b"))
        + ball(0.03, BRASS, 6).moved(y=-0.18)
    )
    return _slung(body + bulb(candela, -0.05, radius + 0.04), drop)


def drum_pendant(
    drop: float, candela: float, glow: Material, radius: float = 0.27, flare: float = 1
) -> Mesh:
    drum = lathe([(radius * flare, -0.22), (radius, -0.01)], glow, 28).fitted()
    drum += cylinder(radius * flare - 0.025, 0.02, DIFFUSER, 28).moved(y=-0.23)
    reach = math.hypot(radius * max(flare, 1), 0.13) + 0.02
    return _slung(drum + _dark_lid(radius, PAINT("#8c8478")) + bulb(candela, -0.11, reach), drop)


def globe_pendant(
    drop: float, radius: float = 0.15, candela: float = 0, glow: Material = OPAL
) -> Mesh:
    cap = lathe([(radius * 0.45, radius * 0.85), (0.02, radius + 0.05)], BRASS, 8)
    globe = ball(radius, glow, 16).fitted() + cap + bulb(candela, 0, radius + 0.06)
    return _cord(drop - radius, BRASS) + globe.moved(y=-drop)


def dome_pendant(drop: float, finish: Finish, candela: float = 0) -> Mesh:
    dome = lathe([(0.21, 0), (0.19, 0.07), (0.12, 0.15), (0.04, 0.18), (0.035, 0.25)], finish, 20)
    lens = lathe([(0.05, -0.05), (0.13, -0.03), (0.19, 0.01)], DIFFUSER, 12)
    return _cord(drop - 0.24, IRON) + (dome + lens + spot(candela).moved(y=-0.18)).moved(y=-drop)


def paper_lantern(drop: float, radius: float, candela: float, squash: float = 0.85) -> Mesh:
    globe = ball(radius, CREAM_SHADE, 24).scaled(1, squash, 1).fitted()
    body = globe + bulb(candela, 0, radius + 0.05)
    return _cord(drop - radius * squash + 0.02, IVORY) + body.moved(y=-drop)


def starburst(drop: float, candela: float, metal: Finish = BRASS) -> Mesh:
    """Rods that end in small globes."""
    rod = cylinder(0.006, 0.3, metal, 5) + ball(0.05, OPAL, 10).fitted().moved(y=0.33)
    rods = join(rod.turned(137.5 * n, 50 + 9.5 * n) for n in range(10))
    return _slung(rods + ball(0.05, metal, 10) + bulb(candela, 0, 0.42), drop)


def cluster(drop: float, candela: float, glow: Material = AMBER_SHADE) -> Mesh:
    """Five small globes, each on a flex of its own length."""

    def globe(n: int) -> Mesh:
        length = drop + 0.085 * (n * 2 % 5 - 2)
        flex = cylinder(0.004, length, IRON, 4) + ball(0.075, glow, 14).fitted()
        return flex.moved(0.16, -length - 0.01).turned(72 * n)

    plate = cylinder(0.2, 0.02, IRON, 20).moved(y=-0.02)
    return plate + join(map(globe, range(5))) + bulb(candela, -drop, 0.36)


def hall_lantern(drop: float, candela: float) -> Mesh:
    """A hexagonal cage of frosted glass."""
    bar = tube([(0.15, -0.42, 0), (0.21, -0.1, 0), (0.02, 0.01, 0)], 0.009, BRONZE, 4)
    glass = lathe([(0.14, -0.41), (0.2, -0.1)], AMBER_SHADE, 6).fitted()
    cage = join(bar.turned(30 + 60 * n) for n in range(6))
    return _slung(glass + cage + bulb(candela, -0.22, 0.32), drop)


def light_bar(length: float, drop: float, candela: float) -> Mesh:
    """Along X, on two wires."""
    wires = cylinder(0.003, drop, IRON, 4).moved(length * 0.4).paired()
    bar = box((length, 0.05, 0.07), IRON) + box((length - 0.04, 0.02, 0.05), DIFFUSER).moved(
        y=-0.015
    )
    beams = spot(candela / 2, 85).moved(length / 4, -0.16).paired()
    return (wires + bar + beams).moved(y=-drop)


def string_lights(length: float) -> Mesh:
    """Bulbs on z = 0, along two swags from y = 0."""
    points = [
        (length * (n / 16 - 0.5), -0.22 * abs(math.sin(n * math.pi / 8)), 0.02) for n in range(17)
    ]
    bulbs = join(ball(0.018, OPAL, 6).fitted().moved(x, y - 0.02, z) for x, y, z in points)
    return tube(points, 0.003, IRON, 3) + bulbs


def light_panel(width: float = 0.56, length: float = 1.16) -> Mesh:
    trim = box((width + 0.05, 0.012, length + 0.05), SATIN("#c7c7c5")).moved(y=-0.012)
    return trim + box((width, 0.012, length), DIFFUSER).moved(y=-0.02)


def downlight() -> Mesh:
    return cylinder(0.07, 0.015, DIFFUSER, 8).moved(y=-0.015)


def halo(radius: float, drop: float, candela: float) -> Mesh:
    """A luminous hoop."""
    section = [
        (radius, -0.06),
        (radius, 0),
        (radius - 0.05, 0),
        (radius - 0.05, -0.06),
        (radius, -0.06),
    ]
    bar = box((2 * radius - 0.06, 0.03, 0.03), IRON).moved(y=-0.04)
    light = bulb(candela, -0.03, radius + 0.03)
    return _slung(lathe(section, DIFFUSER, 32) + bar + light, drop)


def fan_blades(finish: Finish) -> Mesh:
    """To turn about Y, a little below the ceiling."""
    blade = box((0.5, 0.03, 0.14), finish, 0.014).turned(pitch=10).moved(0.39) + box(
        (0.14, 0.03, 0.04), BRASS
    ).moved(0.11, 0.004)
    motor = lathe(
        [(0.03, -0.08), (0.1, -0.05), (0.11, 0.06), (0.02, 0.1), (0.02, 0.24), (0.07, 0.295)],
        BRASS,
        10,
    )
    return motor + join(blade.turned(90 * n + 25) for n in range(4))
