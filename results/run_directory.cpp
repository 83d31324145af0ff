#include "results/run_directory.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <optional>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

constexpr auto run_file = "run.json";
constexpr auto journal_file = "journal.jsonl";
constexpr size_t max_run_file_bytes = size_t{256} << 20;

std::optional<std::string> find_change(const CorpusRecord& before, const CorpusRecord& now) {
  if (before.settings_hash != now.settings_hash ||
      before.strategies.size() != now.strategies.size()) {
    return fmt::format("the manifest's settings for corpus {} have changed", quote(before.name));
  }
  if (before.hash != now.hash) return fmt::format("corpus {} has changed", quote(now.name));
  for (size_t i = 0; i < now.strategies.size(); ++i) {
    if (before.strategies[i].hash != now.strategies[i].hash) {
      return fmt::format("strategy {} has changed", quote(now.strategies[i].name));
    }
  }
  return std::nullopt;
}

std::optional<std::string> find_change(const RunRecord& before, const RunRecord& now) {
  if (before.harness != now.harness) return fmt::format("it was begun by {}", before.harness);
  if (before.machine.cpu != now.machine.cpu || before.machine.simd != now.machine.simd) {
    return fmt::format("its times are from another kind of CPU ({}, {})", before.machine.cpu,
                       before.machine.simd);
  }
  if (before.corpora.size() != now.corpora.size()) return "the manifest's corpora have changed";
  for (size_t i = 0; i < now.corpora.size(); ++i) {
    if (auto change = find_change(before.corpora[i], now.corpora[i])) return change;
  }
  return std::nullopt;
}

const fs::path& created(const fs::path& directory) {
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) throw InputError(fmt::format("{}: {}", directory.string(), error.message()));
  return directory;
}

}  // namespace

Summary load_run(const fs::path& directory) {
  const fs::path path = directory / run_file;
  if (!fs::exists(path)) {
    throw InputError(fmt::format("{}: not a run: it has no {}", directory.string(), run_file));
  }
  const std::string text = read_file(path, max_run_file_bytes);
  Summary summary;
  try {
    summary = Summary(parse_run_record(text));
  } catch (const InputError& error) {
    throw InputError(path.string(), 1, error.what());
  }
  read_journal(directory / journal_file, [&](const ChunkRecord& chunk) { summary.add(chunk); });
  return summary;
}

fs::path make_fresh_directory(const fs::path& parent) {
  const std::string name = fmt::format("{:%Y%m%d-%H%M%S}", fmt::localtime(std::time(nullptr)));
  fs::path directory = created(parent) / name;
  for (int attempt = 2; !fs::create_directory(directory); ++attempt) {
    directory = parent / fmt::format("{}-{}", name, attempt);
  }
  return directory;
}

RunWriter::RunWriter(const fs::path& directory, const RunRecord& run, bool resume)
    : directory_(created(directory)), journal_(directory / journal_file), summary_(run) {
  if (!fs::exists(directory / run_file) && journal_.empty()) {
    write_file_atomically(directory / run_file, to_text(run));
    return;
  }
  if (!resume) {
    throw InputError(fmt::format("{}: holds a run already; add --resume, or choose another --out",
                                 directory.string()));
  }
  summary_ = load_run(directory);
  if (const auto change = find_change(summary_.run(), run)) {
    throw InputError(fmt::format("{}: cannot resume: {}", directory.string(), *change));
  }
}

void RunWriter::add(const ChunkRecord& chunk) {
  journal_.append(chunk);
  summary_.add(chunk);
}

}  // namespace puzzlebench
