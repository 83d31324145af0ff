// A small corpus multiplied by random isomorphs, so that no solver gains from how its few instances
// happen to be oriented. The idea is that of tdoku's benchmark.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/base/instance_list.hpp"
#include "runner/plan/corpus_scan.hpp"

namespace puzzlebench {

// Copies are held in memory, since only making them shows how many are distinct.
inline constexpr uint64_t max_copied_instances = 2'000'000;
inline constexpr uint64_t max_copied_bytes = uint64_t{256} << 20;

struct Copies {
  // Of one file: a copy of each of its instances, then another of each, and so on. A copy has the
  // line of its original.
  struct Part {
    std::string file;  // Empty if the originals are generated.
    InstanceList instances;
  };
  std::vector<Part> parts;

  // Replaces `out` with a chunk from `position` on, which is empty at the end. Returns its file.
  std::string read(uint64_t position, uint64_t max_instances, InstanceList& out) const;
};

// `scan` is that of the originals, and becomes that of the copies; `slow` is as for scan_corpus().
// Throws InputError.
std::shared_ptr<const Copies> make_copies(const CorpusSettings& corpus, bool slow,
                                          CorpusScan& scan);

}  // namespace puzzlebench
