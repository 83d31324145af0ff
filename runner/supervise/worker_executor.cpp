#include <algorithm>
#include <thread>

#include "runner/supervise/container.hpp"
#include "runner/supervise/halt.hpp"
#include "runner/supervise/watch.hpp"

namespace puzzlebench {
namespace {

class WorkerExecutor final : public Executor {
 public:
  WorkerExecutor(const Strategy& strategy, const Question& question, const SharedInput& input,
                 Limits limits)
      : strategy_(strategy), question_(question), input_(input), load_limits_(limits) {
    if (limits.memory_bytes) Container::own();  // From now on, a kill may be of a solver of ours.
  }

  uint32_t max_batch() override {
    if (!strategy_.description.family.empty()) return strategy_.max_batch();
    return worker().description().max_batch;
  }

  Attempt attempt(Range range, bool solo, Limits limits) override {
    assert(range.size() > 0 && range.end <= input_.size());
    if (is_paused_) end_worker();
    output_.reserve(input_.output_bytes());
    output_.forget_earlier_chunks(input_);
    protocol::Control& control = output_.control();
    control.cursor = range.begin;
    control.wind_up = control.awaits_children = control.stop = 0;
    control.counters = {};
    control.message[0] = '\0';
    std::fill(output_.claims() + range.begin, output_.claims() + range.end, pb_claim{});
    worker().send({input_.capacity(), output_.capacity(), input_.size(), range.begin, range.end,
                   solo ? 1U : 0U, strategy_.is_command ? 1U : 0U,
                   strategy_.is_command && !strategy_.starts_processes ? 1U : 0U,
                   range.size() == input_.size() && !solo ? limits.run_up : 0});
    const protocol::Times ready = worker_->ready_times();
    const bool is_fresh = !std::exchange(has_worked_, true);
    Attempt result =
        completed(watch_.emplace(worker(), output_, range, solo, takes_turns_).until_over(limits));
    result.cost.starts = !strategy_.starts_processes ? is_fresh : solo ? result.range.size() : 1;
    if (is_fresh && !strategy_.is_command) result.cost.ready_ns = ready.cpu_ns + ready.idle_ns;
    if (solo && !result.failure) read_latencies(result);
    return result;
  }

  Attempt resume(Limits limits) override {
    assert(is_paused_);
    worker_->set_paused(false);
    return completed(watch_->until_over(limits));
  }

  void take_turns() override { takes_turns_ = strategy_.is_command; }

  bool await_idle(std::chrono::nanoseconds patience) override {
    const auto deadline = std::chrono::steady_clock::now() + patience;
    while (worker_ && worker_->is_runnable()) {
      if (std::chrono::steady_clock::now() > deadline) return false;
      check_halt();
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    return true;
  }

  void end_worker() override {
    worker_.reset();
    is_paused_ = has_worked_ = false;
  }

  void read_claims(Range range, Claims& claims) const override {
    output_.read_claims(input_, range.begin, range.end, claims);
  }

 private:
  WorkerProcess& worker() {
    if (!worker_) worker_.emplace(strategy_, &question_, input_, output_, load_limits_);
    return *worker_;
  }

  Attempt completed(Attempt result) {
    result.log = worker_->log();
    result.ran_our_solver = output_.control().ran_our_solver != 0;
    is_paused_ = result.goes_on || (result.failure && result.failure->is_paused);
    if (result.failure && result.failure->outcome != Outcome::refused) {
      Container::own().check_limits();
    }
    if (!result.keeps_worker && !is_paused_) end_worker();
    return result;
  }

  void read_latencies(Attempt& result) const {
    const std::span own =
        std::span(output_.control().latencies_ns).subspan(result.range.begin, result.range.size());
    result.latencies_ns = own;
    if (watch_->suspended_ns() == 0) return;
    float& struck = *std::ranges::max_element(own);
    struck = std::max(struck - static_cast<float>(watch_->suspended_ns()), 0.0F);
  }

  const Strategy& strategy_;
  const Question& question_;
  const SharedInput& input_;
  Limits load_limits_;
  SharedOutput output_;
  std::optional<WorkerProcess> worker_;
  std::optional<Watch> watch_;
  bool is_paused_ = false, has_worked_ = false, takes_turns_ = false;
};

}  // namespace

ExecutorMaker worker_executors(const Strategy& strategy, const Question& question,
                               const SharedInput& input, Limits limits) {
  return
      [&, limits] { return std::make_unique<WorkerExecutor>(strategy, question, input, limits); };
}

}  // namespace puzzlebench
