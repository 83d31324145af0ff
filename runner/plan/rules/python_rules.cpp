#include "runner/plan/rules/python_rules.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <thread>

#include "core/base/escaped_line.hpp"
#include "core/base/input_file.hpp"
#include "core/host/locations.hpp"

namespace puzzlebench {

void PythonCalls::add(std::string_view function,
                      std::initializer_list<std::string_view> arguments) {
  text_ += function;
  for (const std::string_view argument : arguments) append_escaped(text_ += '\t', argument);
  text_ += '\n';
  ++size_;
}

PythonRules::PythonRules(const RulesDeclaration& rules)
    : progress_(InputFile::of_text(std::string(sizeof calls_sent_, '\0'), "the rules").descriptor) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw_system_error("cannot start the rules");
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor other_end(ends[1]);
  // The order of a set of strings must not make a generator's instances differ between runs.
  std::vector<std::string> words{"env", "PYTHONHASHSEED=0"};
  words.insert(words.end(), rules.interpreter.begin(), rules.interpreter.end());
  words.insert(words.end(), {plugin_folder() / "python_driver.py", rules.python, "--rules",
                             std::to_string(progress_.get())});
  process_.emplace(
      rules, Launch{.arguments = words, .input = other_end.get(), .inherited = {progress_.get()}});
}

std::vector<std::optional<std::string>> PythonRules::run(const PythonCalls& calls) {
  const uint64_t before = std::exchange(calls_sent_, calls_sent_ + calls.size());
  std::vector<std::optional<std::string>> results;
  try {
    const std::string reply =
        exchange(fmt::format("{}\n{}", calls.size(), calls.text()), calls.size());
    for (size_t start = 0, end = 0; start < reply.size(); start = end + 1) {
      end = reply.find('\n', start);
      const std::string_view text = std::string_view(reply).substr(start + 1, end - start - 1);
      if (reply[start] == '!') throw RulesFault(unescaped(text));
      results.push_back(reply[start] == '=' ? std::optional(unescaped(text)) : std::nullopt);
    }
  } catch (RulesFault& fault) {
    fault.call = std::clamp(calls_begun(), before + 1, calls_sent_) - before - 1;
    throw;
  }
  return results;
}

// The driver reads a whole request before it replies. After a fault, it pads its reply.
std::string PythonRules::exchange(std::string_view request, size_t lines) {
  constexpr size_t max_reply_bytes = size_t{512} << 20;
  std::string reply;
  std::array<char, size_t{64} << 10> block;
  process_->restart_clock();
  for (uint64_t begun = calls_begun(); lines > 0;) {
    if (!request.empty()) {
      const ssize_t sent =
          send(socket_.get(), request.data(), request.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
      request.remove_prefix(std::max<ssize_t>(sent, 0));
    }
    pollfd watched{.fd = socket_.get(),
                   .events = static_cast<short>(request.empty() ? POLLIN : POLLOUT)};
    poll(&watched, 1, 10);
    const ssize_t got = recv(socket_.get(), block.data(), block.size(), MSG_DONTWAIT);
    if (got > 0) {
      reply.append(block.data(), got);
      lines -= std::min<size_t>(std::count(block.begin(), block.begin() + got, '\n'), lines);
      if (reply.size() > max_reply_bytes) throw RulesFault("returned more than 512 MiB");
      continue;
    }
    if (const auto status = process_->wait_status())
      throw RulesFault(process_->describe_end(*status));
    if ((watched.revents & POLLHUP) != 0) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (const uint64_t now = calls_begun(); now != std::exchange(begun, now))
      process_->restart_clock();
    process_->look();
  }
  return reply.erase(reply.rfind('\n') + 1);
}

uint64_t PythonRules::calls_begun() const {
  uint64_t begun = 0;
  return pread(progress_.get(), &begun, sizeof begun, 0) == sizeof begun ? begun : 0;
}

}  // namespace puzzlebench
