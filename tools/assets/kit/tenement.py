"""The Victorian tenement: bays and mullioned windows over a row of shops."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from modelling.mesh import Mesh, Vec2, join, rotation
from modelling.solids import face, moulding

from .doors import door
from .measures import GROUND_STOREY, RECESS, STOREY, UNIT
from .module import FAR, Module, Pane, Room, Socket, Style, detailed
from .surfaces import DRESSED, FRAME
from .walls import (
    SOOTY,
    Opening,
    architrave,
    block,
    darkened,
    dwelling,
    glazing,
    hood,
    lining,
    string_course,
    upright,
    wall,
    window,
)

SILL, HEAD = 0.62, 2.86

BAY_FRONT, BAY_CHEEK, BAY_ANGLE = 2.1, 1.25, 48.0
"""The widths of a bay's faces, and the degrees by which its cheeks turn from the front."""
BAY_OUT = BAY_CHEEK * math.sin(math.radians(BAY_ANGLE))
BAY_HALF = BAY_FRONT / 2 + BAY_CHEEK * math.cos(math.radians(BAY_ANGLE))
BAY_PLAN: list[Vec2] = [
    (-BAY_HALF, 0),
    (-BAY_FRONT / 2, BAY_OUT),
    (BAY_FRONT / 2, BAY_OUT),
    (BAY_HALF, 0),
]
BAY_WIDTH = 5 * UNIT
BAY_GLASS_FORWARD = 0.08
"""A bay's walls are thin, so its glass is less deeply set than in the main wall."""

COLUMNS: dict[str, tuple[int, list[Vec2]]] = {
    "tenement-close": (3, [(0, 1.45)]),
    "tenement-pair": (5, [(-0.86, 1.5), (0.86, 1.5)]),
    "tenement-triple": (6, [(-1.68, 1.25), (0, 1.65), (1.68, 1.25)]),
    "tenement-flank": (5, [(-1.2, 1.4)]),
}
"""Each flat column's width in units, and its windows as (x, width)."""

STYLE = Style(
    "tenement",
    plans=[
        ["tenement-bay", "tenement-close", "tenement-bay"],
        ["tenement-bay", "tenement-close", "tenement-pair"],
        ["tenement-bay", "tenement-triple"],
        ["tenement-bay", "tenement-close", "tenement-triple"],
        ["tenement-pair", "tenement-bay"],
        ["tenement-pair", "tenement-triple"],
        ["tenement-bay", "tenement-close"],
        ["tenement-triple", "tenement-close"],
    ],
    stacks=[
        ["apron", "ground", "first", "upper", "roof"],
        ["apron", "ground", "first", "upper", "upper", "roof"],
        ["apron", "ground", "first", "upper", "upper", "roof"],
        ["apron", "ground", "first", "upper", "upper", "upper", "roof"],
    ],
    corner="tenement-pair",
    flank="tenement-flank",
    frames=["sash-two", "sash-plain", "sash-plain", "sash-two", "casement"],
)


def _flat(width: float, openings: Sequence[Opening], storey: str, detail: int) -> Mesh:
    mesh = wall(width, (0, STOREY), openings) + join(window(o, detail) for o in openings)
    left, right = openings[0].left, openings[-1].right
    mesh = darkened(mesh, (0, 1), (STOREY, 0.9)) + string_course(width, SILL - 0.135, detail, 0.13)
    mesh += architrave(Opening((left + right) / 2, right - left, SILL, HEAD), detail, 0.16)
    if storey == "first":
        mesh += hood(left - 0.15, right + 0.15, HEAD + 0.22, detail, out=0.24)
    return mesh


def _bay_faces() -> list[tuple[float, float, float, float]]:
    """Width, x, z and yaw of each face."""
    x = (BAY_HALF + BAY_FRONT / 2) / 2
    cheeks = [(BAY_CHEEK, side * x, BAY_OUT / 2, side * BAY_ANGLE) for side in (-1, 1)]
    return [cheeks[0], (BAY_FRONT, 0, BAY_OUT, 0), cheeks[1]]


def _bay_opening(width: float) -> Opening:
    return Opening(0, width - 0.3, SILL, HEAD)


def _distant_bay() -> Mesh:
    """Each face is one sheet of stone, just behind its glass."""
    mesh = wall(BAY_WIDTH, (0, STOREY))
    for width, x, z, yaw in _bay_faces():
        side = glazing(_bay_opening(width), FAR) + wall(width, (0, STOREY)).moved(z=-RECESS - 0.03)
        mesh += side.moved(z=BAY_GLASS_FORWARD).at(x, 0, z, yaw)
    return mesh


