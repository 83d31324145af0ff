#pragma once

// Goes before a loop over planes whose iterations are independent. GCC does not vectorise a loop
// that would need an overlap check for each of eight neighbours.
#ifdef __clang__
#define PB_INDEPENDENT_ITERATIONS
#else
#define PB_INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#endif
