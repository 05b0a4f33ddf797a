"""Writes the rooms' models, and the scene file that lists them."""

from __future__ import annotations

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from modelling.gltf import write_glb
from modelling.mesh import Light

from .occupants import people
from .plans import PLANS
from .room import Room
from .rules import faults

HEADER = "# The built-in rooms. Written by tools/assets/build.py.\nversion = 1\n"


def build(assets: Path) -> None:
    """Replaces rooms/ and rooms.toml, unless a room breaks a rule."""
    rooms = [plan() for plan in PLANS]
    found = [f"{room.name}: {fault}" for room in rooms for fault in faults(room)]
    if found:
        raise SystemExit("\n".join(found))
    shutil.rmtree(assets / "rooms", ignore_errors=True)
    for room in rooms:
        path = assets / "rooms" / f"{room.name}.glb"
        write_glb(path, room.nodes(), packed=True)
        print(
            f"{room.name}: {room.at_rest().triangle_count} triangles, {path.stat().st_size} bytes"
        )
    (assets / "rooms.toml").write_text(HEADER + "".join(map(_entry, rooms)), encoding="utf-8")


def _entry(room: Room) -> str:
    values = {
        "name": room.name,
        "model": f"rooms/{room.name}.glb",
        "front": "+z",
        "bounds": [[-room.width / 2, 0.0, -room.depth], [room.width / 2, room.height, 0.0]],
        "use": room.use,
        **({"variant_of": room.variant_of} if room.variant_of else {"sets": list(room.sets)}),
        "emission": 1.0,
    }
    lists = _list("lamp", list(map(_lamp, room.mesh.lights))) + _list("person", people(room))
    return "\n".join(["", "[[room]]", *_pairs(values), lists])


def _list(key: str, tables: Sequence[Mapping[str, object]]) -> str:
    lines = "".join(f"    {{ {', '.join(_pairs(table))} }},\n" for table in tables)
    return f"{key} = [\n{lines}]\n" if tables else ""


def _lamp(light: Light) -> dict[str, object]:
    values: dict[str, object] = {
        "position": [round(float(part), 3) for part in light.position],
        "candela": light.candela,
        "colour": light.colour,
        "radius": round(light.radius, 3),
    }
    if light.cone:
        values["direction"] = [round(float(part), 3) + 0.0 for part in light.direction]
        values["angle"] = light.cone[1]
    return values


def _pairs(values: Mapping[str, object]) -> list[str]:
    return [f"{key} = {json.dumps(value)}" for key, value in values.items()]
