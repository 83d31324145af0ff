#include "runner/run/reproducer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "core/base/answer_text.hpp"
#include "core/base/files.hpp"
#include "core/base/hash.hpp"
#include "runner/run/replay.hpp"
#include "runner/run/replay_manifest.hpp"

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

// Empty if the fault is in none of the claim's witnesses. A result counts if it has their shape.
std::string_view refuted_witness(const Question& question, std::string_view instance,
                                 const Claim& claim) {
  if (claim.slots == nullptr) return {};
  if (question.analysis != nullptr) {
    const bool can_be_drawn = answer_form(question.task) == AnswerForm::marks &&
                              claim.witnesses > 0 &&
                              claim.result().size() == question.puzzle->witness_size(instance);
    return can_be_drawn ? claim.result() : "";
  }
  for (size_t i = 0; i < std::min<size_t>(claim.witnesses, question.witnesses); ++i) {
    if (question.puzzle->find_fault(instance, claim.witness(i))) return claim.witness(i);
  }
  return {};
}

void write_evidence(const fs::path& folder, const Question& question, std::string_view instance,
                    const Claim& claim, const std::vector<uint64_t>& offending) {
  std::string text;
  append_record(text, instance, false);
  write_file(folder / instance_file, text);
  text.clear();
  append_answer(text, question, claim, false);
  write_file(folder / answer_file, text);

  const std::string_view witness = refuted_witness(question, instance, claim);
  if (!text.starts_with(witness)) write_file(folder / witness_file, witness);
  const bool is_result = question.analysis != nullptr;
  DrawingRecord drawing{question.puzzle->lay_out(instance, is_result ? "" : witness),
                        !witness.empty()};
  if (is_result) drawing.layout.offending = offending;
  write_file(folder / drawing_file, to_text(drawing));
}

// The spans have passed, so the corpus is read again. Of a very long sequence, this keeps the end.
InstanceList read_sequence(const Corpus& corpus, const std::vector<Span>& spans,
                           size_t instance_bytes) {
  constexpr uint64_t max_sequence_bytes = uint64_t{32} << 20;
  std::vector<uint64_t> positions;
  for (size_t i = spans.size(); i-- > 0;) {
    for (uint64_t at = spans[i].end;
         at > spans[i].begin && positions.size() * instance_bytes < max_sequence_bytes;) {
      positions.push_back(--at);
    }
  }
  std::map<uint64_t, std::string> texts;
  for (const uint64_t position : positions) texts[position];
  ChunkSource source({&corpus, 1}, {});
  for (Chunk chunk; source.next(chunk) && chunk.first <= texts.rbegin()->first;) {
    auto wanted = texts.lower_bound(chunk.first);
    const auto end = texts.lower_bound(chunk.first + chunk.size);
    if (wanted != end) complete_chunk(corpus, chunk);
    for (; wanted != end; ++wanted) wanted->second = chunk.instances[wanted->first - chunk.first];
  }
  InstanceList sequence;
  std::ranges::reverse(positions);
  for (const uint64_t position : positions) sequence.add(texts[position]);
  return sequence;
}

// The strategy that failed comes first. A dispute needs the rivals too.
Corpus with_parties(const Corpus& corpus, size_t strategy, Outcome outcome) {
  Corpus parties = corpus;
  std::swap(parties.strategies.front(), parties.strategies[strategy]);
  if (outcome != Outcome::disputed) parties.strategies.resize(1);
  return parties;
}

struct Reproducer {
  Corpus parties;
  std::string suffix;  // Of the folder's name.
  Finding finding;
  std::string_view instance;
  Claim claim;
  std::string log;
  // What its process had met, shortest first. Each is read only if it is needed.
  std::vector<std::function<InstanceList()>> sequences;
  std::vector<uint64_t> offending;  // Where its result is wrong, if that is known.
};

// Tries the instance alone, which also shows what the solver prints on it, and then each sequence.
// Returns the first that fails or else the last, unless the instance is enough.
std::optional<InstanceList> find_needed_sequence(Reproducer& failure) {
  if (failure.sequences.empty() && (failure.log.empty() || failure.claim.slots == nullptr))
    return std::nullopt;
  InstanceList instances;
  instances.add(failure.instance);
  Replay replay(failure.parties);
  if (replay.find_failure(instances)) {
    failure.log = replay.log();
    return std::nullopt;
  }
  for (const auto& read : failure.sequences) {
    instances = read();
    if (&read == &failure.sequences.back() || replay.find_failure(instances)) return instances;
  }
  return std::nullopt;
}

