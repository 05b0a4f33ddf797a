#version 460
// Places a drawn instance's vertices. Depth is reversed and has no far plane.
#include "bound/bindings.glsl"
#include "bound/frame.glsl"

const float NEAR = 0.01; // metres

layout(location = 0) flat out uint drawn_index;
invariant gl_Position;

void main() {
    drawn_index = gl_InstanceIndex;
    GpuDrawn drawn = DrawnInstances(frame.drawn).at[gl_InstanceIndex];
    GpuInstance instance = Instances(frame.world.instances).at[drawn.instance];
    vec3 position = Vertices(Meshes(frame.world.meshes).at[drawn.mesh].vertices).at[gl_VertexIndex].position;
    position = instance_axes(instance) * position + from_eye(instance.origin);
    float ahead = dot(position, frame.camera.forward);
    vec2 across = vec2(dot(position, frame.camera.right), -dot(position, frame.camera.up)) / frame.camera.half_extent;
    gl_Position = vec4(across - 2.0 * frame.jitter / vec2(frame.size) * ahead, NEAR, ahead);
}
