#include "runner/history/historian.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "results/history/levels.hpp"
#include "results/history/trend.hpp"
#include "results/report/wording.hpp"
#include "runner/plan/machine.hpp"

namespace puzzlebench {
namespace {

using GroupName = std::pair<std::string, std::string>;  // A corpus and a strategy.

Measurement measurement_of(const Group& group, const std::string& reference) {
  const AnswerChanges& answers = group.answers;
  Measurement measured{.corpus = group.corpus,
                       .strategy = group.strategy,
                       .corpus_hash = group.corpus_hash,
                       .reference = reference,
                       .failures = answers.new_failures + answers.old_failures,
                       .new_failures = answers.new_failures};
  if (const auto first = answers.listed.empty() ? answers.first_old : answers.listed.front()) {
    measured.first_failure = ListedFinding{name_of(first->outcome), first->finding}.sentence();
  }
  if (group.timing && group.timing->ratio.median > 0 && std::isfinite(group.timing->ratio.upper)) {
    measured.ratio = group.timing->ratio.median;
    measured.low = group.timing->ratio.lower;
    measured.high = group.timing->ratio.upper;
    measured.ns_per_instance = group.ns_per_instance.candidate.value_or(0);
  }
  return measured;
}

// Each counts by how precise it is. The interval still covers both.
void merge(Measurement& first, const Measurement& second) {
  if (second.ratio == 0) return;
  const auto weight_of = [](const Measurement& one) {
    return std::pow(std::max(one.high - one.low, 0.004), -2);
  };
  const double share = weight_of(second) / (weight_of(first) + weight_of(second));
  const double half_width = std::max(std::min(first.high - first.low, second.high - second.low),
                                     std::abs(first.ratio - second.ratio)) /
                            2;
  first.ratio = std::lerp(first.ratio, second.ratio, share);
  first.low = std::max(first.ratio - half_width, 0.0);
  first.high = first.ratio + half_width;
}

class Historian {
 public:
  Historian(const Manifest& manifest, const std::filesystem::path& folder,
            const std::vector<std::string>& corpora, GateSettings settings,
            const Progress& progress)
      : manifest_(manifest),
        folder_(folder),
        corpora_(corpora),
        settings_(std::move(settings)),
        progress_(progress),
        repository_(repository_of(manifest)) {
    settings_.aim = GateSettings::Aim::measurement;
    for (const CommitRecord& record : read_history(folder)) note(record);
  }

  void add(std::vector<std::string> range) {
    range.insert(range.begin(), {"--first-parent", "--reverse"});
    std::vector<std::string> commits = repository_.list(range);
    if (commits.empty() && stored_.empty()) throw InputError("that range has no commit");
    std::erase_if(commits, [&](const std::string& hash) { return stored_.contains(hash); });
    create_directories(folder_);
    for (size_t i = 0; i < commits.size(); ++i) {
      const auto revision = revision_of(repository_.commit_of(commits[i]));
      progress_(fmt::format("{} of {}{}: {}", i + 1, commits.size(),
                            revision->failures().empty() ? "" : ", which does not build",
                            title_of(revision->commit())));
      waiting_.push_back(measure(*revision));
      if (!revision->failures().empty())
        last_failure_.emplace(revision->failures().begin()->second);
      if (!waiting_.back().measurements.empty() || can_build_a_reference()) store_waiting();
      forget_all_but_references();
    }
    if (waiting_.empty()) return;
    if (last_failure_) throw BuildFailed(*last_failure_);
    throw InputError("no commit of that range has a strategy that the corpora list");
  }

 private:
  void note(const CommitRecord& record) {
    stored_.insert(record.commit.hash);
    for (const Measurement& measured : record.measurements) {
      if (measured.ratio > 0) last_[{measured.corpus, measured.strategy}] = measured;
    }
  }

  // Until something has built, the fault may be this machine's, and must not be stored for good.
  void store_waiting() {
    for (const CommitRecord& record : std::exchange(waiting_, {})) {
      add_to_history(folder_, record);
      note(record);
    }
  }

