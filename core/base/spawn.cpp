#include "core/base/spawn.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstring>

#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"

namespace puzzlebench {
namespace {

constexpr std::string_view exit_words = "exited with status ";

std::vector<char*> words_of(const std::vector<std::string>& arguments) {
  std::vector<char*> words;
  words.reserve(arguments.size() + 1);
  for (const std::string& word : arguments) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  return words;
}

// What exec does to the descriptors that we have opened. A kernel without close_range leaves them.
void close_all_but(std::vector<int> kept) {
  std::ranges::sort(kept);
  unsigned first = STDERR_FILENO + 1;
  for (const unsigned descriptor : kept) {
    if (descriptor > first) close_range(first, descriptor - 1, 0);
    first = descriptor + 1;
  }
  close_range(first, UINT_MAX, 0);
}

}  // namespace

Pipe Pipe::open() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw_system_error("cannot create a pipe");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

pid_t Launch::start() const {
  const std::vector<char*> words = words_of(arguments);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
  // Duplicating a descriptor onto itself clears its close-on-exec flag.
  for (const int kept : inherited) posix_spawn_file_actions_adddup2(&actions, kept, kept);
  if (!directory.empty()) posix_spawn_file_actions_addchdir_np(&actions, directory.c_str());

  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t signals;
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&attributes, &signals);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETSIGDEF | (own_process_group ? POSIX_SPAWN_SETPGROUP : 0));

  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &actions, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  errno = error;
  if (error != 0) throw_system_error("cannot start " + arguments[0]);
  return child;
}

pid_t Launch::fork_into(void (*main)(std::span<char*>)) const {
  const pid_t child = fork();
  if (child < 0) throw_system_error("cannot start " + arguments[0]);
  if (child > 0) return child;
  // An exception must not unwind into the frames of the parent.
  [&]() noexcept {
    if (own_process_group) setpgid(0, 0);
    for (int signal = 1; signal < SIGRTMIN; ++signal) std::signal(signal, SIG_DFL);
    dup2(input, STDIN_FILENO);
    dup2(output, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    close_all_but(inherited);
    prctl(PR_SET_NAME, basename(arguments[0].c_str()));
    std::vector<char*> words = words_of(arguments);
    main(std::span(words).first(arguments.size()));
  }();
  _exit(EXIT_FAILURE);
}

std::string describe_wait_status(int status) {
  if (WIFEXITED(status)) return fmt::format("{}{}", exit_words, WEXITSTATUS(status));
  const int signal = WTERMSIG(status);
  if (sigabbrev_np(signal) == nullptr) return fmt::format("was killed by signal {}", signal);
  return fmt::format("was killed by SIG{} ({})", sigabbrev_np(signal), sigdescr_np(signal));
}

std::optional<int> exit_status_in(std::string_view reason) {
  const std::string_view clause = reason.substr(0, reason.find(','));
  const size_t start = clause.find(exit_words);
  if (start == std::string_view::npos) return std::nullopt;
  return parse_whole(clause.substr(start + exit_words.size()));
}

}  // namespace puzzlebench
