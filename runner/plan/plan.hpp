// What a command is going to do. Making a plan finds all bad input; after that it never changes.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "runner/plan/builds.hpp"
#include "runner/plan/copies.hpp"
#include "runner/plan/corpus_scan.hpp"
#include "runner/plan/registry.hpp"

namespace puzzlebench {

struct Corpus {
  CorpusSettings settings;
  std::vector<Strategy> strategies;
  std::vector<Strategy> opinion_givers;  // All the bundled ones, strongest first.
  CorpusScan scan;
  std::shared_ptr<const Copies> copies;       // Its instances, if the settings ask for copies.
  std::map<std::string, SweepRecord> sweeps;  // Of those strategies that are variants, by name.
};

using Plan = std::vector<Corpus>;

// Corpora that have been read, so that the plans for many commits read each only once. It serves
// one manifest.
class KnownScans {
 public:
  // Gives the corpus its scan and its copies. `slow` is as for scan_corpus().
  void scan(Corpus& corpus, bool slow);

 private:
  struct Known {
    CorpusScan scan;
    std::shared_ptr<const Copies> copies;
  };
  std::map<std::pair<std::string, bool>, Known> known_;
};

// How the command line changes what the manifests say.
struct Selection {
  std::vector<std::string> corpora, strategies;  // Names. An empty list selects everything.

  // Strategies that the manifests may name, also in place of those that they declare.
  std::vector<Strategy> extra_strategies;

  // The builds that have been run. Several plans may share them.
  std::shared_ptr<Builds> builds = std::make_shared<Builds>();

  std::shared_ptr<KnownScans> scans = std::make_shared<KnownScans>();  // Likewise.

  // If set, this gives each selected corpus its strategies. One that gets none is left out.
  std::function<std::vector<Strategy>(const CorpusSettings&)> choose;
};

// The manifests are checked whole, whatever is selected. Throws InputError.
Plan make_plan(const std::vector<Manifest>& manifests, const Selection& selection = {});

RunRecord make_run_record(const Plan& plan, unsigned jobs);

}  // namespace puzzlebench
