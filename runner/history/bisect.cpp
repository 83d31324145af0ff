#include "runner/history/bisect.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "results/history/trend.hpp"

namespace puzzlebench {
namespace {

bool is_wrong(const Group& group) { return group.answers.new_failures > 0; }

bool is_dead(const Group& group) {
  const auto is_crash = [](const Failure& failure) { return failure.outcome == Outcome::crash; };
  return group.answers.answers_nothing && std::ranges::all_of(group.answers.listed, is_crash);
}

class Bisector {
 public:
  Bisector(const Manifest& manifest, const std::string& good, const std::string& bad,
           std::vector<std::string> corpora, GateSettings settings, const Progress& progress)
      : manifest_(manifest),
        repository_(repository_of(manifest)),
        bad_(repository_.commit_of(bad)),
        good_(repository_, manifest, checked_ancestor(repository_.commit_of(good))),
        corpora_(std::move(corpora)),
        settings_(std::move(settings)),
        progress_(progress) {}

  Bisection run() {
    good_.require_built();
    const Revision bad(repository_, manifest_, bad_);
    bad.require_built();
    Comparison whole = compare(good_, bad);
    if (whole.groups.empty())
      throw InputError("the bad commit has none of the strategies that the corpora list");
    if (whole.decision() != Decision::fail)
      return {Bisection::Kind::no_regression, {}, std::move(whole)};
    note_symptom(whole);

    // One misjudged commit leads the search astray, which the step at its end then shows.
    for (int tries = 2;;) {
      Bisection found{Bisection::Kind::not_narrowed, search(), whole};
      if (found.suspects.size() > 1) return found;
      found.comparison = step_at(found.suspects.front(), bad);
      const auto shows_it = [&](const Group& group) {
        return seeks_wrong_ ? is_wrong(group)
                            : group.decision == Decision::fail ||
                                  (group.timing && group.timing->ratio.lower > 1);
      };
      if (std::ranges::any_of(found.comparison.groups, shows_it))
        found.kind = Bisection::Kind::found;
      if (found.kind == Bisection::Kind::found || --tries == 0) return found;
      progress_("That commit is no worse than its parent, so the search begins again.");
    }
  }

 private:
  enum class Finding { good, bad, skipped };

  std::string checked_ancestor(std::string good) const {
    if (good != bad_ && repository_.is_ancestor(good, bad_)) return good;
    throw InputError("the good commit has to be an ancestor of the bad one");
  }

  Comparison compare(const Revision& baseline, const Revision& candidate) const {
    const auto baseline_of = [&](const std::string&, const std::string&) { return &baseline; };
    Comparison comparison = run_gate(
        plan_against(manifest_, baseline_of, candidate.strategies(), corpora_, failing_, scans_),
        settings_);
    comparison.names = {baseline.commit().hash.substr(0, 7), candidate.commit().hash.substr(0, 7)};
    return comparison;
  }

  // From now on, only what failed is tried, and only in the way that it failed.
  void note_symptom(const Comparison& whole) {
    seeks_wrong_ = std::ranges::any_of(whole.groups, is_wrong);
    corpora_.clear();
    double worst = 0;
    for (const Group& group : whole.groups) {
      if (seeks_wrong_ ? !is_wrong(group) : group.decision != Decision::fail) continue;
      corpora_.push_back(group.corpus);
      failing_.insert(group.strategy);
      seeks_no_answer_ |= is_dead(group);
      worst = std::max(worst, group.timing ? group.timing->ratio.median - 1 : 0);
    }
    if (seeks_wrong_) settings_.aim = GateSettings::Aim::answers_alone;
    // A step that is barely above the threshold would be judged by chance.
    if (worst > settings_.threshold)
      settings_.threshold = std::min(settings_.threshold, 0.7 * worst);
  }

  std::vector<Commit> search() const {
    std::vector<std::string> range{"--bisect-all", bad_, '^' + good_.commit().hash};
    std::set<std::string> skipped;
    while (true) {
      std::vector<std::string> left = repository_.list(range);  // The best to try comes first.
      for (std::string& line : left) line.erase(std::min(line.find(' '), line.size()));
      const auto next = std::ranges::find_if(left, [&](const std::string& hash) {
        return hash != range[1] && !skipped.contains(hash);
      });
      if (next == left.end()) break;
      const Finding finding = judge(*next, left.size());
      if (finding == Finding::good) range.push_back('^' + *next);
      if (finding == Finding::bad) range[1] = *next;
      if (finding == Finding::skipped) skipped.insert(*next);
    }
    range.front() = "--reverse";
    std::vector<Commit> suspects;
    for (const std::string& hash : repository_.list(range))
      suspects.push_back(repository_.describe(hash));
    return suspects;
  }

  Finding judge(const std::string& hash, size_t left) const {
    const Revision revision(repository_, manifest_, hash);
    const auto [finding, word] = weigh(revision);
    progress_(fmt::format("{} left; {}: {}", left, word, title_of(revision.commit())));
    return finding;
  }

  std::pair<Finding, std::string_view> weigh(const Revision& revision) const {
    const auto is_unbuilt = [&](const std::string& name) {
      return revision.failures().contains(name);
    };
    if (std::ranges::any_of(failing_, is_unbuilt))
      return {Finding::skipped, "skipped, as it does not build"};
    const std::vector<Group> groups = compare(good_, revision).groups;
    // A script with a syntax error is as a program that does not build.
    if (!seeks_no_answer_ && std::ranges::any_of(groups, is_dead))
      return {Finding::skipped, "skipped, as it does not run"};
    if (std::ranges::any_of(groups, is_wrong)) {
      if (seeks_wrong_) return {Finding::bad, "wrong"};
      return {Finding::skipped, "skipped, as it is wrong and so has no time"};
    }
    const auto is_slower = [&](const Group& group) {
      return group.decision == Decision::fail ||
             (group.decision == Decision::inconclusive && group.timing &&
              group.timing->ratio.median > 1 + settings_.threshold);
    };
    if (!seeks_wrong_ && std::ranges::any_of(groups, is_slower)) return {Finding::bad, "slower"};
    return {Finding::good, "good"};
  }

  Comparison step_at(const Commit& commit, const Revision& bad) const {
    const auto revision_of = [&](const std::string& hash,
                                 std::optional<Revision>& made) -> const Revision& {
      if (hash == good_.commit().hash) return good_;
      return hash == bad_ ? bad : made.emplace(repository_, manifest_, hash);
    };
    std::optional<Revision> made_parent;
    std::optional<Revision> made_own;
    const Revision& parent =
        revision_of(commit.parent.empty() ? good_.commit().hash : commit.parent, made_parent);
    return compare(parent.failures().empty() ? parent : good_, revision_of(commit.hash, made_own));
  }

  const Manifest& manifest_;
  Repository repository_;
  std::shared_ptr<KnownScans> scans_ = std::make_shared<KnownScans>();
  std::string bad_;
  Revision good_;
  std::vector<std::string> corpora_;
  GateSettings settings_;
  const Progress& progress_;
  std::set<std::string> failing_;  // Strategies.
  bool seeks_wrong_ = false, seeks_no_answer_ = false;
};

}  // namespace

Bisection bisect(const Manifest& manifest, const std::string& good, const std::string& bad,
                 const std::vector<std::string>& corpora, GateSettings settings,
                 const Progress& progress) {
  return Bisector(manifest, good, bad, corpora, std::move(settings), progress).run();
}

}  // namespace puzzlebench
