// A libFuzzer target for the reader of the puzzle that FUZZED_PUZZLE names. Any text must give
// instances or an InputError, and what it gives must be canonical: read again, it is unchanged.
// Nor may it depend on how many instances are asked for at a time.
#include <cstdlib>

#include "core/base/answer_text.hpp"
#include "core/base/input_error.hpp"
#include "core/base/instance_reader.hpp"
#include "runner/settings/values.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace puzzlebench;
  static const Puzzle& puzzle = find_puzzle(FUZZED_PUZZLE);
  InstanceList instances;
  try {
    instances = read_all({reinterpret_cast<const char*>(data), size}, puzzle.make_parser());
  } catch (const InputError&) {
    return 0;
  }
  InstanceReader one_by_one(InputFile::of_text({reinterpret_cast<const char*>(data), size}, "text"),
                            puzzle.make_parser());
  InstanceList one;
  for (size_t i = 0; i < instances.size(); ++i) {
    if (!one_by_one.read(one, {1, 1}) || one.text() != instances[i] ||
        one.stated_solution(0) != instances.stated_solution(i)) {
      std::abort();
    }
    std::string canonical;
    append_record(canonical, instances[i], false);
    if (read_all(canonical, puzzle.make_parser()).text() != instances[i]) std::abort();
    // The checker has to take any bytes for a witness.
    std::string witness(reinterpret_cast<const char*>(data), size);
    witness.resize(puzzle.witness_size(instances[i]), '.');
    puzzle.find_fault(instances[i], witness);
  }
  return 0;
}
