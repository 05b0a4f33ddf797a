#version 460
// Writes which triangle is seen, and nothing more. Zero is the sky.

layout(location = 0) flat in uint drawn_index;
layout(location = 0) out uint id;

void main() {
    id = drawn_index + 1u;
}
