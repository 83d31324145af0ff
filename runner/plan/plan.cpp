#include "runner/plan/plan.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <random>
#include <span>

#include "core/base/hash.hpp"
#include "runner/plan/corpus_files.hpp"
#include "runner/plan/machine.hpp"
#include "runner/plan/sweep.hpp"
#include "runner/supervise/worker_process.hpp"

namespace puzzlebench {
namespace {

const Strategy& strategy_named(const PlacedText& name, const Strategies& known) {
  std::vector<std::string_view> names;
  names.reserve(known.size());
  for (const Strategy& strategy : known) names.emplace_back(strategy.name);
  return known[name.place.blame([&] { return read_choice("strategy", name.text, names); })];
}

std::vector<std::string> selected_names(const std::vector<std::string>& typed,
                                        const std::vector<SweepRecord>& variants) {
  std::vector<PlacedText> names;
  names.reserve(typed.size());
  for (const std::string& name : typed) names.push_back({name});
  return unplaced(with_variants(names, variants));
}

bool selects(const std::vector<std::string>& selected, std::string_view name) {
  return selected.empty() || std::ranges::count(selected, name) > 0;
}

Strategies listed_strategies(const CorpusSettings& corpus, const Strategies& known) {
  Strategies listed;
  for (const PlacedText& name : corpus.strategies) {
    const Strategy& strategy = strategy_named(name, known);
    if (const auto cause = strategy.find_inability(corpus.question)) name.place.refuse(*cause);
    if (find_strategy(listed, name.text) != nullptr) {
      name.place.refuse(fmt::format("strategy {} is listed twice", quote(name.text)));
    }
    listed.push_back(strategy);
  }
  if (corpus.strategies.empty()) {
    std::ranges::copy_if(known, std::back_inserter(listed), [&](const Strategy& strategy) {
      const auto& left_out = corpus.question.puzzle->facts().only_if_listed;
      if (strategy.is_bundled() && std::ranges::count(left_out, strategy.name) > 0) return false;
      return !strategy.find_inability(corpus.question);
    });
  }
  if (listed.empty()) corpus.name.place.refuse("no strategy does this corpus's task");
  for (const PlacedText& name : corpus.may_time_out) strategy_named(name, known);
  for (const PlacedText& name : corpus.may_be_unconfirmed) strategy_named(name, known);
  return listed;
}

// It gives second opinions even where the corpus does not list it.
Strategies references_for(const CorpusSettings& corpus, const Strategies& known) {
  const std::string_view name = corpus.question.puzzle->facts().reference;
  const Strategy* const found = name.empty() ? nullptr : find_strategy(known, name);
  if (found == nullptr) return {};
  if (const auto cause = found->find_inability(corpus.question)) corpus.name.place.refuse(*cause);
  Strategy reference = *found;
  reference.is_reference = true;
  return {reference};
}

class Planner {
 public:
  explicit Planner(const Selection& selection) : selection_(selection) {}

  void add(const Manifest& manifest) {
    inputs_.emplace_back(manifest.path);
    std::ranges::copy(manifest.swept_corpora, std::back_inserter(swept_corpora_));
    std::ranges::copy(manifest.swept_strategies, std::back_inserter(swept_strategies_));
    Strategies declared;
    // One build may replace the files of another strategy.
    for (const Declaration& declaration : manifest.declarations)
      selection_.builds->run(declaration);
    for (const Declaration& declaration : manifest.declarations) {
      if (find_strategy(selection_.extra_strategies, declaration.name.text) != nullptr) continue;
      declared.push_back(resolve(declaration));
    }
    const std::vector<std::string> selected = selected_names(selection_.corpora, swept_corpora_);
    for (const CorpusSettings& corpus : manifest.corpora) {
      if (std::ranges::count(corpus_names_, corpus.name.text) > 0) {
        corpus.name.place.refuse(fmt::format("two corpora are named {}", quote(corpus.name.text)));
      }
      corpus_names_.emplace_back(corpus.name.text);
      CorpusSettings found = corpus;
      if (selects(selected, corpus.name.text)) find_files(found, pipe_copies_);
      for (const PlacedText& file : found.files) inputs_.emplace_back(file.text);
      const Strategies known = known_to(found, declared);
      plan_.push_back({found, listed_strategies(found, known), references_for(found, known)});
    }
    for (const Strategy& strategy : declared) {
      check_useful(strategy, std::span(plan_).last(manifest.corpora.size()));
    }
  }

