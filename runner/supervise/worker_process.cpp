#include "runner/supervise/worker_process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/single_threaded.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <sstream>
#include <thread>

#include "core/base/input_error.hpp"
#include "core/base/spawn.hpp"
#include "core/host/locations.hpp"
#include "results/units.hpp"
#include "runner/supervise/container.hpp"
#include "runner/supervise/halt.hpp"
#include "runner/worker/worker.hpp"

namespace puzzlebench {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using protocol::Reply;

constexpr size_t kept_log_bytes = 4096;
constexpr std::chrono::nanoseconds least_load_time = 10s;
constexpr std::chrono::nanoseconds least_suspension = 50ms;

// A scheduler ends a job by sending SIGTERM to each of its processes in turn. A worker that died of
// it has crashed only if the runner's turn does not follow.
void await_halt_after(const Reply& reply) {
  const int status = reply.kind == Reply::Kind::ended ? reply.wait_status : 0;
  if (status != W_EXITCODE(0, SIGTERM) && status != W_EXITCODE(0, SIGHUP)) return;
  for (const auto deadline = Clock::now() + 1s; Clock::now() < deadline; check_halt()) {
    std::this_thread::sleep_for(10ms);
  }
}

std::vector<std::string> list_of(const protocol::Text& text) {
  std::vector<std::string> items;
  std::istringstream lines(text_of(text));
  for (std::string item; std::getline(lines, item);) items.push_back(item);
  return items;
}

Description description_in(const protocol::Control& control) {
  Description description{.name = text_of(control.name),
                          .version = text_of(control.version),
                          .family = text_of(control.family),
                          .formats = list_of(control.formats),
                          .tasks = list_of(control.tasks),
                          .counter_names = list_of(control.counter_names),
                          .max_batch = std::max(control.max_batch, 1U)};
  description.counter_names.resize(
      std::min<size_t>(description.counter_names.size(), PB_MAX_COUNTERS));
  return description;
}

}  // namespace

std::string text_of(const protocol::Text& text) {
  return {text.data(), strnlen(text.data(), text.size())};
}

WorkerProcess::Keeper::~Keeper() {
  // Unlike close, this works while a process being spawned by another thread holds a copy.
  shutdown(socket.get(), SHUT_RDWR);
  if (id > 0) TEMP_FAILURE_RETRY(waitpid(id, nullptr, 0));
}

WorkerProcess::WorkerProcess(const Strategy& strategy, const Question* question,
                             const SharedInput& input, SharedOutput& output, Limits limits) {
  spawn(strategy, question, input, output);
  if (const auto problem = await_ready(output.control(), limits)) {
    Container::own().check_limits();
    if (strategy.is_command) throw InputError(*problem);
    throw InputError(fmt::format("cannot load the plugin {}: {}{}", strategy.plugin.string(),
                                 *problem, log_.empty() ? "" : "; it printed: " + log_));
  }
  description_ = description_in(output.control());
}

void WorkerProcess::spawn(const Strategy& strategy, const Question* question,
                          const SharedInput& input, const SharedOutput& output) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("cannot start a worker");
  }
  keeper_.socket = Descriptor(ends[0]);
  const Descriptor worker_socket(ends[1]);
  Pipe log = Pipe::open();
  log_pipe_ = std::move(log.read_end);
  fcntl(log_pipe_.get(), F_SETFL, O_NONBLOCK);
  const Descriptor no_input(open("/dev/null", O_RDONLY | O_CLOEXEC));

  Launch launch{.arguments = {helper_folder() / "puzzlebench-worker"},
                .input = no_input.get(),
                .output = log.write_end.get(),
                .errors = log.write_end.get(),
                .inherited = {worker_socket.get(), input.descriptor(), output.descriptor()},
                .own_process_group = true};  // Ctrl-C is for the runner, which ends workers itself.
  std::vector<std::string>& arguments = launch.arguments;
  for (const int descriptor : launch.inherited) arguments.push_back(std::to_string(descriptor));
  arguments.push_back(strategy.plugin);
  if (question != nullptr) {
    arguments.insert(arguments.end(),
                     {std::string(strategy.format_for(*question)), question->task,
                      std::to_string(question->limit), std::to_string(question->witnesses)});
    for (const auto& [key, value] : strategy.options_for(*question->puzzle)) {
      arguments.insert(arguments.end(), {key, value});
    }
  }
  keeper_.id = strategy.may_run_in_fork && __libc_single_threaded != 0
                   ? launch.fork_into(become_worker)
                   : launch.start();
}

