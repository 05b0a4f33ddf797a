"""Writes the kit: a glTF file for each group of modules, and kit.toml."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from modelling.gltf import write_glb
from modelling.mesh import Mesh
from modelling.scene import Node
from modelling.solids import face

from .measures import DEPTH, PITCH, PLOT, ROAD_LEVEL, UNIT
from .module import Module, Style
from .palettes import PALETTES
from .surfaces import ASHLAR, SHADOW

HEADING = "# Made by tools/assets/kit; docs/city.md explains the keys.\n"
UNPACKED = {"streets"}
"""Groups whose meshes are too large to be stored in millimetres."""


def write_kit(
    folder: Path, groups: Mapping[str, Sequence[Module]], styles: Sequence[Style]
) -> None:
    grid = {
        "unit": UNIT,
        "depth": DEPTH,
        "plot": PLOT,
        "pitch": PITCH,
        "road_level": ROAD_LEVEL,
        "masonry_tile": ASHLAR.tile[0],
    }
    tables = [HEADING, _table("[grid]", grid), _table("[palettes]", PALETTES)]
    tables += [_table("[[style]]", _given(style)) for style in styles]
    for group, listed in groups.items():
        modules = [_with_speck(module) for module in listed]
        nodes = [node for module in modules for node in _nodes(module)]
        write_glb(folder / f"{group}.glb", nodes, packed=group not in UNPACKED)
        tables += [_table("[[module]]", _described(module, group)) for module in modules]
    (folder / "kit.toml").write_text("\n".join(tables), encoding="utf-8")


def _with_speck(module: Module) -> Module:
    errors = module.errors[: len(module.meshes) - 1]
    if not module.thickness:
        return dataclasses.replace(module, errors=errors)
    meshes = [*module.meshes, face([(0, 0, 0), (0.01, 0, 0), (0, 0.01, 0)], SHADOW)]
    return dataclasses.replace(module, meshes=meshes, errors=[*errors, module.thickness])


def _nodes(module: Module) -> list[Node]:
    """One root for each level of detail, named `module.level`. The first holds the lights."""
    lights = [Node("light", position=at, light=light) for at, light in module.lights]
    return [
        Node(f"{module.name}.{level}", children=[_centred(mesh), *([] if level else lights)])
        for level, mesh in enumerate(module.meshes)
    ]


def _centred(mesh: Mesh) -> Node:
    """Packed positions reach only 32 m from their node."""
    low, high = mesh.bounds
    x, y, z = (float(value) for value in np.round((low + high) / 32) * 16)
    return Node("mesh", mesh.moved(-x, -y, -z), position=(x, y, z))


def _described(module: Module, group: str) -> dict[str, object]:
    stored_in_model = ("meshes", "lights", "thickness")
    keys = {key: value for key, value in _given(module).items() if key not in stored_in_model}
    return keys | {"model": f"{group}.glb"}


def _given(record: object) -> dict[str, object]:
    """A dataclass's fields, less those that are empty, zero or false."""
    return {key: value for key, value in vars(record).items() if value}


def _table(header: str, keys: Mapping[str, object]) -> str:
    return "".join([f"{header}\n", *(f"{key} = {_value(value)}\n" for key, value in keys.items())])


def _value(value: object) -> str:
    if isinstance(value, float):
        return repr(round(float(value), 4) + 0.0)
    if dataclasses.is_dataclass(value):
        return "{ " + ", ".join(f"{k} = {_value(v)}" for k, v in _given(value).items()) + " }"
    if isinstance(value, (list, tuple)):
        if len(value) > 1 and dataclasses.is_dataclass(value[0]):
            return "[\n" + "".join(f"    {_value(item)},\n" for item in value) + "]"
        return "[" + ", ".join(_value(item) for item in value) + "]"
    return json.dumps(value)
