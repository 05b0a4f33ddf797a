// Reflections on outdoor surfaces that are not quite smooth. Each texel sends one ray by the GGX lobe, and a pixel
// averages the block round it. The lamps are left out of those rays, and are summed or picked instead.

#ifndef RENDER_GLOSSY_RAYS
#define RENDER_GLOSSY_RAYS

#include "render/half_res_rays.glsl"
#include "render/outdoor_lamps.glsl"

// How far a surface shows what its rays find, rather than its ambient light.
float traced_share(float roughness) {
    return 1.0 - smoothstep(0.3, 0.42, roughness);
}

// From 0 for a mirror to 1 where a lobe is wider than the block of rays.
float blurriness(float roughness) {
    return smoothstep(0.06, 0.16, roughness);
}

// A direction of the GGX lobe of this width.
vec3 lobe_direction(vec3 normal, float alpha, vec3 to_eye, vec2 u) {
    return visible_reflection(normal, alpha, eye_above(normal, to_eye), u);
}

struct AmbientRay {
    vec3 direction;
    float weight; // its mean is 1
    bool is_glossy;
};

// Gloss that is too rough for a mirror ray shows the ambient light. So an ambient ray follows that lobe as often as its
// share of the surface's albedo, which gives slate and asphalt the sheen of the sky ahead at no cost in rays.
AmbientRay ambient_ray(Material material, vec3 face, vec3 to_eye, vec2 u) {
    float eye_cosine = clamp(dot(material.normal, to_eye), 0.02, 1.0), head_on = luminance(head_on_colour(material));
    vec2 albedos = ggx_albedos(eye_cosine, material.roughness);
    // What the lobe scatters more than once is about as wide as diffuse light.
    float once = mix(albedos.y, albedos.x, head_on), untraced = 1.0 - traced_share(material.roughness);
    float chance = untraced * once / (untraced * gloss_albedo(vec3(head_on), albedos).x + luminance(diffuse_colour(material, albedos)) + 1e-6);
    if (!takes_place(chance, u.x)) return AmbientRay(cosine_direction(face, u), 1.0, false);
    float alpha = material.roughness * material.roughness;
    vec3 direction = lobe_direction(material.normal, alpha, to_eye, u);
    // Fresnel's term, times the masking that sampling the visible normals leaves over.
    vec2 cosines = vec2(eye_cosine, max(dot(material.normal, direction), 0.0)), roots = sqrt(mix(cosines * cosines, vec2(1.0), alpha * alpha));
    float rise = clamp(1.0 - sqrt(0.5 + 0.5 * dot(direction, to_eye)), 0.0, 1.0), fresnel = mix(head_on, 1.0, rise * rise * rise * rise * rise);
    return AmbientRay(direction, fresnel * cosines.y * (cosines.x + roots.x) / (dot(cosines.yx, roots) * once), true);
}

// What a surface reflects of a lamp, over what it would if that were ambient light.
float lamp_as_ambient(Material material, vec3 face, vec3 to_eye, vec3 to_lamp) {
    float as_ambient = luminance(surrounded(material, to_eye, vec3(1.0), vec3(1.0))) * dot(face, to_lamp) / PI;
    return mix(luminance(reflected_share(material, to_eye, to_lamp)) / max(as_ambient, 1e-6), 1.0, traced_share(material.roughness));
}

// Picks one of the lamps that glint on a surface from beyond their ranges. Its `total_lux` is the mean radiance that
// they add to the lobe. They lie ahead, near the plane of the view, so each stretch of that has its own column of lamps.
LampPick pick_distant_glint(Material material, vec3 position, vec3 to_eye, float choice) {
    const uint STRETCHES = 7;
    const float STRETCH = 24.0; // metres
    material.albedo *= material.metallic;
    vec3 ahead = normalize(vec3(-to_eye.x, 0.0, -to_eye.z) + 1e-6), albedo = surrounded(material, to_eye, vec3(0.0), vec3(1.0));
    LampPick pick = LampPick(position, 0.0, vec3(0.0), vec3(0.0));
    for (uint step = 0u; step < STRETCHES * LAMP_GRIDS; step++) {
        LightGrid grid = frame.lights[step % LAMP_GRIDS];
        float middle = (float(step / LAMP_GRIDS) + 0.5) * STRETCH;
        for (uvec2 run = lamps_near(grid, position + ahead * middle); run.x < run.y; run.x++) {
            uint lamp = Uints(grid.entries).at[run.x];
            vec3 centre = Lamps(grid.lamps).at[lamp].light.position;
            if (abs(dot(centre - position, ahead) - middle) >= 0.5 * STRETCH) continue;
            Incoming light = lamp_at(grid, lamp, position);
            vec3 radiance = light.lux * (1.0 - range_window(grid, lamp, position)) * reflected_share(material, to_eye, light.direction) / albedo;
            offer_lamp(pick, grid, lamp, radiance, choice);
        }
    }
    return pick;
}

// The cd/m² that the rays round a pixel have found, over the texels of its own surface and roughness. W is 0 if there are none.
vec4 blurred_reflection(ivec2 pixel, PixelGeometry centre, float roughness) {
    Plane plane = plane_of(pixel, centre);
    vec4 sum = vec4(0.0);
    for (int member = 0; member < 16; member++) {
        ivec2 texel = block_member(ray_texel_at(pixel), member);
        uint reflected = RayTexels(frame.rays.texels).at[ray_texel_index(texel)].reflected;
        PixelGeometry geometry = ray_geometry(texel);
        if (reflected == NONE || geometry.window != NONE) continue;
        float apart = (stored_material(ray_pixel(texel)).roughness - roughness) / 0.05;
        sum += plane_weight(plane, ray_pixel(texel), geometry) / (1.0 + apart * apart) * vec4(unpack_colour(reflected), 1.0);
    }
    return vec4(sum.rgb / (max(sum.w, 1e-9) * frame.exposure), sum.w);
}

#endif
