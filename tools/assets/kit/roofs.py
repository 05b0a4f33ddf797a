"""Cornices, slate roofs, dormers, gables and chimneys. A roof's origin is on the wall head."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np
from modelling.mesh import Mesh, Vec2, floats, join
from modelling.solids import face, lathe, moulding, prism, sheet, span

from .measures import DEPTH, GROUND_STOREY, LAP, RECESS, STOREY, UNIT
from .module import FAR, NEAR, Module, Room, Socket, detailed
from .surfaces import ASHLAR, DRESSED, FRAME, GLOSS, LEAD, MATT, RUBBLE, SLATE
from .tenement import BAY_OUT, BAY_PLAN, BAY_WIDTH
from .walls import SOOTY, Opening, block, cornice_profile, darkened, glazing, lining, upright, wall

CORNICE, PARAPET = 0.5, 0.85
SECTION: list[Vec2] = [
    (-0.3, 0.5),
    (-3.7, 3.4),
    (-DEPTH / 2, 3.65),
    (3.9 - DEPTH, 3.4),
    (-DEPTH, 0),
]
"""The roof as (z, y), from the front gutter over a lead platform to the back eaves."""
DORMER_FRONT = -0.55
DEEPEST_GABLE = GROUND_STOREY + 4 * STOREY

COLUMNS = {
    3: ["georgian-door", "tenement-close"],
    4: ["georgian-narrow"],
    5: ["georgian-wide", "tenement-pair"],
    6: ["tenement-triple"],
}


def _eaves(path: Sequence[Vec2], detail: int) -> Mesh:
    """A cornice under a low parapet."""
    profile = [*cornice_profile(0.42, CORNICE, detail), (0, PARAPET), (-0.3, PARAPET), (-0.3, 0)]
    if detail == FAR:
        profile = [(0, 0), (0.35, CORNICE), (-0.15, PARAPET)]
    mesh = moulding(profile, path, DRESSED).box_mapped()
    return darkened(mesh, (0, 0.72), (0.3, 0.9), (CORNICE, 0.62), (PARAPET, 0.8))


def _slopes(width: float) -> Mesh:
    half = width / 2 + LAP
    rows = floats([[(-half, y, z), (half, y, z)] for z, y in SECTION])
    front = darkened(sheet(rows[:2], SLATE), (0.5, 0.75), (3.4, 1))
    return front + sheet(rows[1:4], LEAD, crease=1) + sheet(rows[:2:-1, ::-1], SLATE)


def _roof(width: float, path: Sequence[Vec2], detail: int) -> Mesh:
    mesh = _eaves(path, detail) + _slopes(width)
    if detail == FAR:
        return mesh
    half = width / 2
    for z, y in (SECTION[1], SECTION[3]):
        mesh += span((-half, y - 0.05, z - 0.08), (half, y + 0.05, z + 0.08), MATT("#8b8f94"))
    mesh += span((-half, -0.08, -DEPTH - 0.13), (half, 0.03, -DEPTH), MATT("#2a2b2d"))
    if detail == NEAR and len(path) == 2:
        xs = np.arange(-half + UNIT / 6, half, UNIT / 3)
        mesh += join(block((x - 0.07, x + 0.07), (0.07, 0.2), 0.28, SOOTY) for x in xs)
    return mesh


def _straight(width: float) -> list[Vec2]:
    return [(-width / 2, 0), (width / 2, 0)]


def _dormer(opening: Opening, detail: int) -> Mesh:
    """Slate cheeks and a piended roof round one window, whose face is at z = 0."""
    outer = replace(opening.inset(-0.14), sill=0.6)
    left, right, top = outer.left, outer.right, outer.head
    back, ridge = -2.9, top + 0.55
    mesh = glazing(opening, detail)
    mesh += face([(right, 0.6, 0), (right, top, back), (right, top, 0)], SLATE)
    mesh += face([(left, 0.6, 0), (left, top, 0), (left, top, back)], SLATE)
    if detail == FAR:
        mesh += upright(left, right, 0.6, top, -RECESS - 0.02, FRAME)
        return mesh + face(
            [(left, top, 0), (right, top, 0), (right, ridge, back), (left, ridge, back)], SLATE
        )
    mesh += wall(outer.width, (0.6, top), [replace(opening, x=0)], FRAME).moved(opening.x)
    mesh += lining(opening, 0, opening, -RECESS - 0.02, FRAME)
    eaves = [(left - 0.12, top, back), (left - 0.12, top, 0.14)]
    eaves += [(right + 0.12, top, 0.14), (right + 0.12, top, back)]
    peak, end = (opening.x, ridge, -0.7), (opening.x, ridge, back - 0.3)
    mesh += face([eaves[0], eaves[1], peak, end], SLATE) + face([eaves[1], eaves[2], peak], SLATE)
    return mesh + face([eaves[2], eaves[3], end, peak], SLATE) + face(eaves[::-1], FRAME)


def _dormered(width: float, openings: Sequence[Opening], detail: int) -> Mesh:
    dormers = join(_dormer(o, detail) for o in openings).moved(z=DORMER_FRONT)
    return _roof(width, _straight(width), detail) + dormers


def _skylit(width: float, detail: int) -> Mesh:
    mesh = _roof(width, _straight(width), detail)
    if detail == FAR:
        return mesh
    light = block((-0.35, 0.35), (0, 1.0), 0.07, LEAD)
    light += upright(-0.28, 0.28, 0.07, 0.93, 0.075, GLOSS("#26303a"))
    return mesh + light.turned(pitch=-49.5).moved(0.4, 1.69, -1.7)


def _turret(detail: int) -> Mesh:
    """The roof over a bay: the cornice follows it, and a faceted spirelet stands on top."""
    path = [(-BAY_WIDTH / 2, 0), *BAY_PLAN, (BAY_WIDTH / 2, 0)]
    apex = (0, 3.7, BAY_OUT - 1.7)
    ring = [(-1.7, -2.2), *((x * 0.93, z - 0.15) for x, z in BAY_PLAN), (1.7, -2.2), (-1.7, -2.2)]
    mesh = _roof(BAY_WIDTH, path, detail) + join(
        face([(x0, 0.6, z0), (x1, 0.6, z1), apex], SLATE) for (x0, z0), (x1, z1) in pairwise(ring)
    )
    finial = [(0.13, -0.2), (0.03, 0.1), (0.08, 0.22), (0.02, 0.32), (0, 0.9)]
    return mesh if detail == FAR else mesh + lathe(finial, LEAD, sides=5).moved(*apex)


def _gable_head(stone: bool, detail: int) -> Mesh:
    """The wall over the eaves at a house's right end, in the plane x = 0, with its skews."""
    outline = [(0, 0), (0, PARAPET), *((z, y + 0.25) for z, y in SECTION[1:]), (-DEPTH, 0)]
    mesh = prism([(-z, y) for z, y in outline], 0.3, ASHLAR if stone else RUBBLE)
    mesh = mesh.at(-0.3, 0, 0, yaw=90)
    if detail == FAR:
        return mesh
    top = [(-z, y) for z, y in outline[1:-1]]
    skew = prism([*top, *((z, y + 0.09) for z, y in top[::-1])], 0.36, SOOTY)
    return mesh + skew.at(-0.32, 0, 0, yaw=90)


