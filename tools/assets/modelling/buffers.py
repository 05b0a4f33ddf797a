"""The binary half of a glTF file: buffer views, accessors and vertex formats."""

from __future__ import annotations

from typing import Any

import meshopt
import numpy as np
from numpy.typing import NDArray

from .mesh import Part

Json = dict[str, Any]

COMPONENT_TYPES = {"int8": 5120, "int16": 5122, "uint16": 5123, "uint32": 5125, "float32": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4"}
VERTICES, INDICES = 34962, 34963
PACKED_UNIT = 0.001
"""Metres for one step of a packed position, which therefore reaches 32 m from its node."""


class Buffers:
    """Collects arrays. If `packed`, they are quantised and compressed with meshoptimizer."""

    def __init__(self, *, packed: bool) -> None:
        self.packed = packed
        self.blob = bytearray()
        self.views: list[Json] = []
        self.accessors: list[Json] = []
        self._unpacked_length = 0
        self._stored: dict[tuple[str, str, tuple[int, ...], bytes], int] = {}

    def describe(self) -> list[Json]:
        stored: Json = {"byteLength": len(self.blob)}
        fallback = {"EXT_meshopt_compression": {"fallback": True}}
        unpacked = {"byteLength": self._unpacked_length, "extensions": fallback}
        return [stored, unpacked] if self.packed else [stored]

    def keys(self, values: NDArray[Any]) -> int:
        """An accessor for an animation's times or values, given as rows."""
        rows = values.astype(np.float32)
        return self._accessor(rows, self._store(rows.tobytes()), bounded=True)

    def primitive(self, part: Part) -> Json:
        """Stores a part, with equal vertices welded."""
        attributes = self._attributes(part)
        whole = np.concatenate([rows.astype(np.float64) for rows in attributes.values()], axis=1)
        _, first, inverse = np.unique(whole + 0.0, axis=0, return_index=True, return_inverse=True)
        welded = inverse.ravel()[part.triangles].ravel().astype(np.uint32)
        indices, remap, count = meshopt.reorder_mesh(welded, triangles=True, optsize=True)
        kept = first[np.argsort(remap)[:count]]
        column = indices.astype(np.uint16 if count < 0xFFFF else np.uint32).reshape(-1, 1)
        return {
            "attributes": {key: self._once(key, a[kept]) for key, a in attributes.items()},
            "indices": self._once("indices", column),
        }

    def _once(self, key: str, rows: NDArray[Any]) -> int:
        """Equal arrays share an accessor, whose JSON outweighs a small part's data."""
        content = (key, rows.dtype.name, rows.shape, rows.tobytes())
        if content not in self._stored:
            self._stored[content] = (
                self._accessor(rows, self._view(rows, INDICES))
                if key == "indices"
                else self._attribute(key, rows)
            )
        return self._stored[content]

    def _attributes(self, part: Part) -> dict[str, NDArray[Any]]:
        found: dict[str, NDArray[Any]] = {}
        if self.packed:
            if np.abs(part.positions).max() > 0x7FFF * PACKED_UNIT:
                raise ValueError(f"the mesh of {part.material.name} is too large to pack")
            found["POSITION"] = np.round(part.positions / PACKED_UNIT).astype(np.int16)
            found["NORMAL"] = np.round(part.normals * 127).astype(np.int8)
        else:
            found["POSITION"] = np.round(part.positions, 5).astype(np.float32)
            found["NORMAL"] = np.round(part.normals, 4).astype(np.float32)
        if part.material.textures:
            uvs = part.uvs / part.material.tile * (1, -1) + (0, 1)
            # Short mantissas compress well.
            found["TEXCOORD_0"] = (np.round(uvs * 2048) / 2048).astype(np.float32)
        if np.any(part.colours != 1):
            found["COLOR_0"] = np.round(np.clip(part.colours, 0, 1) * 0xFFFF).astype(np.uint16)
        return found

    def _attribute(self, key: str, rows: NDArray[Any]) -> int:
        # A vertex stride must be a multiple of four bytes.
        padded = np.pad(rows, ((0, 0), (0, -rows[0].nbytes % 4 // rows.itemsize)))
        index = self._accessor(rows, self._view(padded, VERTICES), bounded=key == "POSITION")
        if key != "POSITION" and rows.dtype != np.float32:
            self.accessors[index]["normalized"] = True
        return index

    def _view(self, rows: NDArray[Any], target: int) -> Json:
        stride = rows[0].nbytes
        layout = {"target": target} | ({"byteStride": stride} if target == VERTICES else {})
        if not self.packed:
            return self._store(rows.tobytes()) | layout
        mode = "ATTRIBUTES" if target == VERTICES else "TRIANGLES"
        encoded = meshopt.encode_gltf_buffer(rows if target == VERTICES else rows.ravel(), mode)
        source = self._store(encoded) | {"byteStride": stride, "count": len(rows), "mode": mode}
        view = {"buffer": 1, "byteOffset": self._unpacked_length, "byteLength": rows.nbytes}
        self._unpacked_length += rows.nbytes + -rows.nbytes % 4
        return view | layout | {"extensions": {"EXT_meshopt_compression": source}}

    def _store(self, data: bytes) -> Json:
        view = {"buffer": 0, "byteOffset": len(self.blob), "byteLength": len(data)}
        self.blob += data + bytes(-len(data) % 4)
        return view

    def _accessor(self, rows: NDArray[Any], view: Json, *, bounded: bool = False) -> int:
        accessor: Json = {
            "bufferView": len(self.views),
            "componentType": COMPONENT_TYPES[rows.dtype.name],
            "count": len(rows),
            "type": ELEMENT_TYPES[rows.shape[1]],
        }
        if bounded:
            accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        self.views.append(view)
        self.accessors.append(accessor)
        return len(self.accessors) - 1
