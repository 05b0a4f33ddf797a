// Light maps for the walls that stand round the slanted and the side windows of the room that the eye is in.

#ifndef INTERIORS_LAYOUT_WALL_LIGHT
#define INTERIORS_LAYOUT_WALL_LIGHT

// So many of a room's windows can have a map.
const uint WALL_MAPS = 12;
// Along each side of one.
const uint WALL_MAP_NODES = 6;
// So many threads share the rays of a node.
const uint WALL_NODE_THREADS = 256;

#endif
