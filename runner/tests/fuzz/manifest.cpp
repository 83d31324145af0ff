// A libFuzzer target: any text must give a manifest or an InputError.
#include "runner/plan/manifest.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  try {
    puzzlebench::parse_manifest({reinterpret_cast<const char*>(data), size}, "fuzzed.yaml");
  } catch (const puzzlebench::InputError&) {
    // The right way to refuse it.
  }
  return 0;
}
