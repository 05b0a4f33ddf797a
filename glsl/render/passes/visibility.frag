#version 460
// Writes which triangle is seen, and nothing more. The target is never cleared, which would cost a
// sixth of the pass: the sky is where depth is still zero.

layout(location = 0) flat in uint drawn_index;
layout(location = 0) out uint id;

void main() {
    id = drawn_index;
}
