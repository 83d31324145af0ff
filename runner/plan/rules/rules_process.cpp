#include "runner/plan/rules/rules_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <csignal>

#include "core/base/lifeline.hpp"
#include "results/units.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {

using namespace std::chrono_literals;

Printout::Printout() : file_(memfd_create("rules", MFD_CLOEXEC)) {
  if (!file_.is_open()) throw_system_error("cannot start the rules");
  fcntl(descriptor(), F_SETFL, O_APPEND);  // So that it can be cleared.
}

uint64_t Printout::size() const {
  struct stat status{};
  return fstat(descriptor(), &status) == 0 ? status.st_size : 0;
}

void Printout::clear() const {
  if (ftruncate(descriptor(), 0) != 0) throw_system_error("cannot clear the output of the rules");
}

std::string Printout::read(uint64_t offset, size_t bytes) const {
  std::string text(bytes, '\0');
  text.resize(
      std::max<ssize_t>(pread(descriptor(), text.data(), bytes, static_cast<off_t>(offset)), 0));
  text.erase(text.find_last_not_of(" \t\r\n") + 1);
  return text.erase(0, text.find_first_not_of(" \t\r\n"));
}

RulesProcess::RulesProcess(const RulesDeclaration& rules, Launch launch) : rules_(rules) {
  launch.errors = errors_.descriptor();
  if (launch.output == STDOUT_FILENO) launch.output = launch.errors;
  launch.inherited.push_back(lifeline_.read_end.get());
  launch.own_process_group = true;
  launch.directory = rules.folder / ".";
  try {
    id_ = launch.start();
  } catch (const InputError& error) {
    throw RulesFault(error.what());
  }
  tie_lifeline(lifeline_.read_end.get(), id_);
  restart_clock();
}

// It is reaped only now, so that its id cannot have gone to another process.
RulesProcess::~RulesProcess() {
  for (const pid_t child : descendants(id_)) kill(child, SIGKILL);
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  untie_lifeline(lifeline_.read_end.get());
  waitpid(id_, nullptr, 0);
}

void RulesProcess::restart_clock() {
  time_ = {};
  last_look_ = std::chrono::steady_clock::now();
}

void RulesProcess::look() {
  constexpr uint64_t max_kept_error_bytes = uint64_t{16} << 20;
  check_halt();
  const auto now = std::chrono::steady_clock::now();
  if (now - last_look_ < 10ms) return;
  const TreeUsage usage = usage_of_tree(id_);
  // A far longer wait means that we were suspended too.
  time_.note(std::min<std::chrono::nanoseconds>(now - std::exchange(last_look_, now), 100ms),
             usage);
  if (time_.used() > rules_.time_limit) {
    throw RulesFault(fmt::format("took more than the limit of {:g}s",
                                 std::chrono::duration<double>(rules_.time_limit).count()));
  }
  if (usage.resident_bytes > rules_.memory_limit_bytes) {
    throw RulesFault("used more than the limit of " + format_bytes(rules_.memory_limit_bytes));
  }
  if (errors_.size() > max_kept_error_bytes) errors_.clear();
}

std::optional<int> RulesProcess::wait_status() const {
  siginfo_t ended{};
  waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT);
  if (ended.si_pid != id_) return std::nullopt;
  return ended.si_code == CLD_EXITED ? W_EXITCODE(ended.si_status, 0)
                                     : W_EXITCODE(0, ended.si_status);
}

std::string RulesProcess::describe_end(int status) const {
  const std::string last_words = errors_.end(500);
  return describe_wait_status(status) +
         (last_words.empty() ? "" : ", after printing: " + last_words);
}

}  // namespace puzzlebench
