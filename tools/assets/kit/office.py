"""The glass office: a curtain wall of room-wide sheets over a stone arcade."""

from __future__ import annotations

from functools import partial

from modelling.mesh import Mesh, join
from modelling.scene import Light
from modelling.solids import cylinder, face, span

from .module import FAR, NEAR, Module, Pane, Room, Socket, detailed
from .surfaces import ASHLAR, CLADDING, GLASS, MATT, METAL, SHADOW, WARM_LIGHT
from .walls import Opening, block, darkened, level, lining, upright, wall

BAY = 1.515
"""Office modules are three or four of these wide."""
STOREY, LOBBY, CROWN = 3.15, 4.5, 2.6
CLEAR_HEIGHT, MULLION = 2.99, 0.07
LOBBY_RECESS = 0.45


def _sheet(width: float) -> Opening:
    return Opening(0, width - MULLION, 0, CLEAR_HEIGHT)


def _upper(width: float, detail: int) -> Mesh:
    half = width / 2 + 0.002
    mesh = face(_sheet(width).ring(0), GLASS)
    if detail != NEAR:
        return mesh + upright(-half, half, -0.002, STOREY, -0.03, CLADDING)
    mesh += block((half - MULLION / 2 - 0.002, half), (0, CLEAR_HEIGHT), 0.03, CLADDING).paired()
    return mesh + block((-half, half), (CLEAR_HEIGHT, STOREY + 0.002), 0.1, CLADDING)


def _entrance(width: float) -> Opening:
    return Opening(0, width - 0.8, 0.08, 3.05)


def _lobby(width: float, detail: int) -> Mesh:
    glass = _entrance(width)
    arch = Opening(0, glass.width, 0, 3.7)
    mesh = darkened(wall(width, (0, LOBBY), [arch]), (0, 0.8), (LOBBY, 1))
    mesh += lining(arch, 0, arch, -LOBBY_RECESS - 0.03, ASHLAR)
    mesh += face(arch.ring(-LOBBY_RECESS - 0.03), CLADDING) + face(glass.ring(-LOBBY_RECESS), GLASS)
    if detail == FAR:
        return mesh
    return mesh + block((arch.left, arch.right), (3.1, 3.2), 0.7, CLADDING, -LOBBY_RECESS)


def _crown(width: float, detail: int) -> Mesh:
    """Louvres that hide the plant."""
    half = width / 2 + 0.002
    screen = upright(-half, half, 0, CROWN, 0, CLADDING((0.5, 0.5, 0.5)))
    mesh = screen + screen.inside_out().moved(z=-0.05)
    heights = [0.35 * n for n in range(1, 8)] if detail == NEAR else []
    return mesh + join(block((-half, half), (y, y + 0.08), 0.15, CLADDING) for y in heights)


def _pier(width: float, height: float) -> Mesh:
    joint = upright(-width / 2, width / 2, height - 0.07, height, 0.01, SHADOW)
    return wall(width, (0, height)) + joint


def _plant(detail: int) -> Mesh:
    mesh = span((-3, 0, -2), (3, 3.4, 2), MATT("#8c8f92"))
    mesh += span((3.6, 0, -1.6), (5.6, 1.5, 1.6), MATT("#b5b7b6"))
    if detail == NEAR:
        mesh += join(cylinder(0.6, 0.25, SHADOW, 8).moved(4.6, 1.5, z) for z in (-0.8, 0.8))
        mesh += cylinder(0.05, 5, METAL, 4).moved(-2, 3.4, 1)
    return mesh


def _column(bays: int) -> list[Module]:
    width, name = bays * BAY, f"office-{bays}"
    glass, entrance = _sheet(width), _entrance(width)
    upper = Module(
        f"{name}.upper",
        [f"{name}.upper"],
        detailed(partial(_upper, width), 2),
        errors=[0.1],
        width=width,
        height=STOREY,
        room=Room((0, 0, 0), (width, STOREY, 6.05), "office", ["office", "open-plan"]),
        panes=[Pane((0, CLEAR_HEIGHT / 2, 0), (glass.width, CLEAR_HEIGHT))],
    )
    tall = entrance.head - entrance.sill
    uses = ["lobby", "restaurant", "display"] if bays == 4 else ["lobby", "office"]
    lobby = Module(
        f"{name}.ground",
        [f"{name}.ground"],
        detailed(partial(_lobby, width)),
        width=width,
        height=LOBBY,
        room=Room((0, 0.05, -LOBBY_RECESS), (width, 4, 6.05), "commercial", uses),
        panes=[Pane((0, entrance.sill + tall / 2, -LOBBY_RECESS), (entrance.width, tall))],
        sockets=[Socket("planter", (width / 2, 0, 0.7), 0.5)],
        lights=[((0, 3.0, 0.4), Light(350, WARM_LIGHT, (40, 80)))],
    )
    crown = detailed(partial(_crown, width), 2)
    roles = [f"{name}.roof", *(["office-pier.roof"] if bays == 4 else [])]
    return [upper, lobby, Module(f"{name}.roof", roles, crown, [0.15], width=width, height=CROWN)]


def modules() -> list[Module]:
    piers = [
        Module(name, [name], [_pier(4 * BAY, height)], width=4 * BAY, height=height)
        for name, height in (("office-pier.ground", LOBBY), ("office-pier.upper", STOREY))
    ]
    deck = Module("deck", ["deck"], [level(-0.5, 0.5, -0.5, 0.5, 0, MATT("#6b6a67"))])
    plant = Module("plant", ["plant"], detailed(_plant, 2), errors=[0.3])
    return [*_column(3), *_column(4), *piers, deck, plant]
