// The one include for a host's own shaders, whose rays meet windows. docs/embedding.md says when each
// part may be called. It takes descriptor sets 0 and 1, and needs `glsl` on the include path.
//
// A shader that defines RAY_QUERY, RAY_PIPELINE or COMPUTE_RAYS, as suits the device's back end, can
// also trace rays inside the rooms.

#ifndef INTERIORS_INTERIORS
#define INTERIORS_INTERIORS

#include "common/bindings.glsl"
#include "interiors/animation.glsl"
#include "interiors/debug_colours.glsl"
#include "interiors/exit_rays.glsl"
#include "interiors/inside.glsl"
#include "interiors/mirror_rays.glsl"
#include "interiors/motion.glsl"
#include "interiors/parallax.glsl"
#include "interiors/passing_light.glsl"
#include "interiors/people.glsl"
#include "interiors/screens.glsl"
#include "interiors/window_glow.glsl"
#include "interiors/window_light.glsl"
#include "interiors/window_shading.glsl"
#if defined(RAY_QUERY) || defined(RAY_PIPELINE) || defined(COMPUTE_RAYS)
#include "interiors/floor_rays.glsl"
#include "interiors/inside_rays.glsl"
#include "interiors/room_rays.glsl"
#endif

#endif
