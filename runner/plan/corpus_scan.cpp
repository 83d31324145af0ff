#include "runner/plan/corpus_scan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/answer_text.hpp"
#include "core/base/files.hpp"
#include "core/base/hash.hpp"
#include "runner/plan/corpus_files.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

// A small corpus is cut into this many chunks, so that several jobs have work.
constexpr uint64_t least_chunks = 16;

// Where each instance takes a process, small chunks cost nothing, and keep all jobs busy to the
// end.
constexpr uint64_t slow_chunk_instances = 32;

// The counts after the blocks make the hash of a plain Sudoku file that which stored runs hold.
class InstanceHasher {
 public:
  void add(const InstanceList& instances) {
    const bool is_plain = !instances.annotated() && !has_rows(instances[0]);
    for (size_t begin = 0, end = 0; begin < instances.size(); begin = end) {
      if (count_ > 0 && count_ % block == 0) end_block();
      end = is_plain ? std::min(instances.size(), begin + block - count_ % block) : begin + 1;
      const std::string_view last = instances[end - 1];
      hasher_.add({instances[begin].begin(), last.end()});
      if (has_rows(last)) hasher_.add("\n");
      if (const Bounds stated = instances.expectation(begin).stated; stated != Bounds{}) {
        notes_ += fmt::format("{}:{}-{}", count_ % block, stated.least, stated.most);
      }
      count_ += end - begin;
    }
  }

  std::string digest() && {
    end_block();
    return hasher_.digest();
  }

 private:
  static constexpr uint64_t block = 4096;

  void end_block() { hasher_.add(std::to_string(count_)).add(std::exchange(notes_, {})); }

  Hasher hasher_;
  std::string notes_;
  uint64_t count_ = 0;
};

void check_stated_solutions(const Puzzle& puzzle, const InstanceList& instances,
                            const std::string& file) {
  for (size_t i = 0; i < instances.size(); ++i) {
    const std::string_view solution = instances.stated_solution(i);
    if (solution.empty()) continue;
    if (const auto fault = puzzle.find_fault(instances[i], solution)) {
      throw InputError(file, instances.line(i),
                       "the corpus is at fault: the solution that it gives is wrong: " + *fault);
    }
  }
}

CorpusScan scan_files(const CorpusSettings& corpus) {
  const Puzzle& puzzle = *corpus.question.puzzle;
  CorpusScan found{.chunk_instances = max_chunk_instances, .source = corpus.files_as_named};
  InstanceHasher hasher;
  InstanceList instances;
  for (const PlacedText& path : corpus.files) {
    found.file_stamps.push_back(stamp_of(path.text));
    uint64_t& count = found.file_instances.emplace_back();
    for (FileSequence file = open_corpus_file(corpus, path.text);
         file.read(instances, max_chunk_instances);) {
      check_halt();
      count += instances.size();
      found.bytes += instances.text().size();
      hasher.add(instances);
      if (instances.annotated()) check_stated_solutions(puzzle, instances, file.name());
    }
    found.instances += count;
  }
  found.hash = std::move(hasher).digest();
  return found;
}

CorpusScan scan_recipe(const CorpusSettings& corpus) {
  const Recipe& recipe = *corpus.recipe;
  std::string source = fmt::format("--family {} --count {} --seed {}", recipe.family->name,
                                   corpus.generated_count, recipe.seed);
  for (const auto& [name, value] : recipe.settings.values()) {
    source += fmt::format(" --{}={}", name, value);
  }
  const std::string first = corpus.name.place.blame([&] { return recipe.generate(0).instance; });
  return {.instances = corpus.generated_count,
          .bytes = std::min(corpus.generated_count, UINT64_MAX / first.size()) * first.size(),
          .chunk_instances = std::clamp(max_chunk_bytes / first.size(), 1UL, max_chunk_instances),
          .source = source,
          .hash = Hasher().add(source).add(first).digest()};
}

}  // namespace

CorpusScan scan_corpus(const CorpusSettings& corpus, bool slow) {
  CorpusScan found = corpus.recipe ? scan_recipe(corpus) : scan_files(corpus);
  if (corpus.shuffle_seed) {
    found.hash = Hasher().add(fmt::format("{} {}", found.hash, *corpus.shuffle_seed)).digest();
  }
  uint64_t share = (found.instances + least_chunks - 1) / least_chunks;
  if (corpus.is_sequence) share = max_chunk_instances;
  if (slow) share = std::min(share, slow_chunk_instances);
  found.chunk_instances = std::min(found.chunk_instances, corpus.chunk_instances.value_or(share));
  return found;
}

}  // namespace puzzlebench
