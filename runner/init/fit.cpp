#include "runner/init/fit.hpp"

#include <algorithm>
#include <utility>

#include "runner/init/java_build.hpp"
#include "runner/init/no_solution.hpp"
#include "runner/init/python_functions.hpp"
#include "runner/plan/repository.hpp"

namespace puzzlebench {
namespace {

constexpr uint64_t typical_count = 100, other_count = 30;

constexpr std::chrono::milliseconds least_limit{500};

bool is_late(const std::optional<Miss>& miss) { return miss && miss->outcome == Outcome::timeout; }

// An interpreter is compiled too, but not by the solver's author.
bool is_compiled(const Command& command) {
  return std::ranges::any_of(command.find("the program").files, [](const SolverFile& file) {
    return file.is_code && (file.is_named || file.path.extension() == ".class") &&
           !file.name.starts_with("..") && !file.name.starts_with('/') && is_product(file.path);
  });
}

class Fitter {
 public:
  Fitter(const Puzzle& puzzle, const Command& typed, std::optional<uint64_t> size)
      : typed_(typed), trials_(puzzle, size) {}

  Fit run() && {
    const std::optional<Command> one = find_input(typed_, trials_, fit_.failed);
    if (!one) return std::move(fit_);
    command_ = find_input_for_many(typed_, *one, trials_).value_or(*one);
    const Recipes& recipes = recipes_for(command_, trials_.puzzle());
    if (!add_typical(recipes)) return std::move(fit_);
    // Plain backtracking takes for ever on some of the rest, and so does printing every solution.
    fit_.short_limit = trials_.time_limit =
        std::max<std::chrono::nanoseconds>(least_limit, 4 * trials_.quickest_answer());
    if (!recipes.unsolvable.empty()) learn(recipes);
    add_corpus("edge", recipes.edge);
    if (!recipes.unsolvable.empty()) add_corpus("unsolvable", recipes.unsolvable);
    fit_.command = command_;
    return std::move(fit_);
  }

 private:
  Texts unsolvable_among(std::string_view recipe, uint64_t count, size_t most) {
    Texts instances = trials_.generate(recipe, count);
    std::erase_if(instances, [&](const std::string& instance) {
      return trials_.puzzle().count_by_oracle(instance, 1) != 0;
    });
    instances.resize(std::min(instances.size(), most));
    return instances;
  }

  // The small ones come first, as even plain backtracking refutes them at once.
  void learn(const Recipes& recipes) {
    Texts plain = unsolvable_among(recipes.small, other_count, 3);
    std::ranges::copy(trials_.generate(recipes.unsolvable, 2), std::back_inserter(plain));
    command_ = learn_no_solution(command_, trials_.generate(recipes.easy, 3), plain,
                                 unsolvable_among(recipes.edge, other_count, other_count), trials_);
  }

  // Not every family has every size.
  bool can_generate(std::string_view recipe) const {
    try {
      return !trials_.generate(recipe, 1).empty();
    } catch (const InputError&) {
      return false;
    }
  }

  // False if the program gets one wrong. One that is too slow gets easy instances instead.
  bool add_typical(const Recipes& recipes) {
    const uint64_t count = command_.feeds_many ? typical_count : other_count;
    for (const std::string_view recipe : {recipes.typical, recipes.easy}) {
      if (!can_generate(recipe)) continue;
      FittedCorpus corpus = try_corpus("typical", recipe, count);
      const bool is_slow = std::exchange(corpus.is_slow, false);  // A run allows it more time.
      fit_.corpora = {corpus};
      if (corpus.miss) fit_.failed = {{command_, *corpus.miss}};
      if (!is_slow) return !corpus.miss;
    }
    return true;
  }

  // A time-out may hide a wrong answer, and the other way round, so both are looked for.
  void add_corpus(std::string name, std::string_view recipe) {
    constexpr int most_time_outs = 3;
    FittedCorpus& corpus =
        fit_.corpora.emplace_back(try_corpus(std::move(name), recipe, other_count));
    if (!corpus.is_slow && (!corpus.miss || command_.feeds_many)) return;
    Command one = command_;
    one.feeds_many = false;
    int time_outs = 0;
    for (const std::string& instance : trials_.generate(recipe, other_count)) {
      std::optional<Miss> miss = trials_.find_miss(one, instance);
      if (is_late(miss)) {
        corpus.is_slow = true;
        ++time_outs;
      } else if (!corpus.miss) {
        corpus.miss = std::move(miss);
      }
      if ((corpus.is_slow && corpus.miss) || time_outs == most_time_outs) break;
    }
  }

  // A batch cannot be sure which of its instances is to blame.
  FittedCorpus try_corpus(std::string name, std::string_view recipe, uint64_t count) {
    const Texts instances = trials_.generate(recipe, count);
    std::optional<Miss> miss = trials_.find_miss(command_, instances);
    if (miss && !is_late(miss) && command_.feeds_many) {
      Command one = command_;
      one.feeds_many = false;
      std::optional<Miss> alone = trials_.find_miss(one, miss->instance);
      if (!alone) alone = trials_.find_miss(one, instances);
      if (alone) {
        miss = alone;
      } else if (typed_.function.empty()) {
        command_ = one;  // It was not made for many at once after all.
        miss.reset();
      }
    }
    const bool is_slow = is_late(miss);
    if (is_slow) miss.reset();
    return {std::move(name), trials_.with_size(recipe), count, miss, is_slow};
  }

  const Command& typed_;
  Trials trials_;
  Command command_;
  Fit fit_;
};

}  // namespace

Fit fit_program(const Puzzle& puzzle, const Command& typed, std::optional<uint64_t> size) {
  typed.find_program_only("");  // A mistake in it is no matter for trials.
  const std::vector<std::string> build = find_java_build(typed.words);
  std::vector<FailedWay> failed;
  for (const Command& command : with_python_functions(typed)) {
    Fit fit = Fitter(puzzle, command, size).run();
    if (fit.command) {
      fit.build = build;
      fit.is_compiled = is_compiled(command);
      return fit;
    }
    std::ranges::move(fit.failed, std::back_inserter(failed));
  }
  return {.failed = failed};
}

}  // namespace puzzlebench
