"""Usage: wgsl.py WIDTH HEIGHT [FOLDER,SHOT,HH:MM,PICTURE]...

A host of window.wgsl that knows only what docs/engines.md says. It draws the panes of an exported
folder through wgpu, and saves them as an EXR in cd/m², with alpha 0 elsewhere.
"""

import json
import os
import struct
import sys
from pathlib import Path

import numpy as np
import OpenEXR
import wgpu
from PIL import Image

# Lavapipe would spend over a minute optimising a shader that then draws for a second.
os.environ["GALLIVM_PERF"] = "nopt"

width, height, views = int(sys.argv[1]), int(sys.argv[2]), [it.split(",") for it in sys.argv[3:]]
device = wgpu.gpu.request_adapter_sync().request_device_sync()


def pane_vertices(glb):
    (json_length,) = struct.unpack_from("<I", glb, 12)
    gltf, binary = json.loads(glb[20 : 20 + json_length]), glb[28 + json_length :]

    def attribute(node, name):
        accessor = gltf["accessors"][
            gltf["meshes"][node["mesh"]]["primitives"][0]["attributes"][name]
        ]
        start, parts = (
            gltf["bufferViews"][accessor["bufferView"]]["byteOffset"],
            int(accessor["type"][3]),
        )
        return np.frombuffer(binary, "<f4", accessor["count"] * parts, start).reshape(-1, parts)

    panes = [
        node for node in gltf["nodes"] if "windows" in node.get("extras", {}).get("lamplight", {})
    ]
    return np.vstack(
        [np.hstack([attribute(it, "POSITION"), attribute(it, "TEXCOORD_0")]) for it in panes]
    )


def texture(texels, kind):
    size = (texels.shape[1], texels.shape[0], 1)
    made = device.create_texture(size=size, format=kind, usage="TEXTURE_BINDING|COPY_DST")
    device.queue.write_texture({"texture": made}, texels, {"bytes_per_row": texels[0].nbytes}, size)
    return made.create_view()


VERTEX = """
@group(1) @binding(0) var<uniform> clip_from_model: mat4x4f;
struct Out {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) @interpolate(flat) pane: vec2f,
}
@vertex fn main(@location(0) position: vec3f, @location(1) pane: vec2f) -> Out {
    return Out(clip_from_model * vec4f(position, 1.0), position, pane);
}"""
attributes = [
    {"format": "float32x3", "offset": 0, "shader_location": 0},
    {"format": "float32x2", "offset": 12, "shader_location": 1},
]
pipeline = device.create_render_pipeline(
    layout="auto",
    vertex={
        "module": device.create_shader_module(code=VERTEX),
        "buffers": [{"array_stride": 20, "attributes": attributes}],
    },
    fragment={
        "module": device.create_shader_module(code=Path(views[0][0], "window.wgsl").read_text()),
        "targets": [{"format": "rgba16float"}],
    },
    primitive={"cull_mode": "back"},
    depth_stencil={
        "format": "depth32float",
        "depth_write_enabled": True,
        "depth_compare": "greater",
    },
)
view, camera = (device.create_buffer(size=size, usage="UNIFORM|COPY_DST") for size in (32, 64))
target = device.create_texture(
    size=(width, height, 1), format="rgba16float", usage="RENDER_ATTACHMENT|COPY_SRC"
)
depth = device.create_texture(size=target.size, format="depth32float", usage="RENDER_ATTACHMENT")


def clip_from_model(shot):
    eye, forward = np.array(shot["eye"]), np.subtract(shot["target"], shot["eye"])
    right = np.cross(forward, [0, 1, 0])
    right, up, forward = (
        axis / np.linalg.norm(axis) for axis in (right, np.cross(right, forward), forward)
    )
    focal = 1 / np.tan(np.radians(shot["fov"]) / 2)
    rows = np.array([right * focal * height / width, up * focal, 0 * forward, forward])
    return np.hstack([rows, ([0, 0, 0.1, 0] - rows @ eye)[:, None]])


for folder, name, time, picture in views:
    description = json.loads(Path(folder, "lamplight.json").read_text())
    vertices = pane_vertices(Path(folder, description["model"]).read_bytes())
    tables = np.array(Image.open(Path(folder, description["tables"])))
    light = OpenEXR.File(f"{folder}/{description['light']}").channels()["RGBA"].pixels
    sampler = device.create_sampler(mag_filter="linear", min_filter="linear")
    resources = [
        [{"buffer": view}, texture(tables, "rgba8unorm"), texture(light, "rgba16float"), sampler],
        [{"buffer": camera}],
    ]
    shot = next(shot for shot in description["shots"] if shot["name"] == name)
    hour = int(time[:2]) + int(time[3:]) / 60
    device.queue.write_buffer(view, 0, np.array([*shot["eye"], 1, hour, 1, 0, 0], "<f4"))
    device.queue.write_buffer(camera, 0, clip_from_model(shot).T.astype("<f4", order="C"))
    commands = device.create_command_encoder()
    attachment = {
        "view": target.create_view(),
        "clear_value": (0, 0, 0, 0),
        "load_op": "clear",
        "store_op": "store",
    }
    depths = {
        "view": depth.create_view(),
        "depth_clear_value": 0,
        "depth_load_op": "clear",
        "depth_store_op": "store",
    }
    drawing = commands.begin_render_pass(
        color_attachments=[attachment], depth_stencil_attachment=depths
    )
    drawing.set_pipeline(pipeline)
    for group, bound in enumerate(resources):
        entries = [{"binding": binding, "resource": it} for binding, it in enumerate(bound)]
        drawing.set_bind_group(
            group,
            device.create_bind_group(layout=pipeline.get_bind_group_layout(group), entries=entries),
        )
    drawing.set_vertex_buffer(0, device.create_buffer_with_data(data=vertices, usage="VERTEX"))
    drawing.draw(len(vertices))
    drawing.end()
    device.queue.submit([commands.finish()])
    drawn = device.queue.read_texture(
        {"texture": target}, {"bytes_per_row": 8 * width}, (width, height, 1)
    )
    texels = np.frombuffer(drawn, "<f2").reshape(height, width, 4).astype("f4")
    texels[..., :3] *= min(description["daylight"], key=lambda it: abs(it["hour"] - hour))["white"]
    OpenEXR.File({"type": OpenEXR.scanlineimage}, {"RGBA": texels}).write(picture)
