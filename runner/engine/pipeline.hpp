// The shape of every command that streams: read in order, work in parallel, deliver one at a time.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

namespace puzzlebench {

enum class Delivery { in_order, as_finished };

// `job` is below the job count, and no two calls of `work` have the same one at once.
template <class Item>
struct Stages {
  std::function<bool(Item&)> read;  // False when there is no more.
  std::function<void(Item&, unsigned job)> work;
  std::function<void(Item&)> deliver;
};

// Items in flight, which bounds memory. The spare ones keep jobs busy behind a slow item.
constexpr size_t items_in_flight(unsigned jobs) { return size_t{4} * jobs; }

// As run_pipeline, with each item a number below items_in_flight().
void run_numbered_pipeline(unsigned jobs, Delivery delivery, const Stages<const size_t>& stages);

// Items are reused, so they keep their buffers. An exception from `read` is rethrown once the items
// before it have been delivered; one from another stage halts all work first.
template <class Item>
void run_pipeline(unsigned jobs, Delivery delivery, const Stages<Item>& stages) {
  std::vector<Item> items(items_in_flight(jobs));
  run_numbered_pipeline(jobs, delivery,
                        {.read = [&](size_t item) { return stages.read(items[item]); },
                         .work = [&](size_t item, unsigned job) { stages.work(items[item], job); },
                         .deliver = [&](size_t item) { stages.deliver(items[item]); }});
}

}  // namespace puzzlebench