def _bay(storey: str, detail: int) -> Mesh:
    if detail == FAR:
        return _distant_bay()
    foot = 0.42 if storey == "first" else 0
    mesh = wall(BAY_WIDTH, (0, STOREY), [Opening(0, 2 * BAY_HALF, foot, STOREY)])
    for width, x, z, yaw in _bay_faces():
        opening = _bay_opening(width)
        side = wall(width, (foot, STOREY), [opening]).moved(x).box_mapped().moved(-x)
        side += glazing(opening, detail).moved(z=BAY_GLASS_FORWARD)
        side += lining(opening, 0, opening, BAY_GLASS_FORWARD - RECESS - 0.02, DRESSED)
        mesh += side.at(x, 0, z, yaw)
    mesh = darkened(mesh, (0, 1), (STOREY, 0.9))
    path = [(-BAY_WIDTH / 2, 0), *BAY_PLAN, (BAY_WIDTH / 2, 0)]
    band = [(0, -0.135), (0.07, -0.135), (0.07, -0.02), (0, 0.004)]
    mesh += moulding(band, path, SOOTY).moved(y=SILL).box_mapped()
    drip = [(0, 0), (0.05, 0.03), (0.11, 0.12), (0, 0.17)]
    mesh += moulding(drip, BAY_PLAN, SOOTY).moved(y=HEAD + 0.22).box_mapped()
    if foot:
        corbel = [
            (-0.5, -0.04),
            (-0.3, 0.08),
            (-0.26, 0.18),
            (-0.08, 0.28),
            (0, foot),
            (-0.5, foot),
        ]
        mesh += moulding(corbel, BAY_PLAN, DRESSED).box_mapped()
        mesh += face([(x, foot - 0.02, z) for x, z in BAY_PLAN[::-1]], DRESSED)
    return mesh


def _bay_panes() -> list[Pane]:
    panes = []
    for width, x, z, yaw in _bay_faces():
        pane = _bay_opening(width).pane(None if yaw == 0 else "sash-plain")
        dx, y, dz = rotation(1, yaw) @ (0, pane.centre[1], BAY_GLASS_FORWARD - RECESS)
        panes.append(replace(pane, centre=(x + dx, y, z + dz), yaw=yaw))
    return panes


DOOR = Opening(0, 1.3, 0.12, 3.0)
DOOR_LIGHT = Opening(0, 1.3, 2.36, 3.0)


def _street_wall(width: float, openings: Sequence[Opening], detail: int) -> Mesh:
    mesh = darkened(wall(width, (0, GROUND_STOREY), openings), (0, 0.7), (GROUND_STOREY, 1))
    return mesh + string_course(width, GROUND_STOREY - 0.2, detail, 0.24)


def _close(width: float, detail: int) -> Mesh:
    """The door of the common stair."""
    mesh = _street_wall(width, [DOOR], detail) + lining(DOOR, 0, DOOR, -RECESS - 0.02, DRESSED)
    mesh += door(replace(DOOR, head=DOOR_LIGHT.sill), detail) + glazing(DOOR_LIGHT, detail)
    if detail == FAR:
        return mesh + upright(DOOR.left, DOOR.right, 2.3, 3.0, -RECESS - 0.06, FRAME)
    mesh += architrave(DOOR, detail, 0.24) + hood(-0.92, 0.92, DOOR.head + 0.36, detail, out=0.3)
    mesh += block((0.89, width / 2), (0, 0.55), 0.05, SOOTY).paired()
    return mesh + block((-0.9, 0.9), (0, DOOR.sill), 0.3, SOOTY)


def _blind(width: float, detail: int) -> Mesh:
    plinth = block((-width / 2 - 0.05, width / 2), (0, 0.55), 0.05, SOOTY)
    return _street_wall(width, [], detail) + plinth


def modules() -> list[Module]:
    found = []
    for storey in ("first", "upper"):
        for column, (units, windows) in COLUMNS.items():
            name, width = f"{column}.{storey}", units * UNIT
            openings = [Opening(x, across, SILL, HEAD) for x, across in windows]
            found.append(
                Module(
                    name,
                    [name],
                    detailed(partial(_flat, width, openings, storey)),
                    width=width,
                    height=STOREY,
                    room=None if column == STYLE.flank else dwelling(width),
                    panes=[o.pane() for o in openings],
                    sockets=[Socket("sill", (o.x, SILL, 0), 0.13) for o in openings],
                )
            )
        front = BAY_OUT + BAY_GLASS_FORWARD - RECESS
        found.append(
            Module(
                f"tenement-bay.{storey}",
                [f"tenement-bay.{storey}"],
                detailed(partial(_bay, storey)),
                width=BAY_WIDTH,
                height=STOREY,
                room=Room((0, 0, front), (BAY_WIDTH - 0.2, 3.25, 5.6)),
                panes=_bay_panes(),
                sockets=[Socket("sill", (0, SILL, BAY_OUT), 0.15)],
            )
        )
    close = Module(
        "tenement-close.ground",
        ["tenement-close.ground"],
        detailed(partial(_close, 3 * UNIT)),
        width=3 * UNIT,
        height=GROUND_STOREY,
        room=dwelling(3 * UNIT, DOOR.sill, hall=True),
        panes=[replace(DOOR_LIGHT.pane("leaded"), bare=True)],
        sockets=[Socket("door-lamp", (1.25, 2.4, 0), 0.7), Socket("alarm", (-1.25, 3.6, 0), 0.5)],
    )
    blind = Module(
        "tenement-flank.ground",
        ["tenement-flank.ground"],
        detailed(partial(_blind, 5 * UNIT)),
        width=5 * UNIT,
        height=GROUND_STOREY,
        sockets=[Socket("door-lamp", (0, 2.9, 0), 0.7), Socket("bench", (0, 0, 0.5), 0.6)],
    )
    return [*found, close, blind]
