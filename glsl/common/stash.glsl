// A few words for each thread, for what is written once and read much later. In shared memory they hold no registers.

#ifndef COMMON_STASH
#define COMMON_STASH

#include "common/layout/launch.glsl"

// With the ray queries' own stack, this is all the shared memory that 8 waves a SIMD leave on RDNA2.
const uint STASH_WORDS = 16;

#ifdef RAY_PIPELINE
uint stashed_words[STASH_WORDS];
#define stashed(word) stashed_words[word]
#else
shared uint stashed_words[STASH_WORDS * GROUP_THREADS];
#define stashed(word) stashed_words[(word) * GROUP_THREADS + gl_LocalInvocationIndex]
#endif

#endif
