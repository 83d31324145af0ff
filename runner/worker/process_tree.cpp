#include "runner/worker/process_tree.hpp"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <string>

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

fs::path proc_folder(pid_t process) { return fs::path("/proc") / std::to_string(process); }

template <class Visit>
void for_each_entry(const fs::path& folder, Visit visit) {
  std::error_code gone;
  for (fs::directory_iterator entry(folder, gone), end; !gone && entry != end;
       entry.increment(gone)) {
    visit(entry->path());
  }
}

// Of a process or a thread. See proc(5).
struct Stat {
  bool is_runnable;
  pid_t parent;
  uint64_t own_ticks, reaped_ticks, threads, virtual_bytes, resident_pages, reaped_faults;
};

std::optional<Stat> read_stat(const fs::path& folder) {
  std::string text;
  std::getline(std::ifstream(folder / "stat"), text, '\0');
  std::istringstream fields(text.substr(text.rfind(')') + 1));  // The name may hold anything.
  char state = 0;
  std::array<uint64_t, 25> field{};  // By the numbers that the manual gives them.
  fields >> state;
  for (size_t number = 4; number < field.size(); ++number) fields >> field[number];
  if (!fields) return std::nullopt;
  return Stat{state == 'R',
              static_cast<pid_t>(field[4]),
              field[14] + field[15],
              field[16] + field[17],
              field[20],
              field[23],
              field[24],
              field[11]};
}

// A kernel may be built without the lists of children. Asking every process is slower.
std::vector<pid_t> descendants_by_parents(pid_t ancestor) {
  std::multimap<pid_t, pid_t> children;
  for_each_entry("/proc", [&](const fs::path& folder) {
    const pid_t process = std::atoi(folder.filename().c_str());
    if (const auto stat = process > 0 ? read_stat(folder) : std::nullopt) {
      children.emplace(stat->parent, process);
    }
  });
  std::vector<pid_t> found{ancestor};
  for (size_t i = 0; i < found.size(); ++i) {
    while (auto child = children.extract(found[i])) found.push_back(child.mapped());
  }
  return {found.begin() + 1, found.end()};
}

void append_children(pid_t parent, std::vector<pid_t>& out) {
  for_each_entry(proc_folder(parent) / "task", [&](const fs::path& thread) {
    std::ifstream children(thread / "children");
    for (pid_t child = 0; children >> child;) out.push_back(child);
  });
}

uint64_t ns_of(uint64_t ticks) { return ticks * 1'000'000'000 / sysconf(_SC_CLK_TCK); }

uint64_t queued_ns_in(const fs::path& schedstat) {
  uint64_t running_ns = 0;
  uint64_t queued_ns = 0;
  std::ifstream(schedstat) >> running_ns >> queued_ns;
  return queued_ns;
}

// Zero if the file or the label is missing.
uint64_t number_after(std::string_view label, const fs::path& path) {
  std::ifstream file(path);
  std::string word;
  while (file >> word && word != label) {
  }
  uint64_t number = 0;
  file >> number;
  return number;
}

uint64_t cpu_us() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1'000'000 + usage.ru_utime.tv_usec +
         usage.ru_stime.tv_usec;
}

}  // namespace

std::vector<pid_t> descendants(pid_t ancestor) {
  static const bool lists_children = access("/proc/thread-self/children", R_OK) == 0;
  if (!lists_children) return descendants_by_parents(ancestor);
  std::vector<pid_t> found;
  append_children(ancestor, found);
  for (size_t i = 0; i < found.size(); ++i) append_children(found[i], found);
  return found;
}

// Parents come before their children.
static TreeUsage usage_of(const std::vector<pid_t>& processes) {
  TreeUsage usage;
  std::map<pid_t, Stat> seen;
  for (const pid_t process : processes) {
    const std::optional<Stat> stat = read_stat(proc_folder(process));
    if (!stat) continue;
    seen.emplace(process, *stat);
    usage.cpu_ns += ns_of(stat->own_ticks + stat->reaped_ticks);
    usage.is_runnable |= stat->is_runnable;
    if (!usage.is_runnable && stat->threads > 1) {
      for_each_entry(proc_folder(process) / "task", [&](const fs::path& thread) {
        usage.is_runnable = usage.is_runnable || read_stat(thread).value_or(Stat{}).is_runnable;
      });
    }
    // Between vfork and exec, a child shows its parent's memory as its own.
    const auto parent = seen.find(stat->parent);
    if (parent != seen.end() && parent->second.virtual_bytes == stat->virtual_bytes &&
        parent->second.resident_pages == stat->resident_pages) {
      continue;
    }
    const uint64_t bytes = stat->resident_pages * sysconf(_SC_PAGESIZE);
    usage.memory_owners.push_back(process);
    usage.resident_bytes += bytes;
    usage.largest_resident_bytes = std::max(usage.largest_resident_bytes, bytes);
  }
  return usage;
}

TreeUsage usage_below(pid_t ancestor) { return usage_of(descendants(ancestor)); }

TreeUsage usage_of_tree(pid_t root) {
  std::vector<pid_t> tree = descendants(root);
  tree.insert(tree.begin(), root);
  return usage_of(tree);
}

uint64_t proportional_bytes(const std::vector<pid_t>& processes) {
  uint64_t total = 0;
  for (const pid_t process : processes)
    total += number_after("Pss:", proc_folder(process) / "smaps_rollup") << 10;
  return total;
}

TreeTimes times_below(pid_t ancestor) {
  TreeTimes times;
  for (const pid_t process : descendants(ancestor)) {
    const std::optional<Stat> stat = read_stat(proc_folder(process));
    clockid_t clock = 0;
    timespec used{};
    if (!stat || clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
      continue;
    times.cpu_ns += used.tv_sec * 1'000'000'000 + used.tv_nsec + ns_of(stat->reaped_ticks);
    times.reaped_faults += stat->reaped_faults;
    if (stat->threads == 1) {
      ++times.single_threaded;
      times.waits += number_after("voluntary_ctxt_switches:", proc_folder(process) / "status");
    }
    for_each_entry(proc_folder(process) / "task", [&](const fs::path& thread) {
      times.queued_ns += queued_ns_in(thread / "schedstat");
    });
  }
  return times;
}

uint64_t queued_ns_of(pid_t process) { return queued_ns_in(proc_folder(process) / "schedstat"); }

bool has_running_children() {
  pid_t reaped = 0;
  while ((reaped = waitpid(-1, nullptr, WNOHANG)) > 0) {
  }
  return reaped == 0;
}

bool has_fine_cpu_clock() {
  constexpr int readings = 1000;  // A fine clock moves after a few.
  constexpr uint64_t fine_step_us = 100;
  uint64_t last = cpu_us();
  for (int i = 0; i < readings; ++i) {
    const uint64_t now = cpu_us();
    if (now > last && now - last < fine_step_us) return true;
    last = now;
  }
  return false;
}

}  // namespace puzzlebench
