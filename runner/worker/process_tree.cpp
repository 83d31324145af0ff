#include "runner/worker/process_tree.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <string>

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

fs::path proc_folder(pid_t process) { return fs::path("/proc") / std::to_string(process); }

uint64_t second_number_in(pid_t process, const char* file) {
  uint64_t first = 0;
  uint64_t second = 0;
  std::ifstream(proc_folder(process) / file) >> first >> second;
  return second;
}

void append_children(pid_t parent, std::vector<pid_t>& out) {
  std::error_code gone;
  for (fs::directory_iterator thread(proc_folder(parent) / "task", gone), end;
       !gone && thread != end; thread.increment(gone)) {
    std::ifstream children(thread->path() / "children");
    for (pid_t child = 0; children >> child;) out.push_back(child);
  }
}

}  // namespace

std::vector<pid_t> descendants(pid_t ancestor) {
  std::vector<pid_t> found;
  append_children(ancestor, found);
  for (size_t i = 0; i < found.size(); ++i) append_children(found[i], found);
  return found;
}

TreeUsage usage_below(pid_t ancestor) {
  TreeUsage usage;
  for (const pid_t process : descendants(ancestor)) {
    usage.resident_bytes += second_number_in(process, "statm") * sysconf(_SC_PAGESIZE);
    usage.queued_ns += queued_ns(process);
  }
  return usage;
}

uint64_t queued_ns(pid_t process) { return second_number_in(process, "schedstat"); }

bool has_running_children() {
  pid_t reaped = 0;
  while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
  }
  return reaped == 0;
}

}  // namespace puzzlebench
