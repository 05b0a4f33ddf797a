// Hashes, noise and well-spread points.

#ifndef COMMON_SAMPLING
#define COMMON_SAMPLING

const float PI = 3.14159265;

// PCG (Jarzynski and Olano 2020, "Hash Functions for GPU Rendering").
uint hash(uint value) {
    uint state = value * 747796405u + 2891336453u;
    uint word = ((state >> ((state >> 28) + 4u)) ^ state) * 277803737u;
    return (word >> 22) ^ word;
}

uint hash(uint a, uint b) {
    return hash(a + hash(b));
}

float unit_float(uint bits) {
    return float(bits >> 8) / 16777216.0;
}

float random(inout uint state) {
    state = hash(state);
    return unit_float(state);
}

vec2 random2(inout uint state) {
    float first = random(state);
    return vec2(first, random(state));
}

// The first two dimensions of Sobol's sequence, digit-scrambled. Every aligned run of 2^k points
// is stratified.
vec2 sobol(uint index, uint scramble) {
    // The second generator matrix is Pascal's triangle modulo 2, which is five butterflies.
    uint y = index;
    y ^= (y >> 1) & 0x55555555u;
    y ^= (y >> 2) & 0x33333333u;
    y ^= (y >> 4) & 0x0F0F0F0Fu;
    y ^= (y >> 8) & 0x00FF00FFu;
    y ^= y >> 16;
    return vec2(unit_float(bitfieldReverse(index) ^ hash(scramble)),
                unit_float(bitfieldReverse(y) ^ hash(scramble + 1u)));
}

// A nested uniform scramble of a number's bits, from the highest down, with Laine and Karras's hash
// (Burley 2020, "Practical Hash-based Owen Scrambling"). It maps aligned runs of 2^k onto each other.
uint owen_scramble(uint value, uint seed) {
    value = bitfieldReverse(value) + seed;
    value ^= value * 0x6c50b47cu;
    value ^= value * 0xb82f1e52u;
    value ^= value * 0xc7afe638u;
    value ^= value * 0x8d22f6e6u;
    return bitfieldReverse(value);
}

// One step of weighted reservoir sampling: whether a candidate with this `share` of the weight so far
// replaces the pick. `choice` is rescaled to 0..1 for the next, so stratified choices stay stratified.
bool takes_place(float share, inout float choice) {
    bool takes = choice < share;
    choice = min(takes ? choice / share : (choice - share) / (1.0 - share), 0.9999999);
    return takes;
}

// Uniform over the unit disc.
vec2 point_on_disc(vec2 u) {
    return sqrt(u.x) * vec2(cos(2.0 * PI * u.y), sin(2.0 * PI * u.y));
}

// Duff et al. 2017, "Building an Orthonormal Basis, Revisited". The normal is the third column.
mat3 basis_around(vec3 n) {
    float side = n.z >= 0.0 ? 1.0 : -1.0;
    float a = -1.0 / (side + n.z);
    float b = n.x * n.y * a;
    return mat3(vec3(1.0 + side * n.x * n.x * a, side * b, -side * n.x), vec3(b, side + n.y * n.y * a, -n.y), n);
}

// A cosine-weighted direction around `normal`, whose PDF is cosine / pi.
vec3 cosine_direction(vec3 normal, vec2 u) {
    float angle = 2.0 * PI * u.y;
    // A ray that grazed the surface exactly would start inside it.
    float height = sqrt(max(1.0 - u.x, 1e-4));
    return normalize(basis_around(normal) * vec3(sqrt(u.x) * vec2(cos(angle), sin(angle)), height));
}

// A shading normal may face away from the eye, which is then moved just above its horizon.
vec3 eye_above(vec3 normal, vec3 to_eye) {
    return normalize(to_eye + normal * max(0.02 - dot(normal, to_eye), 0.0));
}

// Mirrors the eye's ray in one of GGX's visible normals (Dupuy and Benyoub 2023, "Sampling Visible GGX Normals
// with Spherical Caps").
vec3 visible_reflection(vec3 normal, float alpha, vec3 to_eye, vec2 u) {
    mat3 frame_of_normal = basis_around(normal);
    vec3 eye = to_eye * frame_of_normal, stretch = vec3(alpha, alpha, 1.0), unit_eye = normalize(eye * stretch);
    float height = (1.0 - u.x) * (1.0 + unit_eye.z) - unit_eye.z;
    vec3 on_cap = vec3(sqrt(max(1.0 - height * height, 0.0)) * vec2(cos(2.0 * PI * u.y), sin(2.0 * PI * u.y)), height);
    return frame_of_normal * reflect(-eye, normalize((on_cap + unit_eye) * stretch + vec3(0.0, 0.0, 1e-7)));
}

// Smooth, from 0 to 1, with features one unit apart.
float value_noise(vec2 at, uint seed) {
    uvec2 cell = uvec2(ivec2(floor(at)));
    vec2 blend = smoothstep(0.0, 1.0, fract(at));
    uint low = hash(cell.y + seed), high = hash(cell.y + seed + 1u);
    return mix(mix(unit_float(hash(cell.x + low)), unit_float(hash(cell.x + 1u + low)), blend.x),
               mix(unit_float(hash(cell.x + high)), unit_float(hash(cell.x + 1u + high)), blend.x), blend.y);
}

#endif
