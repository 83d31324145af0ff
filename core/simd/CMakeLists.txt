pb_library(pb_simd SOURCES dispatch.cpp LINKS hwy::hwy)

# The Highway targets that dispatch.hpp never picks. Scalable vectors cannot be kept in arrays.
target_compile_definitions(pb_simd PUBLIC
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")

# Turns off Highway's own dispatch on Arm, where NEON is the baseline. With it on, g++ cannot
# compile the implicit constructor of a struct that holds vectors.
target_compile_definitions(pb_simd PUBLIC TOOLCHAIN_MISS_SYS_AUXV_H)
