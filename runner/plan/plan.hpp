// What a run is going to do. Making a plan finds all bad input; after that it never changes.
#pragma once

#include <string>
#include <vector>

#include "results/records.hpp"
#include "runner/plan/catalogue.hpp"
#include "runner/plan/manifest.hpp"
#include "runner/plan/survey.hpp"

namespace puzzlebench {

struct Corpus {
  CorpusSettings settings;
  std::string manifest_hash;
  std::vector<Entrant> entrants;
  std::vector<Strategy> opinion_givers;  // Bundled, able and not among the entrants.
  Survey survey;
};

using Plan = std::vector<Corpus>;

// Names from the command line. An empty list selects everything.
struct Selection {
  std::vector<std::string> corpora, strategies;
};

bool has_entrant(const std::vector<Entrant>& entrants, std::string_view name);

// Throws InputError if two corpora share a name, or none has one of the selected names.
void check_corpus_names(const std::vector<Manifest>& manifests,
                        const std::vector<std::string>& selected);

// Its corpora's files, its plugins, and each word of a command, which may be a file.
std::vector<std::filesystem::path> files_named_by(const Manifest& manifest);

// Throws InputError.
Plan make_plan(const std::vector<Manifest>& manifests, const Selection& selection = {});

// Applies the corpus's `may_time_out` and `batch`.
void fit_to_corpus(Entrant& entrant, const CorpusSettings& corpus);

StrategyRecord strategy_record(const Entrant& entrant);
RunRecord make_run_record(const Plan& plan, unsigned jobs);

}  // namespace puzzlebench
