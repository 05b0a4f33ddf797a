// The threads of a radiosity pass. A group has a few elements of one room, and each thread a slice of the work on one.

#ifndef INTERIORS_ELEMENT_GROUPS
#define INTERIORS_ELEMENT_GROUPS

#include "interiors/elements.glsl"

const uint GROUP_ELEMENTS = GROUP_THREADS / ELEMENT_SLICES;

uint first_element; // of the group
uint own_element;   // threads past the last element do its work again
uint own_slice;

// False for all of a group that has no elements.
bool join_group(uint thread) {
    const uint ROOM_THREADS = MOST_ELEMENTS * ELEMENT_SLICES;
    if (!turn_to_entry(thread / ROOM_THREADS)) return false;
    first_element = thread % ROOM_THREADS / GROUP_THREADS * GROUP_ELEMENTS;
    own_element = min(first_element + gl_LocalInvocationIndex % GROUP_ELEMENTS, radiosity.count - 1u);
    own_slice = gl_LocalInvocationIndex / GROUP_ELEMENTS;
    return first_element < radiosity.count;
}

// True for one thread of each element.
bool stores_element() {
    return own_slice == 0u && first_element + gl_LocalInvocationIndex < radiosity.count;
}

shared vec3 slice_parts[GROUP_THREADS];

// The whole group must call it.
vec3 sum_of_slices(vec3 part) {
    barrier();
    slice_parts[gl_LocalInvocationIndex] = part;
    barrier();
    vec3 sum = vec3(0.0);
    for (uint slice = 0u; slice < ELEMENT_SLICES; slice++) sum += slice_parts[slice * GROUP_ELEMENTS + gl_LocalInvocationIndex % GROUP_ELEMENTS];
    return sum;
}

#endif