  Plan finish() && {
    select();
    for (Corpus& corpus : plan_) complete(corpus);
    return std::move(plan_);
  }

 private:
  Strategies known_to(const CorpusSettings& corpus, const Strategies& declared) {
    Strategies known = registry_.bundled(*corpus.question.puzzle);
    for (const Strategy& strategy : declared) {
      if (find_strategy(known, strategy.name) != nullptr) {
        strategy.declaration->name.place.refuse(
            fmt::format("there is a strategy named {} already", quote(strategy.name)));
      }
      known.push_back(strategy);
    }
    for (const Strategy& extra : selection_.extra_strategies) {
      if (!extra.find_inability(corpus.question)) known.insert(known.begin(), extra);
    }
    return known;
  }

  // A solver that fits no corpus would be left out silently, and its author would see a pass.
  static void check_useful(const Strategy& declared, std::span<const Corpus> corpora) {
    std::optional<std::string> cause;
    for (const Corpus& corpus : corpora) {
      cause = declared.find_inability(corpus.settings.question);
      if (!cause) return;
    }
    declared.declaration->name.place.refuse(*cause + ", and fits no other corpus");
  }

  void select() {
    const std::vector<std::string> corpora = selected_names(selection_.corpora, swept_corpora_);
    const std::vector<std::string> strategies =
        selected_names(selection_.strategies, swept_strategies_);
    for (const std::string& name : corpora) read_choice("corpus", name, corpus_names_);
    std::erase_if(
        plan_, [&](const Corpus& corpus) { return !selects(corpora, corpus.settings.name.text); });
    Strategies listed;
    for (Corpus& corpus : plan_) {
      for (const Strategy& strategy : corpus.strategies) {
        if (find_strategy(listed, strategy.name) == nullptr) listed.push_back(strategy);
      }
      std::erase_if(corpus.strategies,
                    [&](const Strategy& strategy) { return !selects(strategies, strategy.name); });
      if (selection_.choose) corpus.strategies = selection_.choose(corpus.settings);
    }
    for (const std::string& name : strategies) strategy_named({name}, listed);
    std::erase_if(plan_, [](const Corpus& corpus) { return corpus.strategies.empty(); });
  }

  // Made ready once, it cannot decline in mid-run.
  static void make_ready(const Strategy& declared, const CorpusSettings& corpus) {
    declared.declaration->name.place.blame(
        [&] { describe(declared, &corpus.question, corpus.limits.for_worker()); });
  }

  void complete(Corpus& corpus) {
    const CorpusSettings& settings = corpus.settings;
    const Puzzle& puzzle = *settings.question.puzzle;
    puzzle.rules_hash();  // Rules that do not load are found before any work.
    for (const Strategy& reference : corpus.opinion_givers) make_ready(reference, settings);
    std::ranges::copy(registry_.opinion_givers(puzzle), std::back_inserter(corpus.opinion_givers));
    bool is_slow = false;
    for (Strategy& strategy : corpus.strategies) {
      strategy.may_time_out =
          std::ranges::count(settings.may_time_out, strategy.name, &PlacedText::text) > 0;
      strategy.may_be_unconfirmed =
          std::ranges::count(settings.may_be_unconfirmed, strategy.name, &PlacedText::text) > 0;
      is_slow |= strategy.starts_processes && !strategy.batches;
      strategy.batches &= settings.batches;
      if (strategy.is_bundled()) continue;
      std::erase_if(strategy.files, [&](const SolverFile& file) {
        return !file.is_code && is_among(file.path, inputs_);
      });
      strategy.is_reference = strategy.name == puzzle.facts().reference;
      make_ready(strategy, settings);
    }
    for (const SweepRecord& variant : swept_strategies_) {
      if (find_strategy(corpus.strategies, variant.name())) corpus.sweeps[variant.name()] = variant;
    }
    selection_.scans->scan(corpus, is_slow);
  }

