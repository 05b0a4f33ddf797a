"""The plain rubble backs of houses. The module for each place has the role `back-UNITS.level`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from modelling.mesh import Mesh, join
from modelling.solids import face

from .measures import GROUND_STOREY, RECESS, STOREY, UNIT
from .module import FAR, Module, detailed
from .surfaces import RUBBLE
from .walls import Opening, dwelling, glazing, wall, window

LEVELS = {"ground": (GROUND_STOREY, 0.6), "upper": (STOREY, 0.0)}
"""The height of each, and of its floor."""


def _back(width: float, height: float, openings: Sequence[Opening], detail: int) -> Mesh:
    mesh = wall(width, (0, height), openings, RUBBLE)
    if detail == 0:
        return mesh + join(window(o, detail + 1) for o in openings)
    behind = join(face(o.inset(-0.5).ring(-RECESS - 0.06), RUBBLE) for o in openings)
    return mesh + behind + join(glazing(o, FAR) for o in openings)


def modules() -> list[Module]:
    found = []
    for units in (3, 4, 5, 6):
        for storey, (height, floor) in LEVELS.items():
            width, name = units * UNIT, f"back-{units}.{storey}"
            opening = Opening(0, 1.3 if units == 3 else 1.7, floor + 0.8, floor + 2.75)
            glazed = Module(
                name,
                [name],
                detailed(partial(_back, width, height, [opening]), 2),
                errors=[0.15],
                width=width,
                height=height,
                room=dwelling(width, floor, hall=units == 3),
                panes=[opening.pane()],
            )
            blind = [wall(width, (0, height), [], RUBBLE)]
            name = f"blind-{units}.{storey}"
            found += [glazed, Module(name, [name], blind, width=width, height=height)]
    return found
