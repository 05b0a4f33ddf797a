"""Who may be in a room, and when."""

from __future__ import annotations

import math

import numpy as np
from modelling.mesh import Floats, Place, floats

from .room import Room

MOST_PEOPLE = 16

HABITS: dict[str, tuple[float, list[tuple[str, str]]]] = {
    "living": (0.9, [("17:00", "00:30"), ("10:00", "23:00")]),
    "dining": (1.3, [("18:30", "22:00"), ("12:30", "21:30")]),
    "kitchen": (0.9, [("17:00", "22:00"), ("07:00", "21:30")]),
    "study": (0.6, [("09:00", "23:30")]),
    "bedroom": (0.25, [("20:00", "00:30")]),
    "office": (2.0, [("08:30", "18:00"), ("09:30", "22:00"), ("08:00", "17:00")]),
    "open-plan": (3.2, [("08:30", "18:00"), ("09:30", "22:00"), ("08:00", "19:30")]),
    "lobby": (1.5, [("07:00", "23:00"), ("08:00", "19:00")]),
    "shop": (1.8, [("08:30", "22:00"), ("10:00", "21:30")]),
    "restaurant": (4.5, [("12:00", "23:00"), ("18:00", "22:30"), ("09:00", "22:00")]),
    "pub": (4.5, [("12:00", "23:30"), ("17:00", "00:30")]),
}
"""By a room's use: how many people it has at its busiest, on average, and their hours in turn."""


def people(room: Room) -> list[dict[str, object]]:
    """The `person` entries of the scene file."""
    places = [place for place in room.mesh.places if not _stares_out(place)][:MOST_PEOPLE]
    if room.use not in HABITS or not places:
        return []
    count, hours = HABITS[room.use]
    corners = np.concatenate([part.positions[part.triangles] for part in room.mesh.parts])
    entries = []
    for index, place in enumerate(places):
        entry: dict[str, object] = {
            "position": [round(place.position[0], 2) + 0.0, 0, round(place.position[2], 2)],
            "yaw": round(math.degrees(math.atan2(place.direction[0], place.direction[2]))),
            "pose": _pose(place, corners),
            "hours": hours[index % len(hours)],
            "chance": round(min(count * place.chance / sum(p.chance for p in places), 0.9), 2),
        }
        entries.append(entry | ({"seat": round(place.seat, 2)} if place.seat else {}))
    return entries


def _stares_out(place: Place) -> bool:
    """Whether a face would show near the window. None bears so close a look."""
    towards, depth = place.direction[2], -place.position[2]
    return (towards > -0.3 and depth < 2.0) or (towards > 0.6 and depth < 3.3)


def _pose(place: Place, corners: Floats) -> str:
    """One who sits upright has the hands on a table if there is one, and else in the lap."""
    if place.pose not in ("sitting", "typing"):
        return place.pose
    hands = floats(place.position) + 0.48 * floats(place.direction)
    rises = _heights_over(corners, hands[[0, 2]]) - place.seat
    if not np.any((rises > 0.22) & (rises < 0.34)):
        return "sitting"
    return "typing" if place.pose == "typing" else "leaning"


def _heights_over(corners: Floats, point: Floats) -> Floats:
    """The mean height of each triangle that covers a point of the plan."""
    start = corners[:, :, [0, 2]] - point
    end = np.roll(start, 1, axis=1)
    turns = start[:, :, 0] * end[:, :, 1] - start[:, :, 1] * end[:, :, 0]
    covers = np.all(turns > 0, axis=1) | np.all(turns < 0, axis=1)
    return floats(corners[covers, :, 1].mean(axis=1))
