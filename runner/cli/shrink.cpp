#include <fmt/format.h>

#include <algorithm>

#include "core/base/files.hpp"
#include "results/stored_run.hpp"
#include "runner/cli/commands.hpp"
#include "runner/cli/terminal.hpp"
#include "runner/run/reproducer.hpp"
#include "runner/run/shrinker.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> reproducers_in(const fs::path& directory) {
  if (fs::exists(directory / replay_file)) return {directory};
  if (find_shards(directory).empty()) throw InputError(directory.string() + ": holds no run");
  std::vector<fs::path> folders;
  if (!fs::exists(directory / failures_folder)) return folders;
  for (const fs::directory_entry& folder : fs::directory_iterator(directory / failures_folder)) {
    if (fs::exists(folder.path() / replay_file)) folders.push_back(folder);
  }
  std::ranges::sort(folders);
  return folders;
}

InstanceList instances_of(const Corpus& corpus) {
  InstanceList all;
  ChunkSource source({&corpus, 1}, {});
  for (Chunk chunk; source.next(chunk);) {
    for (size_t i = 0; i < chunk.size; ++i) all.add(chunk.instances[i]);
  }
  return all;
}

// False if it does not fail any more. The best so far is saved once a turn, and at an interrupt.
bool shrink_reproducer(const fs::path& folder, const Selection& selection) {
  const Plan plan = make_plan({load_manifest(folder / replay_file)}, selection);
  const fs::path path = folder / "shrunk.txt";
  std::optional<Shrunk> best;
  auto last_saved = std::chrono::steady_clock::now();
  const auto save = [&] {
    if (best) write_file_atomically(path, text_of(best->instances));
    last_saved = std::chrono::steady_clock::now();
  };
  try {
    shrink(plan.front(), instances_of(plan.front()), [&](const Shrunk& shrunk) {
      best = shrunk;
      if (std::chrono::steady_clock::now() > last_saved + turn_time) save();
    });
  } catch (const Halted&) {
    save();
    throw;
  }
  save();
  if (!best) {
    write_standard_output(printable(folder.string()) + ": does not fail when it is run again\n");
    return false;
  }
  constexpr size_t max_shown_bytes = 1000;
  const std::string text = text_of(best->instances);
  write_standard_output(fmt::format("{}: {}: {}\n{}\n", printable(path.string()),
                                    name_of(best->failure.outcome), printable(best->failure.reason),
                                    text.size() <= max_shown_bytes ? text : ""));
  return true;
}

}  // namespace

int shrink_command(const std::string& directory) {
  const std::vector<fs::path> folders = reproducers_in(directory);
  if (folders.empty()) write_standard_output("This run has no failure to shrink.\n");
  halt_on_interrupt();
  int status = exit_fine;
  const Selection selection;  // So that each build is run once.
  for (const fs::path& folder : folders) {
    if (!shrink_reproducer(folder, selection)) status = exit_failed;
  }
  return status;
}

}  // namespace puzzlebench
