#include "results/study.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "results/claimed_counts.hpp"
#include "results/units.hpp"

namespace puzzlebench {
namespace {

// Equal for the shards of one run.
std::set<std::string> line_up_of(const RunRecord& run, bool with_hashes) {
  std::set<std::string> strategies;
  for (const CorpusRecord& corpus : run.corpora) {
    for (const StrategyRecord& strategy : corpus.strategies)
      strategies.insert(strategy.name + '\n' + (with_hashes ? strategy.hash : ""));
  }
  return strategies;
}

// Shards whose solver has changed are still meant as one run, and are refused as such.
std::vector<StoredRun> group_into_runs(std::vector<StoredShard> shards) {
  const bool are_whole = std::ranges::all_of(
      shards, [](const StoredShard& one) { return one.record.shard.count == 1; });
  std::vector<std::vector<StoredShard>> groups;
  std::map<std::set<std::string>, size_t> positions;
  for (StoredShard& shard : shards) {
    const auto [found, is_new] =
        positions.emplace(line_up_of(shard.record, are_whole), groups.size());
    if (is_new) groups.emplace_back();
    groups[found->second].push_back(std::move(shard));
  }
  std::vector<StoredRun> runs;
  for (size_t i = 0; i < groups.size(); ++i) try {
      runs.emplace_back(std::in_place, groups[i]);
    } catch (const InputError& error) {
      if (groups.size() == 1) throw;
      throw InputError(fmt::format("{} ({} has other strategies, so it is not the same run)",
                                   error.what(),
                                   groups[i == 0 ? 1 : 0].front().directory.string()));
    }
  return runs;
}

// The entries whose instances reach into those from `begin` to just before `end`.
template <class Entry, class Visit>
void for_each_overlap(const std::map<uint64_t, Entry>& entries, uint64_t begin, uint64_t end,
                      Visit visit) {
  auto at = entries.upper_bound(begin);
  if (at != entries.begin() && std::prev(at)->second.end > begin) --at;
  for (; at != entries.end() && at->first < end; ++at)
    visit(std::max(begin, at->first), std::min(end, at->second.end), at->second);
}

// `reasons` is by position in the chunk.
void dispute_unproved(ChunkResult& result, uint64_t first,
                      const std::map<uint64_t, std::string_view>& reasons) {
  constexpr size_t max_findings = 20;
  std::vector<Streak> streaks;
  uint64_t index = 0;
  size_t findings = 0;
  for (const auto [stored, length] : result.outcomes) {
    for (const uint64_t end = index + length; index < end; ++index) {
      const bool is_hit =
          is_accepted(stored) && stored != Outcome::verified && reasons.contains(index);
      const Outcome outcome = is_hit ? Outcome::disputed : stored;
      if (streaks.empty() || streaks.back().outcome != outcome) streaks.push_back({outcome});
      ++streaks.back().length;
      if (!is_hit) continue;
      auto found = std::ranges::find(result.findings, first + index + 1, &Finding::instance);
      if (found != result.findings.end()) {
        found->reason = reasons.at(index);
      } else if (findings++ < max_findings) {
        result.findings.push_back({first + index + 1, "", std::string(reasons.at(index))});
      }
    }
  }
  result.outcomes = std::move(streaks);
}

std::string describe_count(uint64_t count, const CorpusRecord& corpus) {
  if (count == 0) return "no solution";
  if (corpus.task != "count") return "a solution";
  return (count == corpus.limit ? "at least " : "") + format_count(count, "solution");
}

}  // namespace

Study::Study(const std::vector<std::filesystem::path>& directories) {
  for (StoredRun& run : group_into_runs(load_shards(directories)))
    runs_.push_back({std::move(run)});
  std::set<std::string> lacking;
  if (runs_.size() > 1) {
    for (Run& run : runs_) run.read_claims(lacking);
  }
  for (Run& run : runs_) {
    for (const Run& other : runs_) {
      if (&other != &run) run.find_conflicts(other);
    }
    add_to_summary(run);
  }
  if (runs_.size() > 1) warn_of_uncompared(lacking);
}

void Study::add_to_summary(Run& run) {
  Summary own = run.stored.summarise([&](ChunkRecord& chunk) { run.dispute(chunk); });
  for (const CorpusSummary& corpus : own.corpora())
    run.counted_chunks.push_back(corpus.finished_chunks);
  if (summary_) {
    run.placements = summary_->join(own, runs_.front().directory(), run.directory());
    return;
  }
  for (const CorpusSummary& corpus : own.corpora()) {
    Summary::Placement placement{run.placements.size()};
    for (size_t i = 0; i < corpus.tallies.size(); ++i) placement.strategies.emplace_back(i);
    run.placements.push_back(std::move(placement));
  }
  summary_ = std::move(own);
}

// `lacking` gains the corpora of which some chunk has no counts.
void Study::Run::read_claims(std::set<std::string>& lacking) {
  for (const StoredShard& shard : stored.shards()) {
    shard.for_each_chunk([&](const ChunkRecord& chunk) {
      if (chunk.size == 0 || chunk.corpus >= record().corpora.size()) return;
      const std::string key = content_key(record().corpora[chunk.corpus]);
      if (chunk.counts.empty()) lacking.insert(key);
      std::map<uint64_t, Claimed>& own = claims[key];
      uint64_t position = chunk.first;
      for (const auto& [count, length] : parse_counts(chunk.counts)) {
        if (count) own[position] = {position + length, *count};
        position += length;
      }
    });
  }
}

void Study::Run::find_conflicts(const Run& other) {
  for (const CorpusRecord& corpus : record().corpora) {
    const std::string key = content_key(corpus);
    if (!other.claims.contains(key)) continue;
    for (const auto& [first, claimed] : claims[key]) {
      const uint64_t count = claimed.count;
      const auto compare = [&](uint64_t begin, uint64_t end, const Claimed& theirs) {
        if (theirs.count == count) return;
        Conflict& conflict = conflicts[key][begin];
        if (end <= conflict.end) return;
        conflict = {end, fmt::format("it claims {}, and the run in {} has {}",
                                     describe_count(count, corpus), other.directory(),
                                     describe_count(theirs.count, corpus))};
      };
      for_each_overlap(other.claims.at(key), first, claimed.end, compare);
    }
  }
}

void Study::Run::dispute(ChunkRecord& chunk) const {
  if (conflicts.empty() || chunk.corpus >= record().corpora.size()) return;
  const auto found = conflicts.find(content_key(record().corpora[chunk.corpus]));
  if (found == conflicts.end()) return;
  std::map<uint64_t, std::string_view> reasons;
  for_each_overlap(found->second, chunk.first, chunk.first + chunk.size,
                   [&](uint64_t begin, uint64_t end, const Conflict& conflict) {
                     for (; begin < end; ++begin) reasons[begin - chunk.first] = conflict.reason;
                   });
  if (reasons.empty()) return;
  for (ChunkResult& result : chunk.results) dispute_unproved(result, chunk.first, reasons);
}

// Proved claims cannot conflict. Of a task such as probabilities, only the counts are stored.
void Study::warn_of_uncompared(const std::set<std::string>& lacking) {
  std::vector<size_t> runs_on(summary_->corpora().size());
  for (const Run& run : runs_) {
    for (const Summary::Placement& placement : run.placements) ++runs_on[placement.corpus];
  }
  std::vector<std::string_view> names;
  for (size_t i = 0; i < runs_on.size(); ++i) {
    const CorpusRecord& corpus = summary_->run().corpora[i];
    const bool is_stored = (corpus.task == "solve" || corpus.task == "count") &&
                           !lacking.contains(content_key(corpus));
    const auto has_unproved = [](const Tally& tally) {
      return tally.counts.accepted() > tally.counts[Outcome::verified];
    };
    if (runs_on[i] > 1 && !is_stored &&
        std::ranges::any_of(summary_->corpora()[i].tallies, has_unproved)) {
      names.emplace_back(corpus.name);
    }
  }
  if (names.empty()) return;
  summary_->add_join_warning(fmt::format(
      "On {}, claims without proof were not compared between the runs; run the strategies "
      "together for that.",
      fmt::join(names, ", ")));
}

void Study::for_each_chunk(
    const std::function<void(const ChunkRecord&, const Summary::Placement&)>& visit) const {
  for (const Run& run : runs_) {
    for (const StoredShard& shard : run.stored.shards()) {
      shard.for_each_chunk([&](ChunkRecord& chunk) {
        // A live run may have gone on since it was summarised.
        if (chunk.size == 0 || !run.counted_chunks.at(chunk.corpus).contains(chunk.first)) return;
        run.dispute(chunk);
        visit(chunk, run.placements[chunk.corpus]);
      });
    }
  }
}

}  // namespace puzzlebench
