"""Painted timber fronts of shops, cafés and pubs, with their awnings."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
from modelling.material import Finish
from modelling.mesh import Mesh, join
from modelling.scene import Light
from modelling.solids import face, prism, tube

from .doors import fielded_panel
from .measures import GROUND_STOREY, RECESS, UNIT
from .module import FAR, NEAR, Module, Pane, Room, Socket, detailed
from .surfaces import BRASS, IRON, LEAD, MATT, PAINT, TINTED, WARM_LIGHT
from .walls import Opening, block, cornice_profile, glazing, ledge, lining, wall

FLOOR, HEAD = 0.05, 3.25
PILASTER = 0.42
FASCIA = (3.34, 4.14)
DOOR_WIDTH, MULLION = 1.0, 0.1

TRADES = {"shop": ["shop", "display"], "cafe": ["restaurant"], "pub": ["pub"]}
"""The uses of the rooms behind each kind of front."""
COLUMNS = {5: ["tenement-bay", "tenement-pair"], 6: ["tenement-triple"]}


def _lights(width: float, trade: str) -> list[tuple[Opening, str]]:
    """The glazed openings from left to right, each with its bars. One of them is the door."""
    half = width / 2 - PILASTER
    riser, bars = {"shop": (0.5, "shop"), "cafe": (0.65, "shop"), "pub": (0.9, "casement")}[trade]

    def between(left: float, right: float, sill: float) -> Opening:
        return Opening((left + right) / 2, right - left, sill, HEAD)

    if trade == "shop":
        door = between(half - DOOR_WIDTH, half, 0.8)
        return [(between(-half, door.left - MULLION, riser), bars), (door, "shop")]
    door = Opening(0, DOOR_WIDTH, 1.0, HEAD)
    left, right = between(-half, door.left - MULLION, riser), door.right + MULLION
    return [(left, bars), (door, "shop"), (between(right, half, riser), bars)]


def _joinery(opening: Opening, detail: int) -> Mesh:
    """The panelling under a light, and a window's sill or a door's handle."""
    is_door = abs(opening.width - DOOR_WIDTH) < 0.01
    z = -RECESS + 0.04 if is_door else 0.0
    mesh = face(replace(opening, sill=0, head=opening.sill).ring(z), PAINT)
    if detail != NEAR:
        return mesh
    count = max(round(opening.width / 1.1), 1)
    for left, right in pairwise(np.linspace(opening.left, opening.right, count + 1)):
        panel = Opening((left + right) / 2, right - left - 0.16, 0.14, opening.sill - 0.1)
        mesh += fielded_panel(panel, z)
    if is_door:
        x = opening.left + 0.06
        return mesh + tube([(x, 0.95, -0.08), (x, 1.4, -0.08)], 0.016, BRASS, sides=5)
    return mesh + block(
        (opening.left, opening.right), (opening.sill - 0.05, opening.sill), 0.05, PAINT
    )


def _pilaster(width: float, detail: int) -> Mesh:
    left, right = width / 2 - PILASTER + 0.04, width / 2 - 0.03
    mesh = block((left, right), (0, FASCIA[0]), 0.1, PAINT)
    mesh += block((left - 0.02, right + 0.02), (0, 0.4), 0.14, PAINT((0.6, 0.6, 0.6)))
    if detail == NEAR:
        mesh += fielded_panel(Opening((left + right) / 2, 0.23, 0.55, 3.0), 0.1)
        mesh += block((left - 0.025, right + 0.025), (3.12, 3.2), 0.14, PAINT)
    scroll = [(0, 3.28), (0.14, 3.28), (0.2, 3.45), (0.2, 3.7), (0.36, 3.95), (0.38, 4.2), (0, 4.2)]
    return mesh + prism(scroll, right - left, PAINT).at(right, 0, 0, yaw=-90)


def _front(width: float, trade: str, detail: int) -> Mesh:
    openings = [opening for opening, _ in _lights(width, trade)]
    gaps = [replace(o, sill=0) for o in openings]
    mesh = wall(width, (0, GROUND_STOREY), gaps, PAINT)
    for opening, gap in zip(openings, gaps, strict=True):
        mesh += glazing(opening, detail, PAINT) + _joinery(opening, detail)
        mesh += lining(gap, 0, gap, -RECESS - 0.02, PAINT)
        if abs(opening.width - DOOR_WIDTH) > 0.01:
            board = [
                (opening.left, 0),
                (opening.right, 0),
                (opening.right, -0.2),
                (opening.left, -0.2),
            ]
            mesh += face([(x, opening.sill, z) for x, z in board], PAINT)
    half = width / 2
    mesh += block((-half, half), (FASCIA[0] - 0.05, FASCIA[1]), 0.1, PAINT)
    if detail == FAR:
        return mesh
    mesh += ledge(cornice_profile(0.44, 0.28, detail), -half, half, FASCIA[1], PAINT)
    mesh += block((-half, half), (GROUND_STOREY - 0.015, GROUND_STOREY + 0.01), 0.45, LEAD)
    return mesh + _pilaster(width, detail).paired()


def _sockets(width: float, trade: str) -> list[Socket]:
    edge = width / 2 - PILASTER / 2
    sockets = [
        Socket(f"sign-{trade}", (0, FASCIA[0] + 0.08, 0.1), in_turn=True),
        Socket("sign-lamps", (0, FASCIA[1], 0.1), 0.9 if trade == "pub" else 0.55),
        Socket("hanging-sign", (edge, GROUND_STOREY + 0.25, 0), 0.9 if trade == "pub" else 0.25),
        Socket("wash", (-edge, GROUND_STOREY + 0.02, 0.32), 0.5 if trade == "pub" else 0.15),
    ]
    if trade == "pub":
        baskets = [Socket("basket", (x, 2.75, 0.1), 0.9) for x in (-edge, edge)]
        return [*sockets, *baskets, Socket("a-board", (1.4, 0, 1.7), 0.7, yaw=80)]
    sockets.append(Socket("awning", (0, HEAD + 0.04, 0.1), 0.5 if trade == "cafe" else 0.2))
    if trade == "cafe":
        return [*sockets, *(Socket("table", (x, 0, 1.0), 0.8) for x in (-1.6, 1.6))]
    return [*sockets, Socket("a-board", (1.0, 0, 1.7), 0.3, yaw=100)]


def _panes(width: float, trade: str) -> list[Pane]:
    return [replace(o.pane(bars), painted=True) for o, bars in _lights(width, trade)]


def _awning(detail: int, *, striped: bool) -> Mesh:
    half, out, drop = 2.42, 1.15, 0.42
    edges = np.linspace(-half, half, 22 if detail == NEAR or striped else 2)
    mesh = Mesh()
    for n, (left, right) in enumerate(pairwise(edges)):
        cloth: Finish = MATT("#dcd6c4") if striped and n % 2 else TINTED
        mesh += face([(left, -drop, out), (right, -drop, out), (right, 0, 0), (left, 0, 0)], cloth)
        scallop = [(0, 0), (0, -0.13), (0.3, -0.18), (0.7, -0.18), (1, -0.13), (1, 0)]
        mesh += face([(left + (right - left) * t, y - drop, out) for t, y in scallop], cloth)
    mesh += mesh.inside_out().moved(y=-0.004, z=-0.004)
    return mesh + tube([(half, -0.75, 0), (half, -drop, out)], 0.015, IRON, sides=4).paired()


def _sign_lamps(detail: int) -> Mesh:
    """Swan necks over the fascia."""
    neck = [(0, -0.03, 0), (0, 0.03, 0.4), (0, 0.0, 0.56), (0, -0.1, 0.58)]
    shade = tube([(0, -0.08, 0.59), (0, -0.2, 0.53)], [0.025, 0.09], BRASS, sides=(8, 3)[detail])
    lamp = shade + tube(neck, 0.012, BRASS, sides=3) if detail == NEAR else shade
    return join(lamp.moved(x) for x in (-1.3, 1.3))


def modules() -> list[Module]:
    found = []
    for units, columns in COLUMNS.items():
        for trade, uses in TRADES.items():
            width = units * UNIT
            # A role that is listed again makes a module likelier.
            share = {"shop": 3, "cafe": 2 if units == 5 else 1, "pub": 1 if units == 5 else 3}[
                trade
            ]
            found.append(
                Module(
                    f"{trade}-{units}",
                    [f"{column}.ground" for column in columns] * share,
                    detailed(partial(_front, width, trade)),
                    width=width,
                    height=GROUND_STOREY,
                    room=Room((0, FLOOR, -RECESS), (width - 0.1, 3.9, 5.7), "commercial", uses),
                    panes=_panes(width, trade),
                    sockets=_sockets(width, trade),
                    palette="shop",
                    lights=[((0, 2.4, 0.1), Light(140, WARM_LIGHT, (35, 80), (0, -0.6, 1)))],
                )
            )
    for name, striped in (("awning-plain", False), ("awning-striped", True)):
        meshes = detailed(partial(_awning, striped=striped), 1 if striped else 2)
        found.append(Module(name, ["awning"], meshes, thickness=0.3, palette="cloth"))
    beam = Light(50, WARM_LIGHT, (35, 75), (0, -0.8, -0.7))
    beams = [((x, -0.16, 0.7), beam) for x in (-1.3, 1.3)]
    return [
        *found,
        Module("sign-lamps", ["sign-lamps"], detailed(_sign_lamps, 2), lights=beams, thickness=0.1),
    ]