  const Selection& selection_;
  StrategyRegistry registry_;
  std::vector<std::string_view> corpus_names_;
  std::vector<std::filesystem::path>
      inputs_;  // Manifests and corpora, which are no solver's files.
  std::vector<SweepRecord> swept_corpora_, swept_strategies_;
  PipeCopies pipe_copies_;
  Plan plan_;
};

std::string describe_handling(const Corpus& corpus) {
  const CorpusSettings& settings = corpus.settings;
  return fmt::format(
      "chunk: {}, batch: {}, shuffle: {}{}",
      settings.chunk_instances ? std::to_string(*settings.chunk_instances) : "automatic",
      settings.batches, settings.shuffle_seed ? std::to_string(*settings.shuffle_seed) : "off",
      settings.copies ? fmt::format(", copies: {}", *settings.copies) : "");
}

CorpusRecord record_of(const Corpus& corpus) {
  const CorpusSettings& settings = corpus.settings;
  CorpusRecord record{.name = settings.name.text,
                      .puzzle = std::string(settings.question.puzzle->facts().name),
                      .task = settings.question.task,
                      .limit = settings.question.limit,
                      .instances = corpus.scan.instances,
                      .planned = corpus.scan.instances,
                      .source = corpus.scan.source,
                      .hash = corpus.scan.hash,
                      .time_limit_ns = static_cast<uint64_t>(settings.limits.time.count()),
                      .memory_limit_bytes = settings.limits.memory_bytes,
                      .has_rounds = !settings.is_sequence && !settings.verdicts_only,
                      .sweep = settings.sweep,
                      .handling = describe_handling(corpus)};
  if (const std::string& manifest = settings.name.place.file; !manifest.empty()) {
    record.manifest = std::filesystem::absolute(manifest).lexically_normal();
  }
  Hasher hasher;
  hasher.add(fmt::format("{:?} {} {} {} {} {} {} {} {} {} {}", record.name, record.puzzle,
                         record.task, record.limit, record.time_limit_ns, record.memory_limit_bytes,
                         settings.limits.timeouts.value_or(0), settings.expected.least,
                         settings.expected.most, corpus.scan.chunk_instances,
                         fmt::join(corpus.scan.file_instances, " ")));
  for (const Strategy& strategy : corpus.strategies) {
    record.strategies.push_back(strategy.record());
    if (corpus.sweeps.contains(strategy.name))
      record.strategies.back().sweep = corpus.sweeps.at(strategy.name);
    hasher.add(fmt::format("{:?} {:?} {} {} {}", strategy.name, strategy.settings, strategy.batches,
                           strategy.may_time_out, strategy.may_be_unconfirmed));
  }
  if (const std::string rules = settings.question.puzzle->rules_hash(); !rules.empty()) {
    hasher.add(rules);
    record.handling += ", rules: " + rules;
  }
  record.settings_hash = hasher.digest();
  return record;
}

}  // namespace

void KnownScans::scan(Corpus& corpus, bool slow) {
  const CorpusSettings& settings = corpus.settings;
  Known& known = known_[{settings.name.text, slow}];
  const auto stamp = [](const PlacedText& file) { return stamp_of(file.text); };
  if (known.scan.instances == 0 ||
      !std::ranges::equal(settings.files, known.scan.file_stamps, {}, stamp)) {
    known.scan = scan_corpus(settings, slow);
    if (settings.copies) known.copies = make_copies(settings, slow, known.scan);
  }
  corpus.scan = known.scan;
  corpus.copies = known.copies;
}

Plan make_plan(const std::vector<Manifest>& manifests, const Selection& selection) {
  // In a namespace of processes without a /proc of its own, we would watch other processes.
  if (std::filesystem::read_symlink("/proc/self") != std::to_string(getpid())) {
    throw InputError("/proc is not that of this process, so no limit or time could be trusted");
  }
  Planner planner(selection);
  for (const Manifest& manifest : manifests) planner.add(manifest);
  return std::move(planner).finish();
}

RunRecord make_run_record(const Plan& plan, unsigned jobs) {
  std::random_device entropy;
  RunRecord run{.id = fmt::format("{:08x}{:08x}", entropy(), entropy()),
                .harness = harness_build(),
                .started = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                .jobs = jobs,
                .machine = this_machine()};
  for (const Corpus& corpus : plan) run.corpora.push_back(record_of(corpus));
  return run;
}

}  // namespace puzzlebench
