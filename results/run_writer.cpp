#include "results/run_writer.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "results/stored_run.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

const fs::path& created(const fs::path& directory) {
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) throw InputError(fmt::format("{}: {}", directory.string(), error.message()));
  return directory;
}

// A directory may be shared with the other shards of the same run, and with nothing else.
const fs::path& shareable(const fs::path& directory, const RunRecord& run) {
  const std::vector<fs::path> records = find_shards(directory);
  if (records.empty() || fs::exists(directory / record_file(run.shard))) return directory;
  const RunRecord other = StoredShard::load(records.front()).record;
  if (other.shard.count != run.shard.count || find_plan_change(other, run)) {
    throw InputError(directory.string() + ": holds another run already; choose another --out");
  }
  return directory;
}

}  // namespace

fs::path make_fresh_directory(const fs::path& parent) {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  const std::string name = fmt::format("{:%Y%m%d-%H%M%S}", *localtime_r(&now, &local));
  fs::path directory = created(parent) / name;
  for (int attempt = 2; !fs::create_directory(directory); ++attempt) {
    directory = parent / fmt::format("{}-{}", name, attempt);
  }
  return directory;
}

RunWriter::RunWriter(const fs::path& directory, const RunRecord& run, bool resume)
    : directory_(shareable(created(directory), run)),
      journal_(directory / journal_file(run.shard)),
      summary_({run}) {
  const fs::path record = directory / record_file(run.shard);
  if (!fs::exists(record) && journal_.empty()) {
    const fs::path page = directory / report_file(run.shard);
    if (fs::exists(page)) {
      throw InputError(page.string() + ": a run would overwrite this file; choose another --out");
    }
    write_file_atomically(record, to_text(run));
  } else if (resume) {
    take_up(run);
  } else {
    throw InputError(directory.string() +
                     ": holds a run already; add --resume, or choose another --out");
  }
}

void RunWriter::take_up(const RunRecord& run) {
  StoredShard stored = StoredShard::load(directory_ / record_file(run.shard));
  const auto refuse = [&](const std::string& cause) {
    throw InputError(fmt::format("{}: cannot resume: {}", directory_.string(), cause));
  };
  if (const auto change = find_plan_change(stored.record, run)) refuse(*change);
  const std::set<std::string> cpus_now = summary_.cpus();
  const auto summarise = [&] {
    summary_ = Summary({stored.record});
    stored.for_each_chunk([&](const ChunkRecord& chunk) { summary_.add(chunk); });
  };
  summarise();
  std::vector<FileHashes> data_now;
  for (const CorpusRecord& corpus : run.corpora) {
    for (const StrategyRecord& strategy : corpus.strategies)
      data_now.push_back(strategy.data_files);
  }
  if (const auto change = find_data_change(run, data_files_in(summary_), data_now, true))
    refuse(*change);
  if (!summary_.complete() && summary_.cpus() != cpus_now) {
    refuse("its times are from another kind of CPU, " + *summary_.cpus().begin());
  }
  if (!summary_.complete() && stored.record.take_heavier_load(run)) {
    write_file_atomically(directory_ / record_file(run.shard), to_text(stored.record));
    summarise();
  }
}

void RunWriter::add(ChunkRecord chunk) {
  chunk.run = summary_.run().id;
  journal_.append(chunk);
  chunk.locate_reproducers(directory_);
  summary_.add(chunk);
}

}  // namespace puzzlebench
