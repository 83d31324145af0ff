#include "results/stored_run.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "results/journal.hpp"
#include "results/report/views.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_record_bytes = size_t{256} << 20;

std::optional<std::string> find_file_change(const std::string& strategy, const FileHashes& before,
                                            const FileHashes& now, bool must_stay) {
  for (const auto& [name, hash] : before) {
    if (now.contains(name) ? now.at(name) != hash : must_stay)
      return describe_change(strategy, name);
  }
  return std::nullopt;
}

std::optional<std::string> find_corpus_change(const CorpusRecord& before, const CorpusRecord& now) {
  if (before.name == now.name && before.hash != now.hash) {
    return fmt::format("corpus {} has changed", quote(now.name));
  }
  if (before.settings_hash != now.settings_hash ||
      before.strategies.size() != now.strategies.size()) {
    return fmt::format("the manifest or the options for corpus {} have changed",
                       quote(before.name));
  }
  for (size_t i = 0; i < now.strategies.size(); ++i) {
    const StrategyRecord& old = before.strategies[i];
    if (old.code_files.empty() && old.hash != now.strategies[i].hash) {
      return fmt::format("strategy {} has changed", quote(old.name));
    }
    if (auto change =
            find_file_change(old.name, old.code_files, now.strategies[i].code_files, true)) {
      return change;
    }
  }
  return std::nullopt;
}

std::string path_of(const StoredShard& shard) {
  return shard.directory / record_file(shard.record.shard);
}

// The shards are sorted by number.
void check_whole(const std::vector<StoredShard>& shards) {
  const StoredShard& first = shards.front();
  const uint64_t count = first.record.shard.count;
  for (const StoredShard& shard : shards) {
    auto change = find_plan_change(first.record, shard.record);
    if (shard.record.shard.count != count) change = "the number of shards differs";
    if (!change) continue;
    throw InputError(
        fmt::format("{}: not the same run as {}: {}", path_of(shard), path_of(first), *change));
  }
  for (size_t i = 0; i < std::max(count, shards.size()); ++i) {
    if (i >= shards.size() || shards[i].record.shard.number > i + 1) {
      throw InputError(fmt::format("{}: shard {} of {} is missing", path_of(first), i + 1, count));
    }
    if (shards[i].record.shard.number <= i) {
      throw InputError(
          fmt::format("{}: the same shard as {}; name one run, or each shard of it once",
                      path_of(shards[i]), path_of(shards[i - 1])));
    }
  }
}

}  // namespace

std::string file_name(Shard shard, std::string_view stem, std::string_view extension) {
  if (shard.count == 1) return fmt::format("{}.{}", stem, extension);
  return fmt::format("{}-{}-of-{}.{}", stem, shard.number, shard.count, extension);
}

StoredShard StoredShard::load(const fs::path& record_path) {
  const std::string text = read_file(record_path, max_record_bytes);
  try {
    StoredShard shard{record_path.parent_path(), parse_run_record(text)};
    if (record_file(shard.record.shard) != record_path.filename() ||
        shard.record.shard.number == 0) {
      throw InputError("its shard number does not match its name");
    }
    return shard;
  } catch (const InputError& error) {
    throw InputError(record_path.string(), 1, error.what());
  }
}

void StoredShard::for_each_chunk(const std::function<void(ChunkRecord&)>& visit) const {
  read_journal(directory / journal_file(record.shard), [&](ChunkRecord chunk) {
    chunk.locate_reproducers(directory);
    visit(chunk);
  });
}

std::vector<fs::path> find_shards(const fs::path& directory) {
  std::vector<fs::path> records;
  std::error_code absent;
  for (const fs::directory_entry& file : fs::directory_iterator(directory, absent)) {
    const std::string name = file.path().filename();
    if (name == record_file({}) || fnmatch("run-*-of-*.json", name.c_str(), 0) == 0) {
      records.push_back(file.path());
    }
  }
  return records;
}

std::vector<FileHashes> data_files_in(const Summary& summary) {
  std::vector<FileHashes> files;
  for (const ResultView& result : result_views(summary)) files.push_back(result.tally.data_files);
  return files;
}

std::optional<std::string> find_data_change(const RunRecord& run,
                                            const std::vector<FileHashes>& before,
                                            const std::vector<FileHashes>& now, bool must_stay) {
  size_t i = 0;
  for (const CorpusRecord& corpus : run.corpora) {
    for (const StrategyRecord& strategy : corpus.strategies) {
      if (auto change = find_file_change(strategy.name, before[i], now[i], must_stay))
        return change;
      ++i;
    }
  }
  return std::nullopt;
}

std::string describe_change(const std::string& strategy, const std::string& file) {
  return fmt::format("strategy {} has changed, in its file {}", quote(strategy), printable(file));
}

std::optional<std::string> find_plan_change(const RunRecord& before, const RunRecord& now) {
  if (before.harness != now.harness) return fmt::format("it was begun by {}", before.harness);
  if (before.corpora.size() != now.corpora.size()) return "the manifest's corpora have changed";
  for (size_t i = 0; i < now.corpora.size(); ++i) {
    if (auto change = find_corpus_change(before.corpora[i], now.corpora[i])) return change;
  }
  return std::nullopt;
}

std::vector<StoredShard> load_shards(const std::vector<fs::path>& directories) {
  std::vector<StoredShard> shards;
  for (const fs::path& directory : directories) {
    const std::vector<fs::path> records = find_shards(directory);
    if (records.empty()) throw InputError(directory.string() + ": holds no run");
    for (const fs::path& record : records) shards.push_back(StoredShard::load(record));
  }
  return shards;
}

StoredRun::StoredRun(const std::vector<fs::path>& directories)
    : StoredRun(std::in_place, load_shards(directories)) {}

StoredRun::StoredRun(std::in_place_t /*tag*/, std::vector<StoredShard> shards)
    : shards_(std::move(shards)) {
  std::ranges::stable_sort(shards_, {},
                           [](const StoredShard& stored) { return stored.record.shard.number; });
  check_whole(shards_);
}

Summary StoredRun::summarise(const std::function<void(ChunkRecord&)>& amend) const {
  std::vector<RunRecord> records;
  records.reserve(shards_.size());
  for (const StoredShard& shard : shards_) records.push_back(shard.record);
  Summary summary(records);
  std::vector<ChunkRecord> rounds;
  for (const StoredShard& shard : shards_) {
    const std::vector<FileHashes> before = data_files_in(summary);
    shard.for_each_chunk([&](ChunkRecord& chunk) {
      if (amend) amend(chunk);
      chunk.size > 0 ? summary.add(chunk) : rounds.push_back(chunk);
    });
    if (const auto change =
            find_data_change(summary.run(), before, data_files_in(summary), false)) {
      throw InputError(fmt::format("{}: not the same run: {}", path_of(shard), *change));
    }
  }
  for (const ChunkRecord& record : rounds) summary.add(record);
  return summary;
}

}  // namespace puzzlebench
