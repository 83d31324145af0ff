// Everything that the runner may ask of a puzzle. Instances and witnesses are canonical text:
// either one line without a line end, or rows that each end in a newline.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/answer_notation.hpp"
#include "core/base/answer_text.hpp"
#include "core/base/board_layout.hpp"
#include "core/base/family.hpp"
#include "core/base/instance_parser.hpp"
#include "core/base/random.hpp"
#include "core/base/witness_fault.hpp"

namespace puzzlebench {

// What `init` tries a program on, each as the keys of a manifest's `generate`.
struct Recipes {
  std::string_view easy, typical, edge = "family: edge";
  std::string_view unsolvable;               // Empty if every instance has a solution.
  std::string_view small = "family: small";  // Some have none, which plain search finds at once.
};

// Of a puzzle from outside, whose answers are text of any form and length that only its checker
// reads. Two of them may be the same solution.
struct FreeAnswerForm {
  std::string_view records,
      answers;  // What one instance is, and one answer: lines, blocks or files.
  std::vector<std::string> no_solution;
};

struct Witnessed {
  std::string_view instance, witness;
};

struct PuzzleFacts {
  std::string_view name;
  std::string_view summary;
  std::string_view format;  // The versioned name that plugins declare, such as "sudoku/1".
  // A format that covers the first and more, and what it adds. Optional.
  std::string_view wider_format, wider_summary;
  // An instance that takes any solver next to no work, and so shows its start-up. Optional.
  std::string_view easiest;
  // The second is for a program that is not shown the instances' headers, if they have any.
  Recipes recipes;
  std::optional<Recipes> headless_recipes;
  std::string_view default_strategy;
  std::vector<std::string_view> tasks;
  // Whom to ask for a second opinion, strongest first. Other bundled strategies come after these.
  std::vector<std::string_view> opinion_order;
  // Bundled for their second opinions. A corpus runs them only if it lists them.
  std::vector<std::string_view> only_if_listed;
  // A declared strategy whose word counts as a bundled one's. Optional.
  std::string_view reference;
  std::optional<FreeAnswerForm> free_answers;
};

// A task beyond solve and count, such as Minesweeper's probabilities. Its result is the lines that
// `solve` prints, none of them blank. It travels in the witness slot, ended by a NUL, under a claim
// with count 1; a claim with count 0 says that there is no solution. A result proves nothing.
class Analysis {
 public:
  // A faultless result, and how much it claims.
  struct Result {
    std::string_view text;
    bool is_exact = false;      // Its numbers have full precision, however short they are.
    bool is_heuristic = false;  // It may leave open what is certain.
  };

  virtual ~Analysis() = default;

  // Room for any result and its NUL.
  virtual size_t slot_size(std::string_view instance) const = 0;

  // What is wrong with the result on its face: its form, or a rule that every right one obeys.
  virtual std::optional<WitnessFault> find_fault(std::string_view instance,
                                                 std::string_view result) const = 0;

  // What a faultless result says of the number of solutions.
  virtual Bounds solutions_in(std::string_view result) const = 0;

  // How `result` contradicts `other`, beyond the tolerance.
  virtual std::optional<WitnessFault> find_difference(Result result, Result other) const = 0;

  // Whether `other` says all that `result` does, given that they do not differ.
  virtual bool is_repeated_by(Result result, Result other) const = 0;

  // Where `result` differs from `other`: narrower instances, whose solutions solve this one too and
  // may refute `result`.
  virtual std::vector<std::string> narrow(std::string_view /*instance*/, Result /*result*/,
                                          Result /*other*/) const {
    return {};
  }

  // What a valid solution proves to be wrong with the result.
  virtual std::optional<WitnessFault> refute_by_solution(Result /*result*/,
                                                         std::string_view /*witness*/) const {
    return std::nullopt;
  }

  // What the oracle proves to be wrong with `result`, looking only where `other` differs from it.
  virtual std::optional<WitnessFault> refute_by_oracle(std::string_view /*instance*/,
                                                       Result /*result*/, Result /*other*/) const {
    return std::nullopt;
  }

