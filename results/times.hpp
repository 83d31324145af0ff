// From measurements to the time of a strategy on a corpus, and from times to ranks.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "results/records.hpp"

namespace puzzlebench {

// The size that Student's t exceeds with a chance of `risk`. There is at least one degree of
// freedom.
double t_quantile(double degrees, double risk = 0.05);

Estimate around(double value, double half_width);

double median_of(std::vector<double> values);

struct Mean {
  double value, standard_error;
};

// Of at least two values.
Mean mean_of(std::span<const double> values);

// From at least two rounds. It is their median, which a machine's stalls do not move, unless a cost
// that strikes at random, such as a garbage collector's, makes their mean really different.
Estimate estimate_from(const std::vector<double>& rounds);

// From one pass, after `startup_ns` was taken off it. Both are for each instance.
Estimate estimate_from_one_pass(double work_ns, double startup_ns);

// From the time of an instance in at least two rounds of that many. It allows for what only rounds
// of microseconds feel.
Estimate estimate_from_rounds_of(size_t instances, std::vector<double> instance_ns);

// Whether more rounds would gain little.
bool is_tight(Estimate estimate);

// For each instance, in nanoseconds.
struct Time {
  enum class Kind {
    steady,
    at_most,   // Start-up could not be told from the work, or there were no rounds to do so.
    at_least,  // The strategy ran out of time.
    one_pass,  // From a run in format 1: with its start-up, and no interval.
  };

  Kind kind;
  Estimate ns;

  bool is_ranked() const { return kind == Kind::steady || kind == Kind::one_pass; }
  bool is_surely_below(const Time& other) const { return ns.high < other.ns.low; }
};

// `total_ns` is what the instances took when they were judged, in `starts` processes.
Time steady_time(uint64_t instances, uint64_t total_ns, uint64_t starts,
                 const TimingRecord& timing);

}  // namespace puzzlebench
