"""Writes nodes as a binary glTF file, with the textures as files beside it."""

from __future__ import annotations

import json
import math
import struct
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from .buffers import PACKED_UNIT, Buffers, Json
from .material import Material, Texture
from .mesh import Mesh, Part, Vec3, floats, merged, unit
from .scene import Light, Node, Turning

PACKING = ["EXT_meshopt_compression", "KHR_mesh_quantization"]


def write_glb(path: Path, nodes: Sequence[Node], *, packed: bool = False) -> None:
    """If `packed`, each mesh is in millimetres on a child node, and about a quarter the size."""
    document = _Document(packed=packed)
    roots = [document.node(node) for node in nodes]
    text = json.dumps(document.describe(roots), separators=(",", ":")).encode()
    chunks = _chunk(b"JSON", text + b" " * (-len(text) % 4))
    chunks += _chunk(b"BIN\0", bytes(document.buffers.blob))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    for texture in document.textures:
        _write_texture(path.parent / texture.file, texture)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack("<I4s", len(data), kind) + data


@cache
def _write_texture(path: Path, texture: Texture) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    texture.draw().save(path, quality=texture.quality, optimize=True, subsampling=0)


def _rounded(values: Sequence[float]) -> list[float]:
    return [round(float(value), 5) for value in values]


def _aimed(direction: Vec3) -> list[float]:
    """The quaternion that turns -Z, along which a glTF light shines, to `direction`."""
    x, y, z = unit(floats(direction))
    return [0, 1, 0, 0] if z > 0.99999 else list(unit(floats((y, -x, 0, 1 - z))))


class _Document:
    def __init__(self, *, packed: bool) -> None:
        self.buffers = Buffers(packed=packed)
        self.textures: dict[Texture, int] = {}
        self._materials: dict[Material, int] = {}
        self._nodes: list[Json] = []
        self._meshes: list[Json] = []
        self._lights: list[Json] = []
        self._animations: list[Json] = []
        self._extensions = set(PACKING if packed else [])

    def describe(self, roots: list[int]) -> Json:
        materials = [self._material(material) for material in self._materials]
        members = {
            "asset": {"version": "2.0", "generator": "Lamplight tools/assets"},
            "extensionsUsed": sorted(self._extensions),
            "extensionsRequired": PACKING if self.buffers.packed else [],
            "extensions": self._lights and {"KHR_lights_punctual": {"lights": self._lights}},
            "scenes": [{"nodes": roots}],
            "nodes": self._nodes,
            "meshes": self._meshes,
            "animations": self._animations,
            "materials": materials,
            "textures": [{"source": index} for index in self.textures.values()],
            "images": [{"uri": texture.file} for texture in self.textures],
            "accessors": self.buffers.accessors,
            "bufferViews": self.buffers.views,
            "buffers": self.buffers.describe(),
        }
        return {key: value for key, value in members.items() if value} | {"scene": 0}

    def node(self, node: Node) -> int:
        entry: Json = {"name": node.name}
        bulbs = [Node("lamp", position=light.position, light=light) for light in node.mesh.lights]
        children = [self.node(child) for child in [*node.children, *bulbs]]
        if any(node.position):
            entry["translation"] = _rounded(node.position)
        if node.mesh.parts and self.buffers.packed:
            children.append(len(self._nodes))
            self._nodes.append({"mesh": self._mesh(node.mesh), "scale": [PACKED_UNIT] * 3})
        elif node.mesh.parts:
            entry["mesh"] = self._mesh(node.mesh)
        if node.light:
            entry |= self._light(node.light)
        if children:
            entry["children"] = children
        if node.turning:
            self._animate(len(self._nodes), node, node.turning)
        self._nodes.append(entry)
        return len(self._nodes) - 1

    def _mesh(self, mesh: Mesh) -> int:
        groups: defaultdict[Material, list[Part]] = defaultdict(list)
        for part in mesh.parts:
            groups[part.material].append(part)
        primitives = [
            self.buffers.primitive(merged(parts))
            | {"material": self._materials.setdefault(material, len(self._materials))}
            for material, parts in groups.items()
        ]
        self._meshes.append({"primitives": primitives})
        return len(self._meshes) - 1

    def _light(self, light: Light) -> Json:
        """Returns the members that the light's node needs."""
        self._extensions.add("KHR_lights_punctual")
        entry: Json = {"type": "point", "intensity": light.candela, "color": _rounded(light.colour)}
        members: Json = {"extensions": {"KHR_lights_punctual": {"light": len(self._lights)}}}
        if light.cone:
            inner, outer = (math.radians(angle) for angle in light.cone)
            entry |= {"type": "spot", "spot": {"innerConeAngle": inner, "outerConeAngle": outer}}
            members["rotation"] = _aimed(light.direction)
        self._lights.append(entry)
        return members

    def _animate(self, index: int, node: Node, turning: Turning) -> None:
        halves = np.radians(floats(turning.degrees))[:, None] / 2
        quaternions = np.hstack([np.sin(halves) * unit(floats(turning.axis)), np.cos(halves)])
        times = self.buffers.keys(np.linspace(0, turning.seconds, len(halves))[:, None])
        tracks = {"rotation": quaternions}
        if node.route:
            tracks["translation"] = floats(node.route) + floats(node.position)
        samplers = [{"input": times, "output": self.buffers.keys(keys)} for keys in tracks.values()]
        channels = [
            {"sampler": sampler, "target": {"node": index, "path": path}}
            for sampler, path in enumerate(tracks)
        ]
        self._animations.append({"name": node.name, "samplers": samplers, "channels": channels})

    def _slot(self, key: str, texture: Texture | None, **settings: float) -> Json:
        if not texture:
            return {}
        return {key: {"index": self.textures.setdefault(texture, len(self.textures)), **settings}}

    def _material(self, material: Material) -> Json:
        entry: Json = {
            "name": material.name,
            "pbrMetallicRoughness": {
                "baseColorFactor": _rounded([*material.colour, material.opacity]),
                "metallicFactor": material.metallic,
                "roughnessFactor": material.roughness,
                **self._slot("baseColorTexture", material.texture),
                **self._slot("metallicRoughnessTexture", material.metallic_roughness_texture),
            },
            **self._slot("normalTexture", material.normal_texture, scale=material.normal_scale),
            **self._slot("emissiveTexture", material.emissive_texture),
        }
        strength = max(*material.emissive, 1)
        if any(material.emissive):
            entry["emissiveFactor"] = _rounded([value / strength for value in material.emissive])
        if strength > 1:
            self._extensions.add("KHR_materials_emissive_strength")
            entry["extensions"] = {
                "KHR_materials_emissive_strength": {"emissiveStrength": strength}
            }
        if material.alpha_mode != "OPAQUE":
            entry["alphaMode"] = material.alpha_mode
        if material.double_sided:
            entry["doubleSided"] = True
        return entry
