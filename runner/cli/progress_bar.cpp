#include "runner/cli/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

#include "core/base/input_error.hpp"
#include "results/units.hpp"
#include "runner/cli/terminal.hpp"

namespace puzzlebench {

ProgressBar::ProgressBar(const Summary& summary) {
  if (!is_terminal(STDERR_FILENO)) return;
  drawer_ = std::jthread([this](const std::stop_token& stop) { keep_drawing(stop); });
  update(summary);
}

void ProgressBar::update(const Summary& summary) {
  if (!drawer_.joinable()) return;
  const std::vector<CorpusRecord>& corpora = summary.run().corpora;
  size_t current = 0;
  while (current + 1 < corpora.size() &&
         summary.corpora()[current].finished_instances == corpora[current].planned) {
    ++current;
  }
  const std::string title =
      fmt::format("{}/{} {:.24}", current + 1, corpora.size(), printable(corpora[current].name));
  const std::scoped_lock lock(mutex_);
  done_ = summary.corpora()[current].finished_instances;
  total_ = corpora[current].planned;
  failures_ = summary.failure_count();
  updated_ = Clock::now();
  if (title != title_) {
    title_ = title;
    started_ = updated_;
    done_at_start_ = done_;
  }
}

void ProgressBar::keep_drawing(const std::stop_token& stop) {
  std::condition_variable_any timer;
  std::unique_lock lock(mutex_);
  const auto stopped = [&] { return stop.stop_requested(); };
  while (!timer.wait_for(lock, stop, std::chrono::milliseconds(100), stopped)) {
    // Wrapping is off while it is drawn, so a narrow terminal cuts the line and does not scroll.
    if (total_ > 0) std::fputs(fmt::format("\r\x1b[?7l{}\x1b[K\x1b[?7h", line()).c_str(), stderr);
  }
  std::fputs("\r\x1b[K", stderr);
}

std::string ProgressBar::line() const {
  constexpr uint64_t width = 24;
  std::string eta = "--:--";
  if (done_ > done_at_start_) {
    const double share_left = static_cast<double>(total_ - done_) / (done_ - done_at_start_);
    const auto left = (updated_ - started_) * share_left - (Clock::now() - updated_);
    const int64_t seconds = std::max(std::chrono::ceil<std::chrono::seconds>(left).count(), 0L);
    eta = fmt::format("{}:{:02}", seconds / 60, seconds % 60);
  }
  return fmt::format("[{:<{}}] {:3}%  ETA {}  {}{}", std::string(width * done_ / total_, '#'),
                     width, 100 * done_ / total_, eta, title_,
                     failures_ > 0 ? ", " + format_count(failures_, "failure") : "");
}

}  // namespace puzzlebench
