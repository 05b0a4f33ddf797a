"""The Georgian terrace: a railed area, a rusticated ground floor and tall sashes above."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from modelling.mesh import Mesh, join
from modelling.scene import Light
from modelling.solids import lathe, prism, span

from .doors import door, fanlight, fanlight_pane
from .ironwork import balcony, railing, standard
from .measures import APRON, COURSE, GROUND_STOREY, RECESS, STOREY, UNIT
from .module import FAR, MIDDLE, NEAR, Module, Socket, Style, detailed
from .surfaces import ASHLAR, DRESSED, FRAME, RUBBLE, WARM_LIGHT
from .walls import (
    SOOTY,
    Opening,
    architrave,
    block,
    darkened,
    dwelling,
    glazing,
    hood,
    level,
    lining,
    rustication,
    string_course,
    upright,
    wall,
    window,
)

FLOOR = 2 * COURSE
"""The ground floor's height above the pavement."""
AREA_FLOOR = -7 * COURSE
WINDOW_WIDTH = 1.4

COLUMNS = {
    "georgian-door": (3, [0.0]),
    "georgian-narrow": (4, [-1.12, 1.12]),
    "georgian-wide": (5, [-1.45, 1.45]),
    "georgian-flank": (5, [-1.2]),
}
"""Each column's width in units, and where its windows are. A flank's corner is on its left."""

STYLE = Style(
    "georgian",
    plans=[
        ["georgian-door", "georgian-wide"],
        ["georgian-door", "georgian-narrow"],
        ["georgian-wide", "georgian-door", "georgian-wide"],
        ["georgian-narrow", "georgian-door", "georgian-narrow"],
        ["georgian-wide", "georgian-door", "georgian-narrow"],
    ],
    stacks=[
        ["area", "ground", "first", "top", "roof"],
        ["area", "ground", "first", "upper", "top", "roof"],
        ["area", "ground", "first", "upper", "top", "roof"],
    ],
    corner="georgian-wide",
    flank="georgian-flank",
    frames=["sash", "sash", "sash", "sash-two"],
)


def _openings(xs: Sequence[float], sill: float, head: float) -> list[Opening]:
    return [Opening(x, WINDOW_WIDTH, sill, head) for x in xs]


def _pit(width: float) -> Mesh:
    """The floor and three retaining walls of a sunken area."""
    half, stone = width / 2, RUBBLE((0.6, 0.6, 0.6))
    end = upright(-APRON, 0, AREA_FLOOR, 0, 0, stone).at(-half, 0, 0, yaw=90)
    front = upright(-half, half, AREA_FLOOR, 0, 0, stone).at(0, 0, APRON, yaw=180)
    return end.paired() + front + level(-half, half, 0, APRON, AREA_FLOOR, stone)


def _covered_area(width: float) -> Mesh:
    """From afar, an area is a dark strip along the foot of the wall."""
    half, dark = width / 2, ASHLAR((0.25, 0.25, 0.25))
    return wall(width, (0, FLOOR)) + level(-half, half, 0, APRON, 0, dark)


def _fence(left: float, right: float, detail: int) -> Mesh:
    z = APRON - 0.12
    kerb = span((left, -0.05, z - 0.12), (right, 0.14, z + 0.13), SOOTY)
    return kerb + railing((left, 0.14, z), (right, 0.14, z), detail)


def _area(width: float, openings: Sequence[Opening], detail: int) -> Mesh:
    if detail == FAR:
        return _covered_area(width) + join(glazing(o, detail) for o in openings)
    front = wall(width, (AREA_FLOOR, FLOOR), openings) + join(window(o, detail) for o in openings)
    front = darkened(front, (AREA_FLOOR, 0.55), (FLOOR, 0.8))
    return front + _pit(width) + _fence(-width / 2, width / 2, detail)


def _steps(width: float, detail: int) -> Mesh:
    """A platt that bridges the area, with four steps down to the pavement."""
    if detail == FAR:
        return _covered_area(width)
    half, tread, platt = 0.95, 0.3, APRON - 0.8
    mesh = darkened(wall(width, (AREA_FLOOR, FLOOR)), (AREA_FLOOR, 0.55), (FLOOR, 0.8))
    mesh += _pit(width) + _fence(half, width / 2, detail).paired()
    for n in range(4):
        top, front = FLOOR * (1 - n / 4), platt + n * tread
        mesh += block((-half, half), (-0.1, top - 0.05), front, SOOTY, -RECESS)
        mesh += block((-half - 0.02, half + 0.02), (top - 0.05, top), front + 0.03, DRESSED, -0.2)
    x, foot = half - 0.06, APRON - 0.08
    side = railing((x, FLOOR, 0), (x, FLOOR, platt - 0.15), detail)
    side += railing((x, FLOOR, platt - 0.15), (x, 0.17, foot), detail)
    return mesh + (side + standard(detail).moved(x, 0.17, foot)).paired()


