// Sets the strategies of one run beside those of another.
#include <fmt/format.h>

#include <algorithm>

#include "core/base/input_error.hpp"
#include "results/summary.hpp"
#include "results/units.hpp"

namespace puzzlebench {

std::string content_key(const CorpusRecord& corpus) {
  return fmt::format("{} {} {} {} {}", corpus.puzzle, corpus.task, corpus.limit, corpus.instances,
                     corpus.hash);
}

void Summary::add_join_warning(const std::string& warning) {
  if (std::ranges::count(join_warnings_, warning) == 0) join_warnings_.push_back(warning);
}

// A corpus is known by its name or else by its content, since a run without a manifest names it
// after a file. One that is new goes at the end.
size_t Summary::place_corpus(const CorpusRecord& corpus, const std::string& directory) {
  auto found = std::ranges::find(run_.corpora, corpus.name, &CorpusRecord::name);
  if (found == run_.corpora.end())
    found = std::ranges::find(run_.corpora, content_key(corpus), content_key);
  if (found == run_.corpora.end()) return run_.corpora.size();
  if (content_key(*found) != content_key(corpus)) {
    throw InputError(
        fmt::format("{}: not the same run as {}, and cannot be joined to it: corpus {} has {}",
                    directory, parts_.front().directory, quote(corpus.name),
                    found->hash != corpus.hash ? "other instances" : "another task"));
  }
  if (found->time_limit_ns != corpus.time_limit_ns) {
    add_join_warning(fmt::format(
        "The runs have different time limits on {}, so their PAR-2 scores do not compare.",
        found->name));
  }
  return found - run_.corpora.begin();
}

// A strategy that both runs have is shown once, and tells how far the machine has drifted. It is
// shown twice if it has changed, or if a failure would be hidden otherwise.
std::optional<size_t> Summary::place_strategy(size_t corpus, StrategyRecord strategy, Tally tally) {
  std::vector<StrategyRecord>& strategies = run_.corpora[corpus].strategies;
  std::vector<Tally>& tallies = corpora_[corpus].tallies;
  const std::string& directory = parts_.back().directory;
  const auto same = std::ranges::find(strategies, strategy.name, &StrategyRecord::name);
  if (same != strategies.end() && same->hash == strategy.hash &&
      tally.failure_count + tally.doubt_count == 0) {
    constexpr double notable_drift = 1.1;
    const Tally& kept = tallies[same - strategies.begin()];
    const auto [before_ns, now_ns] = std::pair(kept.ns_per_instance(), tally.ns_per_instance());
    if (before_ns && now_ns &&
        (kept.time()->is_surely_below(*tally.time()) ||
         tally.time()->is_surely_below(*kept.time())) &&
        std::max(*before_ns, *now_ns) > notable_drift * std::min(*before_ns, *now_ns)) {
      add_join_warning(fmt::format("On {}, {} took {} as long in {}: the runs' conditions differ.",
                                   run_.corpora[corpus].name, strategy.name,
                                   format_factor(*now_ns / *before_ns), directory));
    }
    return std::nullopt;
  }
  if (same != strategies.end()) {
    strategy.name += fmt::format(" ({})", directory);
    strategy.sweep = {};
  }
  strategies.push_back(std::move(strategy));
  tallies.push_back(std::move(tally));
  return tallies.size() - 1;
}

std::vector<Summary::Placement> Summary::join(const Summary& other,
                                              const std::string& own_directory,
                                              const std::string& other_directory) {
  if (parts_.empty()) parts_.push_back({own_directory, run_.started});
  parts_.push_back({other_directory, other.run_.started});
  cpus_.insert(other.cpus_.begin(), other.cpus_.end());
  elapsed_ns_ += other.elapsed_ns_;
  run_.take_heavier_load(other.run_);
  run_.machine.has_fine_cpu_clock &= other.run_.machine.has_fine_cpu_clock;
  if (run_.format_version != other.run_.format_version) {
    add_join_warning(
        "A run in the oldest format has times that include start-up, and no intervals.");
  }

  std::vector<Placement> placements;
  for (const CorpusRecord& record : other.run_.corpora)
    placements.push_back({place_corpus(record, other_directory)});
  const size_t known = corpora_.size();
  if (std::ranges::count(placements, known, &Placement::corpus) == std::ssize(placements)) {
    throw InputError(fmt::format("{}: not the same run as {}, and they have no corpus in common",
                                 other_directory, own_directory));
  }
  for (size_t i = 0; i < placements.size(); ++i) {
    const CorpusRecord& record = other.run_.corpora[i];
    const CorpusSummary& theirs = other.corpora_[i];
    size_t& position = placements[i].corpus;
    if (position == known) {
      position = corpora_.size();
      run_.corpora.emplace_back(record).strategies.clear();
      corpora_.push_back({.finished_instances = theirs.finished_instances, .has_had_rounds = true});
    }
    CorpusSummary& ours = corpora_[position];
    ours.finished_instances = std::min(ours.finished_instances, theirs.finished_instances);
    ours.faults.insert(theirs.faults.begin(), theirs.faults.end());
    if (record.has_rounds && !theirs.has_had_rounds) {
      run_.corpora[position].has_rounds = true;
      ours.has_had_rounds = false;
    }
    for (const ChartedInstance& charted : theirs.charted) {
      if (std::ranges::count(ours.charted, charted.instance, &ChartedInstance::instance) == 0)
        ours.charted.push_back(charted);
    }
    for (size_t s = 0; s < theirs.tallies.size(); ++s) {
      Tally tally = theirs.tallies[s];
      tally.part = parts_.size() - 1;
      tally.single_times.times.clear();
      for (const auto& [instance, time_ns] : theirs.single_times_ns(s))
        tally.single_times.times.push_back({time_ns, instance});
      placements[i].strategies.push_back(
          place_strategy(position, record.strategies[s], std::move(tally)));
    }
  }
  return placements;
}

}  // namespace puzzlebench
