#include "runner/plan/copies.hpp"

#include <fmt/format.h>

#include <numeric>
#include <unordered_set>

#include "core/base/hash.hpp"
#include "results/units.hpp"
#include "runner/plan/corpus_files.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

// An instance has no further isomorphs once so many draws in a row have been repeats. The last of
// a map's eight is then missed once in half a million times.
constexpr int max_repeated_draws = 100;

std::vector<Copies::Part> read_originals(const CorpusSettings& corpus) {
  std::vector<Copies::Part> parts;
  if (corpus.recipe) {
    InstanceList& originals = parts.emplace_back().instances;
    for (uint64_t i = 0; i < corpus.generated_count; ++i) {
      const Generated made = corpus.name.place.blame([&] { return corpus.recipe->generate(i); });
      originals.add(made.instance);
      originals.set_expectation(i, {.proved = made.solutions});
    }
  }
  InstanceList some;
  for (const PlacedText& path : corpus.files) {
    InstanceList& originals = parts.emplace_back(Copies::Part{path.text}).instances;
    for (FileSequence file = open_corpus_file(corpus, path.text);
         file.read(some, max_chunk_instances);) {
      for (size_t i = 0; i < some.size(); ++i) originals.add_from(some, i);
    }
  }
  return parts;
}

class Copier {
 public:
  explicit Copier(const CorpusSettings& corpus)
      : corpus_(corpus), random_(~corpus.shuffle_seed.value_or(1)) {}

  InstanceList copies_of(const InstanceList& originals) {
    InstanceList copies;
    std::vector<size_t> fertile(originals.size());
    std::iota(fertile.begin(), fertile.end(), 0);
    for (uint64_t round = 0; round < *corpus_.copies && !fertile.empty(); ++round) {
      check_halt();
      std::erase_if(fertile, [&](size_t i) { return !add_copy(originals, i, copies); });
    }
    return copies;
  }

 private:
  bool add_copy(const InstanceList& originals, size_t index, InstanceList& copies) {
    for (int draw = 0; draw < max_repeated_draws; ++draw) {
      corpus_.question.puzzle->shuffle(originals[index], random_, isomorph_);
      if (!hashes_.insert(std::hash<std::string>()(isomorph_)).second) continue;
      copies.add(isomorph_, originals.line(index));
      if (!originals.annotated()) return true;
      Expectation expectation = originals.expectation(index);
      // The scan has checked a stated solution, so it proves that there is one.
      if (!originals.stated_solution(index).empty()) expectation.proved = Bounds::at_least(1);
      copies.set_expectation(copies.size() - 1, expectation);
      return true;
    }
    return false;
  }

  const CorpusSettings& corpus_;
  Random random_;
  std::unordered_set<size_t> hashes_;  // A collision only costs another draw.
  std::string isomorph_;
};

}  // namespace

std::string Copies::read(uint64_t position, uint64_t max_instances, InstanceList& out) const {
  out.clear();
  for (const auto& [file, instances] : parts) {
    while (position < instances.size() && out.size() < max_instances &&
           out.text().size() < max_chunk_bytes) {
      out.add_from(instances, position++);
    }
    if (!out.empty()) return file;
    position -= instances.size();
  }
  return "";
}

std::shared_ptr<const Copies> make_copies(const CorpusSettings& corpus, bool slow,
                                          CorpusScan& scan) {
  const uint64_t each = *corpus.copies;
  if (scan.instances > max_copied_instances / each || scan.bytes > max_copied_bytes / each) {
    corpus.name.place.refuse(fmt::format(
        "{} copies of {} are too many: a corpus of copies holds at most {} and {}",
        format_count(each), format_count(scan.instances, "instance"),
        format_count(max_copied_instances, "instance"), format_bytes(max_copied_bytes)));
  }
  auto copies = std::make_shared<Copies>(Copies{read_originals(corpus)});
  Copier copier(corpus);
  Hasher hasher;
  hasher.add(scan.hash);
  scan.instances = scan.bytes = 0;
  for (auto& [file, instances] : copies->parts) {
    instances = copier.copies_of(instances);
    hasher.add(instances.text());
    scan.instances += instances.size();
    scan.bytes += instances.text().size();
  }
  scan.hash = hasher.digest();
  // As many chunks as the originals had.
  if (!slow && !corpus.chunk_instances) {
    scan.chunk_instances = std::min(scan.chunk_instances * each, max_chunk_instances);
  }
  return copies;
}

}  // namespace puzzlebench
