#include "runner/supervise/halt.hpp"

#include <atomic>

namespace puzzlebench {
namespace {

std::atomic<bool> halted{false};
static_assert(decltype(halted)::is_always_lock_free, "a signal handler sets it");

}  // namespace

void request_halt() { halted = true; }

bool halt_requested() { return halted; }

}  // namespace puzzlebench
