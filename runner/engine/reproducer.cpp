#include "runner/engine/reproducer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/base/answer_text.hpp"
#include "core/base/files.hpp"
#include "core/base/hash.hpp"
#include "runner/plan/replay_manifest.hpp"

namespace puzzlebench {
namespace {

namespace fs = std::filesystem;

// Safe in a path and in a shell, and different for different names.
std::string file_name_part(const std::string& name) {
  constexpr size_t longest = 60;
  std::string safe = name.substr(0, longest);
  std::ranges::replace_if(
      safe, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  return safe == name ? name : fmt::format("{}_{:.6}", safe, Hasher().add(name).digest());
}

std::string shell_word(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? R"('\'')" : std::string(1, letter);
  return word + "'";
}

// A dispute needs the rivals too.
std::vector<const Entrant*> parties(const Reproducer& failure) {
  std::vector<const Entrant*> entrants{&failure.entrant};
  for (const Entrant& rival : failure.corpus.entrants) {
    if (failure.claim.outcome == Outcome::disputed && &rival != &failure.entrant)
      entrants.push_back(&rival);
  }
  return entrants;
}

// Empty if the fault is in none of the claim's witnesses.
std::string_view refuted_witness(const Reproducer& failure) {
  const Question& question = failure.corpus.settings.question;
  const Claim& claim = failure.claim;
  if (claim.slots == nullptr || question.analysis != nullptr) return {};
  for (size_t i = 0; i < std::min<size_t>(claim.witnesses, question.witnesses); ++i) {
    if (question.puzzle->find_fault(failure.instance, claim.witness(i))) return claim.witness(i);
  }
  return {};
}

void write_answer(const fs::path& folder, const Reproducer& failure) {
  const Question& question = failure.corpus.settings.question;
  std::string answer;
  append_answer(answer, question, failure.claim, false);
  write_file(folder / answer_file, answer);

  const std::string_view witness = refuted_witness(failure);
  if (!answer.starts_with(witness)) write_file(folder / witness_file, witness);
  const DrawingRecord drawing{question.puzzle->lay_out(failure.instance, witness),
                              !witness.empty()};
  write_file(folder / drawing_file, to_text(drawing));
}

}  // namespace

std::string write_reproducer(const fs::path& run_directory, const Reproducer& failure) {
  const std::string& corpus = failure.corpus.settings.name.text;
  const std::string& strategy = failure.entrant.strategy.name;
  const Finding& finding = failure.finding;
  const fs::path relative =
      fs::path(failures_folder) /
      fmt::format("{}.{}.{}", file_name_part(corpus), file_name_part(strategy), finding.instance);
  const fs::path folder = run_directory / relative;
  fs::create_directories(folder);

  std::string instance;
  append_record(instance, failure.instance, false);
  write_file(folder / instance_file, instance);
  write_answer(folder, failure);
  write_file(folder / log_file, failure.log);
  write_file(folder / replay_file,
             replay_manifest(failure.corpus, parties(failure), instance_file));
  write_file(
      folder / "README.txt",
      fmt::format("{} on instance {} of {}\n{}: {}\n\nIf it passes alone, the fault depends on the "
                  "instances "
                  "that the same process had before it. To replay it:\n\npuzzlebench run {}\n",
                  printable(strategy), finding.instance, printable(corpus),
                  name_of(failure.claim.outcome), printable(finding.reason),
                  shell_word(fs::absolute(folder / replay_file).string())));
  return relative;
}

}  // namespace puzzlebench
