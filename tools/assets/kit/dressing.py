"""Small things that are fixed to buildings. The origin is the socket, and the wall is at z = 0."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from modelling.mesh import Mesh, Part, join
from modelling.scene import Light
from modelling.solids import ball, box, cylinder, lathe, prism, span, tube

from .greenery import blossom, bush
from .measures import GROUND_STOREY, STOREY
from .module import NEAR, Module, detailed
from .surfaces import GLOSS, IRON, LANTERN, LEAVES, MATT, TINTED, WARM_LIGHT
from .walls import block, upright

TERRACOTTA = MATT("#a2603f")
FOLIAGE = MATT("#3f5a26")
WIRE = MATT("#8d9094")
UNTINTED_LEAVES = replace(LEAVES, name="leaves")


def _plants(radii: tuple[float, float, float], count: int, size: float, seed: int) -> Mesh:
    """Leaves that stay green whatever the colour of the flowers."""

    def green(part: Part) -> Part:
        return replace(part, material=UNTINTED_LEAVES)

    return bush(radii, count, size, seed).each(green)


def _window_box(detail: int) -> Mesh:
    mesh = block((-0.55, 0.55), (0, 0.17), 0.2, MATT("#2d3330"), -0.03)
    if detail != NEAR:
        return mesh + block((-0.55, 0.55), (0.17, 0.32), 0.22, FOLIAGE)
    plants = _plants((0.52, 0.1, 0.11), 26, 0.36, 1) + blossom((0.55, 0.17, 0.2), 30, 2)
    return mesh + plants.moved(0, 0.25, 0.13)


def _basket(detail: int) -> Mesh:
    mesh = ball(0.22, FOLIAGE, sides=(6, 3)[detail])
    if detail == NEAR:
        mesh += _plants((0.2, 0.22, 0.2), 20, 0.42, 3) + blossom((0.33, 0.33, 0.33), 34, 4)
        mesh += tube([(0, 0.2, 0), (0, 0.6, 0), (0, 0.62, -0.45)], 0.012, IRON, sides=3)
    return mesh.moved(0, -0.1, 0.45)


def _lamp_baskets(detail: int) -> Mesh:
    return _basket(detail) + _basket(detail).turned(180)


def _door_plant(detail: int) -> Mesh:
    """A pair of clipped bay trees, the socket being under the right-hand one."""
    mesh = lathe([(0.13, 0), (0.19, 0.36)], TERRACOTTA, sides=(8, 3)[detail])
    mesh += ball(0.22, FOLIAGE, sides=(6, 3)[detail]).moved(y=1.05)
    if detail == NEAR:
        mesh += cylinder(0.018, 0.9, MATT("#4d453b"), 4)
        mesh += _plants((0.2, 0.2, 0.2), 18, 0.34, 6).moved(y=1.05)
    return mesh + mesh.moved(-1.24)


def lantern(size: float, detail: int) -> Mesh:
    """A four-sided gas lantern, `size` high, that stands on the origin."""
    mesh = lathe([(0.17, 0.05), (0.32, 0.62)], LANTERN, sides=4, crease=10)
    mesh += lathe([(0.37, 0.62), (0.12, 0.82), (0.1, 0.9), (0, 1.05)], IRON, sides=4, crease=10)
    if detail == NEAR:
        astragal = tube([(0.12, 0.02, 0.12), (0.228, 0.62, 0.228)], 0.016, IRON, sides=3)
        mesh += join(astragal.turned(90 * n) for n in range(4)) + cylinder(0.19, 0.05, IRON, 4)
    return mesh.scaled(size)


def _door_lamp(detail: int) -> Mesh:
    arm = tube([(0, -0.2, 0), (0, -0.16, 0.2), (0, 0, 0.26)], 0.014, IRON, sides=3)
    return lantern(0.45, detail).moved(z=0.26) + (arm if detail == NEAR else Mesh())


def _alarm() -> Mesh:
    shield = [(-0.1, 0), (0.1, 0), (0.16, 0.14), (0.13, 0.32), (-0.13, 0.32), (-0.16, 0.14)]
    return prism(shield, 0.09, GLOSS("#dedcd2")) + upright(-0.08, 0.08, 0.12, 0.2, 0.092, TINTED)


def _aerial(detail: int) -> Mesh:
    mesh = tube([(0, 0, 0), (0, 2.6, 0)], 0.02, WIRE, sides=3)
    if detail == NEAR:
        mesh += tube([(0, 2.5, -0.4), (0, 2.5, 0.8)], 0.013, WIRE, sides=3)
        rod = tube([(-0.22, 2.5, 0), (0.22, 2.5, 0)], 0.008, WIRE, sides=3)
        mesh += join(rod.moved(z=-0.35 + 0.18 * n) for n in range(7))
    return mesh


def _drainpipe(detail: int) -> Mesh:
    """It hangs from the eaves, and is buried under all but the tallest houses."""
    length, iron = GROUND_STOREY + 4 * STOREY, GLOSS("#303134")
    mesh = cylinder(0.05, length, iron, sides=(6, 3)[detail]).moved(0, -length, 0.07)
    if detail == NEAR:
        mesh += lathe([(0.06, -0.5), (0.17, -0.28), (0.19, -0.08)], iron, 4, 10).moved(z=0.1)
        collar = cylinder(0.068, 0.1, iron, sides=6)
        mesh += join(collar.moved(0, -1.9 * n, 0.07) for n in range(1, 9))
    return mesh


def _levels(build: Callable[[int], Mesh]) -> list[Mesh]:
    return detailed(build, 2)


def modules() -> list[Module]:
    uplight = Light(1100, WARM_LIGHT, (12, 42), (0, 1, -0.16))
    return [
        Module("window-box", ["sill"], _levels(_window_box), palette="flower", thickness=0.18),
        Module("basket", ["basket"], _levels(_basket), palette="flower", thickness=0.2),
        Module(
            "lamp-baskets",
            ["lamp-baskets"],
            _levels(_lamp_baskets),
            palette="flower",
            thickness=0.2,
        ),
        Module("door-plant", ["door-plant"], _levels(_door_plant), thickness=0.15),
        Module(
            "door-lamp",
            ["door-lamp"],
            _levels(_door_lamp),
            lights=[((0, 0.15, 0.5), Light(45, WARM_LIGHT))],
            thickness=0.15,
        ),
        Module("alarm", ["alarm"], [_alarm()], palette="cloth", thickness=0.1),
        Module("aerial", ["aerial"], _levels(_aerial), errors=[0.08], thickness=0.12),
        Module("drainpipe", ["drainpipe"], _levels(_drainpipe), thickness=0.12),
        Module(
            "wash",
            ["wash"],
            [box((0.16, 0.1, 0.12), IRON) + span((-0.02, 0, -0.3), (0.02, 0.03, 0), IRON)],
            lights=[((0, 0.1, 0.35), uplight)],
            thickness=0.06,
        ),
    ]