def _party_wall(detail: int) -> Mesh:
    """It reaches down far enough for the tallest house, and is buried under the others."""
    below = upright(0, DEPTH, -DEEPEST_GABLE, 0, 0, RUBBLE).turned(90)
    return _gable_head(False, detail) + below


def _street_gable(detail: int) -> Mesh:
    cornice = cornice_profile(0.42, CORNICE, detail)
    path = [(-0.01, 0), (0, 0), (0, -DEPTH)]
    eaves = moulding(cornice, path, DRESSED).box_mapped()
    return _gable_head(True, detail) + darkened(eaves, (0, 0.72), (0.3, 0.9), (CORNICE, 0.62))


def _chimney(pots: int, height: float, detail: int) -> Mesh:
    half = 0.22 * pots + 0.1
    mesh = span((-0.36, -1.2, -half), (0.36, height, half), ASHLAR)
    mesh = darkened(mesh, (-1.2, 0.95), (height, 0.6))
    if detail == FAR:
        return mesh + span(
            (-0.1, height, 0.2 - half), (0.1, height + 0.6, half - 0.2), MATT("#a58560")
        )
    mesh += span((-0.44, height - 0.1, -half - 0.08), (0.44, height + 0.08, half + 0.08), SOOTY)
    random = np.random.default_rng(pots)
    for n in range(pots):
        tall = float(random.choice([0.55, 0.7, 0.7, 0.95]))
        clay = MATT(str(random.choice(["#c9a877", "#c9a877", "#b99b70", "#a5603f"])))
        rim = [(0.11, tall - 0.12), (0.14, tall - 0.08), (0.11, tall)]
        profile = [(0.15, 0), *(rim if detail == NEAR else rim[-1:])]
        pot = darkened(lathe(profile, clay, sides=(7, 4)[detail], crease=70), (0.3, 1), (tall, 0.6))
        mesh += pot.moved(0, height + 0.08, (n - (pots - 1) / 2) * 0.44)
    return mesh


def _roofs(units: int, columns: Sequence[str]) -> list[Module]:
    width, roles = units * UNIT, [f"{column}.roof" for column in columns]
    dormers = [(0.0, 1.25)] if units < 5 else [(-1.15, 1.15), (1.15, 1.15)]
    openings = [Opening(x, across, 1.05, 2.4) for x, across in dormers]
    panes = [o.pane() for o in openings]
    front = DORMER_FRONT - RECESS
    return [
        Module(f"roof-{units}", roles, detailed(partial(_skylit, width)), width=width),
        Module(
            f"dormers-{units}",
            roles,
            detailed(partial(_dormered, width, openings)),
            width=width,
            room=Room((0, 0.2, front), (width, 2.7, 4.6), "rural"),
            panes=[replace(p, centre=(*p.centre[:2], front)) for p in panes],
        ),
    ]


def modules() -> list[Module]:
    found = [module for units, columns in COLUMNS.items() for module in _roofs(units, columns)]
    found.append(Module("turret", ["tenement-bay.roof"], detailed(_turret), width=BAY_WIDTH))
    stacks = [
        Socket("chimney", (-0.37, 3.3, z), chance) for z, chance in ((-3.3, 0.9), (-8.2, 0.5))
    ]
    found.append(Module("party-wall", ["party-wall"], detailed(_party_wall), sockets=stacks))
    central = [Socket("chimney", (-0.365, 3.7, -DEPTH / 2))]
    found.append(Module("street-gable", ["street-gable"], detailed(_street_gable), sockets=central))
    for pots, height in ((4, 1.5), (6, 1.7), (7, 1.3)):
        aerial = [Socket("aerial", (0.4, height - 0.6, 0.3), 0.4, yaw=35)]
        meshes = detailed(partial(_chimney, pots, height))
        found.append(Module(f"chimney-{pots}", ["chimney"], meshes, sockets=aerial))
    return found
