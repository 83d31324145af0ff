#include "runner/plan/survey.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include <algorithm>

#include "core/base/hash.hpp"
#include "runner/plan/file_sequence.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

// A small corpus is cut into this many chunks, so that several jobs have work.
constexpr uint64_t least_chunks = 16;

// An interrupt loses the chunks in flight, and the progress bar moves by whole ones.
constexpr uint64_t slow_chunk_instances = 32;

void check_notes(const Puzzle& puzzle, const InstanceList& instances, const std::string& file,
                 Hasher& hasher) {
  for (size_t i = 0; i < instances.size(); ++i) {
    const Bounds stated = instances.expectation(i).stated;
    if (stated != Bounds{}) hasher.add(fmt::format("{}:{}-{}", i, stated.least, stated.most));
    const std::string_view solution = instances.stated_solution(i);
    if (solution.empty()) continue;
    if (const auto fault = puzzle.find_fault(instances[i], solution)) {
      throw InputError(file, instances.line(i),
                       "the corpus is at fault: the solution that it gives is wrong: " + *fault);
    }
  }
}

Survey survey_files(const CorpusSettings& corpus) {
  const std::vector<std::string> paths = paths_of(corpus);
  Survey found{.chunk_instances = max_chunk_instances,
               .source = fmt::format("{}", fmt::join(paths, ", ")),
               .file_stamps = stamp_files(corpus)};
  Hasher hasher;
  FileSequence files(*corpus.question.puzzle, paths);
  InstanceList instances;
  while (files.read(instances, max_chunk_instances)) {
    check_halt();
    found.instances += instances.size();
    // Findings cite lines, so a corpus whose lines have moved is another corpus.
    hasher.add(instances.text()).add(std::to_string(instances.line(instances.size() - 1)));
    if (instances.annotated())
      check_notes(*corpus.question.puzzle, instances, files.name(), hasher);
  }
  found.hash = hasher.digest();
  return found;
}

Survey survey_recipe(const CorpusSettings& corpus) {
  const Recipe& recipe = *corpus.recipe;
  std::string source = fmt::format("--family {} --count {} --seed {}", recipe.family->name,
                                   corpus.generated_count, recipe.seed);
  for (const auto& [name, value] : recipe.settings.values()) {
    source += fmt::format(" --{}={}", name, value);
  }
  const std::string first = corpus.name.place.blame([&] { return recipe.generate(0).instance; });
  return {.instances = corpus.generated_count,
          .chunk_instances = std::clamp(max_chunk_bytes / first.size(), 1UL, max_chunk_instances),
          .source = source,
          .hash = Hasher().add(source).add(first).digest()};
}

}  // namespace

Survey survey(const CorpusSettings& corpus, bool slow) {
  Survey found = corpus.recipe ? survey_recipe(corpus) : survey_files(corpus);
  uint64_t share = (found.instances + least_chunks - 1) / least_chunks;
  if (slow) share = std::min(share, slow_chunk_instances);
  found.chunk_instances = std::min(found.chunk_instances, corpus.chunk_instances.value_or(share));
  return found;
}

std::string stamp_files(const CorpusSettings& corpus) {
  std::string stamps;
  for (const PlacedText& file : corpus.files) {
    file.place.blame([&] {
      struct stat status {};
      if (file.text != "-" && stat(file.text.c_str(), &status) != 0) throw_system_error(file.text);
      if (!S_ISREG(status.st_mode)) {
        throw InputError(file.text + ": not a regular file, and a run reads its corpus twice");
      }
      stamps +=
          fmt::format("{} {} {};", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    });
  }
  return stamps;
}

std::vector<std::string> paths_of(const CorpusSettings& corpus) {
  std::vector<std::string> paths;
  paths.reserve(corpus.files.size());
  for (const PlacedText& file : corpus.files) paths.push_back(file.text);
  return paths;
}

}  // namespace puzzlebench