// A corpus of several files may mix what one file cannot.
InstanceList those_read_with(const ReadingOptions& options, const Puzzle& puzzle,
                             const InstanceList& instances) {
  InstanceList kept;
  for (size_t i = 0; i < instances.size(); ++i) {
    if (puzzle.options_to_read(instances[i]) == options) kept.add(instances[i]);
  }
  return kept;
}

std::string write_folder(const fs::path& run_directory, Reproducer failure) {
  CorpusSettings& corpus = failure.parties.settings;
  const std::string& strategy = failure.parties.strategies.front().name;
  const fs::path relative =
      fs::path(failures_folder) / fmt::format("{}.{}.{}", file_name_part(corpus.name.text),
                                              file_name_part(strategy), failure.suffix);
  const fs::path folder = run_directory / relative;
  fs::create_directories(folder);
  write_evidence(folder, corpus.question, failure.instance, failure.claim, failure.offending);
  const Puzzle& puzzle = *corpus.question.puzzle;
  corpus.reading = puzzle.options_to_read(failure.instance);
  std::optional<InstanceList> sequence = find_needed_sequence(failure);
  if (sequence) sequence = those_read_with(corpus.reading, puzzle, *sequence);
  corpus.is_sequence = sequence.has_value();
  if (sequence) write_file(folder / sequence_file, text_of(*sequence));
  write_file(folder / log_file, failure.log);
  write_file(folder / replay_file,
             replay_manifest(failure.parties, folder, sequence ? sequence_file : instance_file));
  write_file(
      folder / "README.txt",
      fmt::format(
          "{} on instance {} of {}\n{}: {}\n\n{}To replay it, run {} in this folder. If "
          "the folder has been moved on its own, do so from the solver's project. Where "
          "it was written, that is:\n\npuzzlebench run {}\n",
          printable(strategy), failure.finding.instance, printable(corpus.name.text),
          name_of(failure.claim.outcome), printable(failure.finding.reason),
          sequence ? "It does not fail alone, so the replay is of what its process had met.\n" : "",
          replay_file, shell_word(fs::absolute(folder / replay_file).string())));
  return relative;
}

}  // namespace

std::string text_of(const InstanceList& instances) {
  std::string text;
  for (size_t i = 0; i < instances.size(); ++i) {
    append_record(text, instances[i], i > 0 && has_rows(instances[i]));
  }
  return text;
}

std::string write_reproducer(const fs::path& run_directory, const JudgedChunk& judged,
                             size_t strategy, size_t index) {
  const Execution& execution = *judged.executions[strategy];
  const Claim& claim = execution.claims[index];
  const uint64_t position = judged.chunk.first + index;
  const std::string_view instance = judged.chunk.instances[index];
  Reproducer failure{with_parties(judged.corpus, strategy, claim.outcome),
                     std::to_string(position + 1),
                     judged.chunk.finding(index, execution.claims.reasons.at(index)),
                     instance,
                     claim,
                     execution.origin_of(position).log};
  if (const auto& cells = execution.claims.offending; cells.contains(index))
    failure.offending = cells.at(index);
  const auto add_sequence = [&](const std::vector<Span>& spans) {
    failure.sequences.emplace_back([&judged, spans, instance] {
      return read_sequence(judged.corpus, spans, instance.size());
    });
  };
  // Its own batch comes first, as only that is sure to be cut in the same way again.
  const std::vector<Span> spans = execution.sequence_up_to(position);
  if (spans.back().end > spans.back().begin + 1) add_sequence({spans.back()});
  if (spans.size() > 1) add_sequence(spans);
  return write_folder(run_directory, std::move(failure));
}

std::string write_reproducer(const fs::path& run_directory, const Corpus& corpus,
                             const LateFailure& late) {
  Reproducer failure{with_parties(corpus, late.strategy, late.failure.outcome),
                     "timing",
                     late.failure.finding,
                     late.instance,
                     late.claim,
                     late.log};
  for (const InstanceList* sequence : {&late.batch, &late.sequence}) {
    if (sequence->size() > 1) failure.sequences.emplace_back([sequence] { return *sequence; });
  }
  return write_folder(run_directory, std::move(failure));
}

}  // namespace puzzlebench
