// GPU culling, and the list of triangles that it leaves to be drawn.

#ifndef RENDER_LAYOUT_CULLING
#define RENDER_LAYOUT_CULLING

#include "common/layout/mesh.glsl"

// Two-phase occlusion culling: what was visible a frame ago is drawn early, and the rest is tested against
// its Hi-Z.
const uint PHASE_EARLY = 0;
const uint PHASE_LATE = 1;
const uint PHASES = 2;

const uint CLUSTER_TRIANGLES = 32;
// Culling waits on memory for each triangle in turn, so this many threads share a cluster.
const uint CLUSTER_THREADS = 4;
const uint PREFIX_RADIX = 16;
// The tiles of the Hi-Z pyramid are 8, 32 and 128 pixels wide.
const uint HI_Z_LEVELS = 3;

// Counts, under a tree of their sums.
struct PrefixSums {
    Address counts;
    Address sums;
    uint levels;
    uint level_starts[8];
};

struct GpuCluster {
    uint instance;
    uint first_triangle;
    uint survivors; // a bit for each triangle
};

struct CullTables {
    Address was_seen; // for each instance, as is the next
    Address chosen_meshes;
    Address clusters;
    uint most_clusters;
    PrefixSums cluster_sums;  // by instance
    PrefixSums triangle_sums; // by coverage, then cluster
    Address launch;           // the threads of every cluster
    Address hi_z[3];          // the farthest depth in each tile
    Address drawn;
    uint most_drawn;
    Address draws;            // by phase, then coverage
};

// A triangle that is rasterized.
struct GpuDrawn {
    vec3 corners[3]; // from the eye
    uint instance;
    uint mesh;
    uint triangle;
};

// `VkDrawIndirectCommand`.
struct GpuDraw {
    uint vertex_count;
    uint instance_count;
    uint first_vertex;
    uint first_instance;
};

#endif
