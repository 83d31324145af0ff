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

uint64_t resident_bytes_below(pid_t ancestor) {
  uint64_t pages = 0;
  for (const pid_t process : descendants(ancestor)) {
    uint64_t mapped = 0;
    uint64_t resident = 0;
    std::ifstream(proc_folder(process) / "statm") >> mapped >> resident;
    pages += resident;
  }
  return pages * sysconf(_SC_PAGESIZE);
}

bool has_running_children() {
  pid_t reaped = 0;
  while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
  }
  return reaped == 0;
}

}  // namespace puzzlebench
