#include "runner/engine/chunk_source.hpp"

#include <fmt/format.h>

#include "core/base/files.hpp"
#include "runner/plan/corpus_files.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

void generate(const CorpusSettings& settings, Chunk& chunk) {
  for (uint64_t i = 0; i < chunk.size; ++i) {
    check_halt();
    const Generated made =
        settings.name.place.blame([&] { return settings.recipe->generate(chunk.first + i); });
    chunk.instances.add(made.instance);
    chunk.instances.set_expectation(i, {.proved = made.solutions});
  }
}

// The scan has checked each stated solution, so it proves that there is one.
void credit_stated_solutions(InstanceList& instances) {
  for (size_t i = 0; i < instances.size(); ++i) {
    if (instances.stated_solution(i).empty()) continue;
    instances.set_expectation(i, {instances.expectation(i).stated, Bounds::at_least(1)});
  }
}

void shuffle(const CorpusSettings& settings, Chunk& chunk) {
  const InstanceList& originals = chunk.instances;
  InstanceList isomorphs;
  std::string isomorph;
  for (size_t i = 0; i < originals.size(); ++i) {
    // The complement keeps these streams apart from a generator's with the same seed.
    Random random(~*settings.shuffle_seed, chunk.first + i);
    settings.question.puzzle->shuffle(originals[i], random, isomorph);
    isomorphs.add(isomorph, originals.line(i));
    if (originals.annotated()) isomorphs.set_expectation(i, originals.expectation(i));
  }
  chunk.instances = std::move(isomorphs);
}

}  // namespace

std::string Chunk::place(size_t index) const {
  return file.empty() ? "" : fmt::format("{}:{}", file_of(index), instances.line(index));
}

Chunk Chunk::part(size_t begin, size_t end) const {
  Chunk part{corpus, first + begin, end - begin, file_of(begin)};
  for (size_t i = begin; i < std::min(end, instances.size()); ++i)
    part.instances.add_from(instances, i);
  for (auto later = later_files.upper_bound(begin); later != later_files.lower_bound(end);
       ++later) {
    part.later_files.emplace(later->first - begin, later->second);
  }
  return part;
}

void Chunk::append(const Chunk& next) {
  assert(next.corpus == corpus && next.first == first + size);
  if (next.file != file_of(size)) later_files.emplace(size, next.file);
  for (size_t i = 0; i < next.instances.size(); ++i) instances.add_from(next.instances, i);
  size += next.size;
}

const std::string& Chunk::file_of(size_t index) const {
  const auto after = later_files.upper_bound(index);
  return after == later_files.begin() ? file : std::prev(after)->second;
}

void add_doubts(const Chunk& chunk, const Claims& claims, ChunkResult& result, size_t most) {
  if (std::ranges::count(result.outcomes, Outcome::unconfirmed, &Streak::outcome) == 0) return;
  for (size_t i = 0; i < chunk.size && result.findings.size() < most; ++i) {
    if (claims[i].outcome != Outcome::unconfirmed) continue;
    result.findings.push_back(chunk.finding(i, unconfirmed_reason));
  }
}

bool ChunkSource::next(Chunk& chunk) {
  for (; corpus_ < plan_.size(); ++corpus_, position_ = file_ = 0, stamps_.clear()) {
    while (cut(plan_[corpus_], chunk)) {
      check_halt();
      chunk.later_files.clear();
      chunk.corpus = corpus_;
      chunk.first = position_;
      position_ += chunk.size;
      if (shard_.takes(chunks_cut_++)) return true;
    }
  }
  return false;
}

bool ChunkSource::cut(const Corpus& corpus, Chunk& chunk) {
  const CorpusSettings& settings = corpus.settings;
  const CorpusScan& scan = corpus.scan;
  if (corpus.copies) {
    chunk.file = corpus.copies->read(position_, scan.chunk_instances, chunk.instances);
    chunk.size = chunk.instances.size();
    return chunk.size > 0;
  }
  if (settings.recipe) {
    chunk.file.clear();
    chunk.instances.clear();
    chunk.size = std::min(scan.chunk_instances, scan.instances - position_);
    return chunk.size > 0;
  }
  if (position_ == scan.instances) return false;
  if (stamps_.empty()) stamps_ = scan.file_stamps;
  while (!read_unchanged(corpus, chunk)) {
    // A new comment is no change, but the file has to be read again.
    const CorpusScan now = scan_corpus(settings);
    if (now.hash != scan.hash || now.file_instances != scan.file_instances) {
      settings.name.place.refuse("a file of this corpus changed during the run");
    }
    stamps_ = now.file_stamps;
    reader_.reset();
  }
  chunk.file = reader_->name();
  chunk.size = chunk.instances.size();
  if ((position_in_file_ += chunk.size) == scan.file_instances[file_]) {
    ++file_;
    position_in_file_ = 0;
    reader_.reset();
  }
  return true;
}

// A write moves a file's stamp before it shows in its content, so the stamp is read last.
bool ChunkSource::read_unchanged(const Corpus& corpus, Chunk& chunk) {
  const std::string& path = corpus.settings.files[file_].text;
  const auto read = [&] {
    if (reader_->read(chunk.instances, corpus.scan.chunk_instances)) return;
    throw InputError(path + ": it ends early");
  };
  try {
    if (!reader_) {
      reader_.emplace(open_corpus_file(corpus.settings, path));
      for (uint64_t skipped = 0; skipped < position_in_file_; skipped += chunk.instances.size())
        read();
    }
    read();
  } catch (const InputError&) {
    if (stamp_of(path) == stamps_[file_]) throw;
  }
  return stamp_of(path) == stamps_[file_];
}

void keep_share(const Plan& plan, Shard shard, RunRecord& run) {
  run.shard = shard;
  for (CorpusRecord& corpus : run.corpora) corpus.planned = 0;
  ChunkSource source(plan, shard);
  for (Chunk chunk; source.next(chunk);) {
    CorpusRecord& corpus = run.corpora[chunk.corpus];
    if (corpus.planned == 0) corpus.has_rounds &= chunk.first == 0;
    corpus.planned += chunk.size;
  }
  for (CorpusRecord& corpus : run.corpora) corpus.has_rounds &= corpus.planned > 0;
}

void complete_chunk(const Corpus& corpus, Chunk& chunk) {
  if (corpus.copies) return;
  if (chunk.instances.annotated()) credit_stated_solutions(chunk.instances);
  if (corpus.settings.recipe) generate(corpus.settings, chunk);
  if (corpus.settings.shuffle_seed) shuffle(corpus.settings, chunk);
}

}  // namespace puzzlebench
