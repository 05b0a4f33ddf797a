"""What the renderer needs of a built-in room."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from modelling.mesh import floats

from .room import Room

SHELL_THICKNESS = 0.05
CLEAR_FRONT = 0.3
LIGHTS = range(2, 9)
TRIANGLES = range(4_000, 20_001)


def faults(room: Room) -> Iterator[str]:
    mesh = room.at_rest()
    corners = np.concatenate([part.positions[part.triangles] for part in mesh.parts])
    low, high = floats((-room.width / 2, 0, -room.depth)), floats((room.width / 2, room.height, 0))
    outside = np.any((corners < low - 1e-4) | (corners > high + 1e-4), axis=2)
    if outside.any():
        yield f"geometry leaves the box at {corners[outside][0].round(2)}"
    near_low = np.all(corners < low + SHELL_THICKNESS, axis=1).any(axis=1)
    near_high = np.all(corners > high - SHELL_THICKNESS, axis=1)[:, :2].any(axis=1)
    furniture = corners[~(near_low | near_high)].reshape(-1, 3)
    foremost = furniture[np.argmax(furniture[:, 2])]
    if foremost[2] > -CLEAR_FRONT + 1e-4:
        yield f"furniture is within {CLEAR_FRONT} m of the front at {foremost.round(2)}"
    if len(corners) not in TRIANGLES:
        yield f"{len(corners)} triangles, not {TRIANGLES[0]} to {TRIANGLES[-1]}"
    if room.use == "open-plan":
        if mesh.lights:
            yield "a bay has lights, which would stop at its sides"
    elif len(mesh.lights) not in LIGHTS:
        yield f"{len(mesh.lights)} lights, not {LIGHTS[0]} to {LIGHTS[-1]}"
