// How threads are grouped in a dispatch.

#ifndef COMMON_LAYOUT_LAUNCH
#define COMMON_LAYOUT_LAUNCH

const uint GROUP_THREADS = 64;
// A dispatch has rows of this many groups, since Vulkan limits the groups along one axis.
const uint ROW_GROUPS = 1024;

#endif