def _area_end(detail: int) -> Mesh:
    kerb = span((-0.08, -0.05, 0), (0.08, 0.135, APRON), SOOTY)
    post = standard(detail).moved(0, 0.14, APRON - 0.12)
    return kerb + post + railing((0, 0.14, 0), (0, 0.14, APRON - 0.15), detail)


def _ground_wall(width: float, openings: Sequence[Opening], detail: int) -> Mesh:
    mesh = rustication(width, (FLOOR, GROUND_STOREY), openings, detail)
    mesh = darkened(mesh, (FLOOR, 0.8), (2, 1), (3.6, 1), (GROUND_STOREY, 0.85))
    return mesh + string_course(width, GROUND_STOREY - 0.1, detail, height=0.26)


def _ground(width: float, openings: Sequence[Opening], detail: int) -> Mesh:
    return _ground_wall(width, openings, detail) + join(window(o, detail) for o in openings)


DOOR_RADIUS, DOOR_SPRING = 0.8, FLOOR + 2.24


def _doorway(width: float, detail: int) -> Mesh:
    whole = Opening(0, 2 * DOOR_RADIUS, FLOOR, DOOR_SPRING + DOOR_RADIUS)
    lower = Opening(0, whole.width, FLOOR, DOOR_SPRING)
    mesh = _ground_wall(width, [whole], detail) + fanlight(DOOR_RADIUS, DOOR_SPRING, detail)
    mesh += door(Opening(0, 1.12, FLOOR, DOOR_SPRING - 0.1), detail)
    mesh += upright(-0.9, 0.9, FLOOR, DOOR_SPRING, -RECESS - 0.02, FRAME)
    if detail == FAR:
        return mesh
    mesh += upright(0, RECESS + 0.05, FLOOR, DOOR_SPRING, 0, DRESSED).at(-0.8, 0, 0.03, 90).paired()
    mesh += block((0.57, 0.72), (FLOOR, DOOR_SPRING), -0.11, FRAME, -0.2).paired()
    return mesh + block(
        (lower.left, lower.right), (lower.head - 0.1, lower.head), -0.08, FRAME, -0.2
    )


def _porch(detail: int, *, pediment: bool) -> Mesh:
    """Two Doric columns under an entablature."""
    top = DOOR_SPRING + DOOR_RADIUS - FLOOR + 0.05
    base = [(0.19, 0), (0.19, 0.1), (0.15, 0.16)]
    capital = [(0.12, top - 0.22), (0.145, top - 0.19), (0.125, top - 0.15), (0.19, top - 0.07)]
    profile = [*base, (0.148, 1), *capital] if detail == NEAR else [(0.15, 0), (0.13, top)]
    column = lathe(profile, DRESSED, sides=(12, 6)[detail], crease=40).moved(1.08, 0, 0.22)
    column += block((0.88, 1.28), (top - 0.07, top), 0.42, DRESSED)
    column += block((0.86, 1.3), (-0.5, 0), 0.44, SOOTY)
    mesh = column.paired() + block((-1.25, 1.25), (top, top + 0.36), 0.38, DRESSED)
    mesh += block((-1.32, 1.32), (top + 0.36, top + 0.43), 0.45, SOOTY)
    mesh += block((-1.42, 1.42), (top + 0.43, top + 0.52), 0.55, SOOTY)
    if pediment:
        mesh += _pediment(1.42, 0.5, 0.55).moved(y=top + 0.52)
    return mesh


def _pediment(half: float, rise: float, out: float) -> Mesh:
    rake = [(-half, 0), (-half + 0.28, 0), (0, rise - 0.11), (half - 0.28, 0), (half, 0), (0, rise)]
    field = prism([(-half + 0.1, 0), (half - 0.1, 0), (0, rise - 0.05)], out * 0.5, DRESSED)
    return prism(rake, out, SOOTY) + field