  bool can_build_a_reference() {
    return std::ranges::any_of(
        last_, [&](const auto& last) { return reference_of(last.first) != nullptr; });
  }

  std::shared_ptr<const Revision> revision_of(const std::string& hash) {
    std::shared_ptr<const Revision>& known = revisions_[hash];
    if (!known) known = std::make_shared<Revision>(repository_, manifest_, hash);
    return known;
  }

  void forget_all_but_references() {
    std::erase_if(revisions_, [&](const auto& known) {
      return std::ranges::none_of(
          last_, [&](const auto& last) { return last.second.reference == known.first; });
    });
  }

  // Null if there is none yet, or it cannot be had here.
  const Revision* reference_of(const GroupName& name) {
    // A corpus that is never timed borrows the reference of one that is.
    const bool borrows = std::ranges::any_of(manifest_.corpora, [&](const CorpusSettings& corpus) {
      return corpus.name.text == name.first && corpus.verdicts_only;
    });
    const auto has_strategy = [&](const auto& other) { return other.first.second == name.second; };
    const auto last = borrows ? std::ranges::find_if(last_, has_strategy) : last_.find(name);
    if (last == last_.end()) return nullptr;
    const std::string& hash = last->second.reference;
    if (!revisions_.contains(hash) && !repository_.has_commit(hash)) {
      if (repository_.is_shallow()) repository_.commit_of(hash);  // Says how to get it.
      return nullptr;
    }
    const Revision* const reference = revision_of(hash).get();
    return find_strategy(reference->strategies(), name.second) != nullptr ? reference : nullptr;
  }

  // A commit that has no reference is its own, and becomes that of the later ones if it can be
  // timed.
  std::vector<Measurement> pair_with_references(const Revision& revision,
                                                const std::vector<std::string>& corpora,
                                                const std::set<std::string>& only = {}) {
    const auto baseline_of = [&](const std::string& corpus, const std::string& strategy) {
      const Revision* const reference = reference_of({corpus, strategy});
      return reference != nullptr ? reference : &revision;
    };
    std::vector<Measurement> all;
    for (const Group& group : run_gate(plan_against(manifest_, baseline_of, revision.strategies(),
                                                    corpora, only, scans_),
                                       settings_)
                                  .groups) {
      all.push_back(
          measurement_of(group, baseline_of(group.corpus, group.strategy)->commit().hash));
    }
    return all;
  }

  CommitRecord measure(const Revision& revision) {
    CommitRecord record{revision.commit(), harness_build(), cpu_,
                        pair_with_references(revision, corpora_)};
    for (const auto& [name, failure] : revision.failures()) record.unbuilt.push_back(name);
    // What looks like a step is measured again, so that one bad moment makes none.
    for (Measurement& measured : record.measurements) {
      const auto last = last_.find({measured.corpus, measured.strategy});
      if (last == last_.end() || measured.ratio == 0 ||
          std::abs(std::log(measured.ratio / last->second.ratio)) < least_step)
        continue;
      for (const Measurement& again :
           pair_with_references(revision, {measured.corpus}, {measured.strategy})) {
        merge(measured, again);
      }
    }
    return record;
  }

  const Manifest& manifest_;
  const std::filesystem::path& folder_;
  const std::vector<std::string>& corpora_;
  GateSettings settings_;
  const Progress& progress_;
  Repository repository_;
  std::shared_ptr<KnownScans> scans_ = std::make_shared<KnownScans>();
  std::string cpu_ = this_machine().cpu;
  std::set<std::string> stored_;
  std::map<GroupName, Measurement> last_;  // That had a time.
  std::map<std::string, std::shared_ptr<const Revision>> revisions_;
  std::vector<CommitRecord> waiting_;
  std::optional<BuildFailed> last_failure_;
};

}  // namespace

void extend_history(const Manifest& manifest, const std::vector<std::string>& range,
                    const std::filesystem::path& folder, const std::vector<std::string>& corpora,
                    GateSettings settings, const Progress& progress) {
  Historian(manifest, folder, corpora, std::move(settings), progress).add(range);
}

}  // namespace puzzlebench
