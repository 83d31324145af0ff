#include "results/history/store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "core/base/files.hpp"
#include "core/base/hash.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Commit, hash, parent, depth, time, subject)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(Measurement, corpus, strategy, corpus_hash,
                                                reference, ratio, low, high, ns_per_instance,
                                                failures, new_failures, first_failure)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(CommitRecord, commit, harness, cpu, measurements,
                                                unbuilt)

namespace {

namespace fs = std::filesystem;

std::vector<fs::path> record_files(const fs::path& folder) {
  constexpr size_t shortest_hash = 40;
  std::vector<fs::path> files;
  std::error_code absent;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, absent)) {
    const std::string name = entry.path().filename();
    if (name.ends_with(".json") && name.find_first_not_of("0123456789abcdef") >= shortest_hash) {
      files.push_back(entry.path());
    }
  }
  std::ranges::sort(files);
  return files;
}

CommitRecord read_record(const fs::path& file) try {
  constexpr size_t max_bytes = size_t{16} << 20;
  const nlohmann::json stored = nlohmann::json::parse(read_file(file, max_bytes));
  if (stored.at("format") != history_format_version) {
    throw InputError(file.string() + ": a newer puzzlebench wrote this history");
  }
  auto record = stored.get<CommitRecord>();
  if (record.commit.hash.empty() || !file.filename().string().starts_with(record.commit.hash)) {
    throw InputError(file.string() + ": is damaged, as it is of another commit; remove it");
  }
  return record;
} catch (const nlohmann::json::exception&) {
  throw InputError(file.string() +
                   ": is damaged; remove it, and `history` measures that commit again");
}

// Commits may have the same time, or clocks may have been wrong, so parents settle it last.
std::vector<CommitRecord> in_order(std::vector<CommitRecord> records) {
  const bool has_depths =
      std::ranges::all_of(records, [](const CommitRecord& one) { return one.commit.depth > 0; });
  std::ranges::stable_sort(records, {}, [&](const CommitRecord& record) {
    const Commit& commit = record.commit;
    return std::tuple(has_depths ? commit.depth : 0, commit.time, commit.depth);
  });
  std::multimap<std::string, size_t> left;
  for (size_t i = 0; i < records.size(); ++i) left.emplace(records[i].commit.hash, i);
  std::vector<CommitRecord> ordered;
  for (const CommitRecord& record : records) {
    std::vector<size_t> line;
    for (std::string hash = record.commit.hash; left.contains(hash);
         hash = records[line.back()].commit.parent) {
      for (auto [copy, end] = left.equal_range(hash); copy != end; ++copy)
        line.push_back(copy->second);
      left.erase(hash);
    }
    for (size_t i = line.size(); i-- > 0;) ordered.push_back(records[line[i]]);
  }
  return ordered;
}

}  // namespace

bool holds_history(const fs::path& folder) { return !record_files(folder).empty(); }

std::vector<CommitRecord> read_history(const fs::path& folder) {
  std::vector<CommitRecord> records;
  for (const fs::path& file : record_files(folder)) records.push_back(read_record(file));
  return in_order(std::move(records));
}

void add_to_history(const fs::path& folder, const CommitRecord& record) {
  nlohmann::json stored = record;
  stored["format"] = history_format_version;
  const std::string text =
      stored.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
  write_file_atomically(
      folder / fmt::format("{}-{:.8}.json", record.commit.hash, Hasher().add(text).digest()), text);
}

}  // namespace puzzlebench
