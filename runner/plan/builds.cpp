#include "runner/plan/builds.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/file.h>

#include "core/base/spawn.hpp"
#include "runner/plan/tool.hpp"
#include "runner/strategy/find_program.hpp"

namespace puzzlebench {

void Builds::run(const Declaration& declaration) {
  const std::filesystem::path folder = weakly_canonical(absolute(declaration.folder / "."));
  if (declaration.build.empty() || done_.contains({folder, declaration.build})) return;
  const Place& place = declaration.name.place;
  const auto fail = [&](std::string_view cause, std::string output) {
    const std::string where =
        place.file.empty() ? "" : fmt::format("{}:{}: ", place.file, place.line);
    throw BuildFailed(
        fmt::format("{}the build of {} failed: {}", where, quote(declaration.name.text), cause),
        std::move(output));
  };
  try {
    find_program(declaration.build.front(), folder);
  } catch (const InputError& error) {
    fail(error.what(), "");
  }

  // The shards of a run may share the folder.
  const Descriptor lock(open(folder.c_str(), O_RDONLY | O_CLOEXEC));
  await_lock(lock.get(), LOCK_EX);
  ToolResult result = run_tool(declaration.build, folder, true);
  if (result.wait_status != 0) {
    constexpr size_t most_bytes = size_t{16} << 10;
    if (result.output.size() > most_bytes) {
      result.output.erase(0, result.output.find('\n', result.output.size() - most_bytes) + 1);
    }
    fail(fmt::format("{} {}", fmt::join(declaration.build, " "),
                     describe_wait_status(result.wait_status)),
         std::move(result.output));
  }
  done_.emplace(folder, declaration.build);
}

}  // namespace puzzlebench