  // How many cells that the instance leaves open the result calls certain. It scores a heuristic.
  virtual uint64_t certain_cells(std::string_view /*instance*/, Result /*result*/) const {
    return 0;
  }

  // The referee's own result for a solvable instance, within the oracle's number of steps.
  virtual std::optional<std::string> by_oracle(std::string_view instance) const = 0;

  // A faultless result as a picture for a colour terminal.
  virtual std::string draw(std::string_view instance, std::string_view result) const = 0;
};

// All members may be called from many threads at once. An `instance` is canonical and valid.
class Puzzle {
 public:
  virtual ~Puzzle() = default;

  virtual const PuzzleFacts& facts() const = 0;

  // Of rules that are not part of this program, which it also checks. Throws InputError.
  virtual std::string rules_hash() const { return ""; }

  // A parser for one file.
  virtual std::unique_ptr<InstanceParser> make_parser() const = 0;

  // The same, told what a file leaves in doubt. Null if the puzzle has no use for those options.
  // Throws InputError.
  virtual std::unique_ptr<InstanceParser> make_parser_for(const ReadingOptions& /*options*/) const {
    return nullptr;
  }

  // With these, any number of instances like this one read back from their canonical text.
  virtual ReadingOptions options_to_read(std::string_view /*instance*/) const { return {}; }

  // The first of the puzzle's formats that covers the instance. It is the same for all instances of
  // one file, and for all of one recipe.
  virtual std::string_view format_of(std::string_view /*instance*/) const { return facts().format; }

  // `blank` is what the program's input had for a blank, or empty if it had the usual symbol. Null
  // for a puzzle with free answers.
  virtual std::unique_ptr<AnswerNotation> make_answer_notation(AnswerForm form,
                                                               std::string_view blank) const = 0;

  // PuzzleFacts::easiest for a solver that takes `instance`, but perhaps no other size of it.
  virtual std::string easiest_like(std::string_view /*instance*/) const {
    return std::string(facts().easiest);
  }

  virtual size_t witness_size(std::string_view instance) const = 0;

  // What is wrong with the witness ("row 3 has two 7s"), or nothing if it is a solution. The
  // witness has witness_size() bytes of any content. Two solutions differ if their bytes do.
  virtual std::optional<std::string> find_fault(std::string_view instance,
                                                std::string_view witness) const = 0;

  // The same for many. With free answers this is far quicker, and both may throw InputError.
  virtual std::vector<std::optional<std::string>> find_faults(
      std::span<const Witnessed> claims) const {
    std::vector<std::optional<std::string>> faults;
    faults.reserve(claims.size());
    for (const auto& [instance, witness] : claims) faults.push_back(find_fault(instance, witness));
    return faults;
  }

  // For reports to draw a failure. The witness is as for find_fault(), or empty if there is none.
  // Without this, a puzzle's failures are shown in words alone.
  virtual BoardLayout lay_out(std::string_view /*instance*/, std::string_view /*witness*/) const {
    return {};
  }

  // min(solutions, limit) by the referee's own search, which shares no code with any strategy.
  // Nothing if that takes more than a fixed number of steps, about a tenth of a second's worth.
  virtual std::optional<uint64_t> count_by_oracle(std::string_view instance,
                                                  uint64_t limit) const = 0;

  // Null for solve and count.
  virtual const Analysis* analysis(std::string_view /*task*/) const { return nullptr; }

  // Every bundled puzzle has `small`, which the oracle and plain backtracking settle at once, and
  // `edge`.
  virtual const std::vector<Family>& families() const = 0;

  // If not, shuffle() gives the instance itself.
  virtual bool has_isomorphs() const { return true; }

  // Overwrites `out` with a random isomorph: an instance with as many solutions.
  virtual void shuffle(std::string_view instance, Random& random, std::string& out) const = 0;

  // The valid instances one step simpler than this one, by number from 0, boldest step first.
  // Nothing past the last. Repeated steps always come to an end.
  virtual std::optional<std::string> simpler(std::string_view instance, uint64_t step) const = 0;
};

const std::vector<const Puzzle*>& all_puzzles();

}  // namespace puzzlebench