std::optional<std::string> WorkerProcess::await_ready(const protocol::Control& control,
                                                      Limits limits) {
  const auto allowed = std::max(least_load_time, limits.time.value_or(0s));
  TimeGauge time;
  MemoryGauge memory;
  while (time.used() < allowed) {
    if (const auto reply = receive(limits.look_interval)) {
      ready_times_ = reply->times;
      if (reply->kind == Reply::Kind::ready) return std::nullopt;
      if (reply->kind == Reply::Kind::load_failed) return text_of(control.message);
      return "it crashed while loading: its process " + describe_wait_status(reply->wait_status);
    }
    look({&time}, memory);
    if (limits.memory_bytes && memory.peak_bytes() > *limits.memory_bytes) {
      return fmt::format("it needs more than {} to start", format_bytes(*limits.memory_bytes));
    }
  }
  return fmt::format("it was not ready after {}", format_duration(allowed.count()));
}

void WorkerProcess::look(std::initializer_list<TimeGauge*> times, MemoryGauge& memory) {
  const TreeUsage usage = usage_below(keeper_.id);
  for (TimeGauge* time : times) time->note(unseen_, usage);
  unseen_ = 0s;
  memory.note(usage);
}

// Nothing tells a process that it was stopped or frozen, but it wakes up far too late.
void WorkerProcess::note_wakeup() {
  const Clock::time_point before = std::exchange(last_wakeup_, Clock::now());
  if (last_wakeup_ - before < least_suspension) {
    unseen_ += last_wakeup_ - before;
    return;
  }
  constexpr auto look_interval = Limits().look_interval;
  unseen_ += look_interval;
  suspensions_ns_.emplace_back((before + look_interval).time_since_epoch().count(),
                               last_wakeup_.time_since_epoch().count());
}

uint64_t WorkerProcess::suspended_ns(uint64_t from_ns, uint64_t to_ns) const {
  uint64_t total_ns = 0;
  for (const auto& [begin_ns, end_ns] : suspensions_ns_) {
    total_ns += std::clamp(end_ns, from_ns, to_ns) - std::clamp(begin_ns, from_ns, to_ns);
  }
  return total_ns;
}

bool WorkerProcess::is_runnable() const { return usage_below(keeper_.id).is_runnable; }

void WorkerProcess::set_paused(bool paused) {
  for (const pid_t process : descendants(keeper_.id)) kill(process, paused ? SIGSTOP : SIGCONT);
  if (!paused) note_wakeup();
}

// If the worker is gone, the next receive() says so.
void WorkerProcess::send(const protocol::Request& request) {
  log_.clear();
  suspensions_ns_.clear();
  unseen_ = 0s;
  last_wakeup_ = Clock::now();
  ::send(keeper_.socket.get(), &request, sizeof request, MSG_NOSIGNAL);
}

std::optional<Reply> WorkerProcess::receive(std::chrono::nanoseconds patience) {
  const Clock::time_point deadline = Clock::now() + patience;
  do {
    check_halt();
    std::array<pollfd, 2> watched{{{.fd = keeper_.socket.get(), .events = POLLIN},
                                   {.fd = log_pipe_.get(), .events = POLLIN}}};
    poll(watched.data(), watched.size(),
         static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(patience).count()));
    note_wakeup();
    if (watched[1].revents != 0) read_log();
    if (watched[0].revents != 0) {
      Reply reply{};
      const ssize_t got = TEMP_FAILURE_RETRY(recv(keeper_.socket.get(), &reply, sizeof reply, 0));
      await_halt_after(reply);
      // Only SIGKILL ends a keeper without a word.
      return got == sizeof reply ? reply : Reply{Reply::Kind::ended, W_EXITCODE(0, SIGKILL)};
    }
    patience = deadline - Clock::now();
  } while (patience > 0s);
  return std::nullopt;
}

void WorkerProcess::read_log() {
  std::array<char, 1 << 16> block;  // All that a pipe holds.
  const ssize_t got = read(log_pipe_.get(), block.data(), block.size());
  if (got == 0) log_pipe_.close();
  if (got <= 0) return;
  log_.append(block.data(), got);
  if (log_.size() > kept_log_bytes) log_.erase(0, log_.size() - kept_log_bytes);
}

Description describe(const Strategy& strategy, const Question* question, Limits limits) {
  const SharedInput input;
  SharedOutput output;
  return WorkerProcess(strategy, question, input, output, limits).description();
}

}  // namespace puzzlebench
