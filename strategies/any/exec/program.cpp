#include "strategies/any/exec/program.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <thread>
#include <utility>

#include "core/base/input_error.hpp"
#include "core/base/spawn.hpp"

namespace puzzlebench::exec {

Program::Program(const std::vector<std::string>& command, std::optional<std::string_view> input) {
  Descriptor source;
  if (input) {
    source = InputFile::of_text(*input, "the program's input").descriptor;
  } else {
    Pipe pipe = Pipe::open();
    source = std::move(pipe.read_end);
    input_pipe_ = std::move(pipe.write_end);
    fcntl(input_pipe_.get(), F_SETFL, O_NONBLOCK);
    std::signal(SIGPIPE, SIG_IGN);
  }
  Pipe pipe = Pipe::open();
  id_ = Launch{.arguments = command, .input = source.get(), .output = pipe.write_end.get()}.start();
  output_.emplace(InputFile{std::move(pipe.read_end), "its output"}, 0);
}

Program::~Program() {
  if (id_ == 0) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

std::optional<std::string_view> Program::read_line(size_t owed) {
  while (true) {
    if (const auto line = output_->next()) return line;
    if (!await_output(owed) || !output_->fill()) return std::nullopt;
  }
}

std::string Program::read_all() {
  constexpr size_t max_bytes = size_t{512} << 20;
  std::string text;
  std::array<char, 1 << 16> block;
  while (await_output(1)) {
    const ssize_t got = TEMP_FAILURE_RETRY(read(output_->descriptor(), block.data(), block.size()));
    if (got <= 0) break;
    text.append(block.data(), got);
    if (text.size() > max_bytes) throw InputError("it prints more than 512 MiB");
  }
  return text;
}

// Waking us costs the program microseconds, so while its answers come quickly we only look. A slow
// one is left alone: the clock takes off our own work, even if that falls within the program's
// sleep.
bool Program::await_output(size_t owed) {
  constexpr std::chrono::microseconds nap(150), quick(400);
  const auto start = std::chrono::steady_clock::now();
  const auto is_soon = [&] { return std::chrono::steady_clock::now() - start < quick; };
  send_some();
  while (is_quick_ && input_pipe_.is_open() && owed > 1) {
    std::this_thread::sleep_for(nap);
    send_some();
    if (!output_->fill_would_wait()) return true;
    is_quick_ = is_soon();
  }
  const bool has_output = sleep_until_output(owed);
  is_quick_ = is_soon();
  return has_output;
}

// False if the program has ended, and only a child that it left behind holds the pipe open.
bool Program::sleep_until_output(size_t owed) {
  constexpr int patience_ms = 20;
  for (siginfo_t ended{};;) {
    std::array<pollfd, 2> pipes{
        {{.fd = output_->descriptor(), .events = POLLIN},
         {.fd = unsent_.empty() ? -1 : input_pipe_.get(), .events = POLLOUT}}};
    poll(pipes.data(), pipes.size(), patience_ms);
    if (pipes[0].revents != 0) return true;
    if (ended.si_pid == id_ && (owed == 0 || ended.si_status != 0)) return false;
    waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT);
    send_some();
  }
}

void Program::send_some() {
  if (unsent_.empty()) return;
  const ssize_t sent = write(input_pipe_.get(), unsent_.data(), unsent_.size());
  if (sent >= 0 || errno == EPIPE) unsent_.remove_prefix(sent >= 0 ? sent : unsent_.size());
}

int Program::await_end(const pb_batch& batch) {
  input_pipe_.close();
  siginfo_t ended{};
  waitid(P_PID, id_, &ended, WEXITED | WNOWAIT);
  if (batch.note_ended != nullptr) batch.note_ended(batch.host, id_);
  int status = 0;
  waitpid(std::exchange(id_, 0), &status, 0);
  // A scheduler may be ending the whole job, which the host finds out if we end in the same way. A
  // shell or a JVM turns the signal into a status.
  for (const int signal : {SIGTERM, SIGHUP}) {
    if (status == W_EXITCODE(0, signal) || status == W_EXITCODE(128 + signal, 0)) raise(signal);
  }
  return status;
}

}  // namespace puzzlebench::exec
