// Pixels, directions and colours in 32 bits.

#ifndef COMMON_PACKING
#define COMMON_PACKING

uint pack_pixel(ivec2 pixel) {
    return uint(pixel.y << 16 | pixel.x);
}

ivec2 unpack_pixel(uint bits) {
    return ivec2(bits & 0xFFFFu, bits >> 16);
}

vec2 sign_not_zero(vec2 v) {
    return mix(vec2(-1.0), vec2(1.0), greaterThanEqual(v, vec2(0.0)));
}

// Octahedral (Cigolle et al. 2014, "A Survey of Efficient Representations for Independent Unit Vectors").
vec2 octahedral(vec3 direction) {
    vec3 n = direction / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    return n.z >= 0.0 ? n.xy : (1.0 - abs(n.yx)) * sign_not_zero(n.xy);
}

vec3 from_octahedral(vec2 xy) {
    float z = 1.0 - abs(xy.x) - abs(xy.y);
    return normalize(vec3(z >= 0.0 ? xy : (1.0 - abs(xy.yx)) * sign_not_zero(xy), z));
}

uint pack_direction(vec3 direction) {
    return packSnorm2x16(octahedral(direction));
}

vec3 unpack_direction(uint bits) {
    return from_octahedral(unpackSnorm2x16(bits));
}

// Three 9-bit mantissas and one exponent with a bias of 15: VK_FORMAT_E5B9G9R9_UFLOAT_PACK32.
uint pack_colour(vec3 colour) {
    colour = clamp(colour, 0.0, 65408.0);
    // The factor makes room for a mantissa that would round up to 512.
    float largest = max(max(colour.r, colour.g), colour.b) * (1.0 + 1.0 / 1023.0);
    int exponent = clamp(int(floatBitsToUint(largest) >> 23) - 111, 0, 31);
    uvec3 mantissas = min(uvec3(colour * uintBitsToFloat(uint(151 - exponent) << 23) + 0.5), 511u);
    return mantissas.r | mantissas.g << 9 | mantissas.b << 18 | uint(exponent) << 27;
}

vec3 unpack_colour(uint bits) {
    return vec3(uvec3(bits, bits >> 9, bits >> 18) & 511u) * uintBitsToFloat(((bits >> 27) + 103u) << 23);
}

// Rec. 709.
float luminance(vec3 colour) {
    return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}

#endif
