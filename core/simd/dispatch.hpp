// Picks among the Highway targets of a function at run time.
//
// This stands in for HWY_DYNAMIC_DISPATCH, which needs libhwy.so: Highway 1.0.3 calibrates a timer
// when that library is loaded, which adds 3 ms to the start of every process. Its headers suffice.
#pragma once

#include <string_view>
#include <type_traits>
#include <vector>

namespace puzzlebench {

// `baseline` is what the compiler assumes of every CPU: NEON on Arm, and one lane on x86-64.
enum class SimdTarget { baseline, sse4, avx2, avx512 };

std::string_view simd_name(SimdTarget target);

// The targets that this CPU runs, slowest first.
std::vector<SimdTarget> supported_simd_targets();

// The supported target that the environment variable PUZZLEBENCH_SIMD names, or else the fastest.
SimdTarget chosen_simd_target();

// Null stands for a target that was not compiled, as happens to those below the compiler's own.
template <class Function>
Function* simd_variant(SimdTarget target, Function* baseline, std::type_identity_t<Function*> sse4,
                       std::type_identity_t<Function*> avx2,
                       std::type_identity_t<Function*> avx512) {
  Function* const variants[] = {baseline, sse4, avx2, avx512};
  Function* const variant = variants[static_cast<int>(target)];
  return variant != nullptr ? variant : baseline;
}

}  // namespace puzzlebench

// A pointer to `function` as compiled for `target`. Use it under HWY_ONCE, in the namespace that
// holds HWY_NAMESPACE, and keep the pointer: choosing is not free.
#define PB_SIMD_VARIANT(target, function)                                                        \
  ::puzzlebench::simd_variant(target, &HWY_STATIC_DISPATCH(function), HWY_CHOOSE_SSE4(function), \
                              HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function))