def _upper(width: float, openings: Sequence[Opening], storey: str, detail: int) -> Mesh:
    mesh = wall(width, (0, STOREY), openings) + join(window(o, detail) for o in openings)
    mesh = darkened(mesh, (0, 1), (STOREY, 0.8 if storey == "top" else 0.95))
    mesh += join(architrave(o, detail, 0.18 if storey == "first" else 0.13) for o in openings)
    if storey == "first":
        mesh += join(hood(o.left - 0.16, o.right + 0.16, o.head + 0.26, detail) for o in openings)
    if storey != "upper":
        mesh += string_course(width, openings[0].sill - 0.135, detail, height=0.13)
    return mesh


def _blind(width: float, xs: Sequence[float], detail: int) -> Mesh:
    """A ground floor whose windows are built up, as on many a gable."""
    openings = _openings(xs, 4 * COURSE, 11 * COURSE)
    filled = join(
        lining(o, 0.03, o, -0.1, DRESSED) + upright(o.left, o.right, o.sill, o.head, -0.1, ASHLAR)
        for o in openings
    )
    return _ground_wall(width, openings, detail) + filled


def _column(column: str, width: float, xs: Sequence[float]) -> list[Module]:
    is_flank, is_door = column == STYLE.flank, column == "georgian-door"

    def module(storey: str, meshes: list[Mesh], height: float = 0) -> partial[Module]:
        name = f"{column}.{storey}"
        return partial(Module, name, [name], meshes, width=width, height=height)

    found = []
    for storey, sill, head in (("first", 0.42, 2.84), ("upper", 0.62, 2.8), ("top", 0.75, 2.65)):
        openings = _openings(xs, sill, head)
        dressing, chance = ("balcony", 0.45) if storey == "first" else ("sill", 0.12)
        found.append(
            module(storey, detailed(partial(_upper, width, openings, storey)), STOREY)(
                room=None if is_flank else dwelling(width),
                panes=[o.pane() for o in openings],
                sockets=[Socket(dressing, (o.x, o.sill, 0), chance) for o in openings],
            )
        )
    if is_flank:
        blind = detailed(partial(_blind, width, [*xs, 1.45]))
        area = detailed(partial(_area, width, []))
        return [*found, module("area", area)(), module("ground", blind, GROUND_STOREY)()]
    if is_door:
        sockets = [
            Socket("porch", (0, FLOOR, 0), 0.6),
            Socket("door-lamp", (1.5, FLOOR + 2.1, 0), 0.6),
            Socket("alarm", (-1.35, GROUND_STOREY + 1.6, 0), 0.4),
            Socket("door-plant", (0.62, FLOOR, 0.75), 0.4),
        ]
        entrance = module("ground", detailed(partial(_doorway, width)), GROUND_STOREY)(
            room=dwelling(width, FLOOR + 0.05, hall=True),
            panes=[fanlight_pane(DOOR_RADIUS, DOOR_SPRING)],
            sockets=sockets,
        )
        return [*found, module("area", detailed(partial(_steps, width)))(), entrance]
    below, above = _openings(xs, -1.55, 0.2), _openings(xs, 4 * COURSE, 11 * COURSE)
    basement = module("area", detailed(partial(_area, width, below)))(
        room=dwelling(width, AREA_FLOOR),
        panes=[o.pane() for o in below],
        sockets=[Socket("wash", (0, FLOOR, 1.0), 0.25)],
    )
    ground = module("ground", detailed(partial(_ground, width, above)), GROUND_STOREY)(
        room=dwelling(width, FLOOR + 0.12),
        panes=[o.pane() for o in above],
        sockets=[Socket("sill", (o.x, o.sill, 0), 0.35) for o in above],
    )
    return [*found, basement, ground]


def modules() -> list[Module]:
    found = [m for name, (units, xs) in COLUMNS.items() for m in _column(name, units * UNIT, xs)]
    guard = [balcony(WINDOW_WIDTH + 0.3, detail) for detail in (NEAR, MIDDLE)]
    downlight = ((0, 2.9, 0.3), Light(14, WARM_LIGHT))
    return [
        *found,
        Module("area-end", ["georgian.area-end"], detailed(_area_end, 2), thickness=0.2),
        Module("balcony", ["balcony"], guard, thickness=0.18),
        Module(
            "porch-flat", ["porch"], detailed(partial(_porch, pediment=False), 2), thickness=0.25
        ),
        Module(
            "porch-pedimented",
            ["porch"],
            detailed(partial(_porch, pediment=True), 2),
            lights=[downlight],
            thickness=0.25,
        ),
    ]
