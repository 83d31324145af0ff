#include "runner/plan/rules/outside_puzzle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "core/base/files.hpp"
#include "core/base/hash.hpp"
#include "core/base/instance_reader.hpp"
#include "runner/plan/rules/check_program.hpp"
#include "runner/plan/rules/record_parser.hpp"
#include "runner/strategy/find_program.hpp"

namespace puzzlebench {
namespace {

// A request ends once it is this long, so that large answers are not all copied at once.
constexpr size_t max_request_bytes = size_t{4} << 20;

std::string_view without_end_spaces(std::string_view text) {
  return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

std::string excerpt(std::string_view text) {
  constexpr size_t longest = 200;
  text = without_end_spaces(text);
  return fmt::format("'{}{}'", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string describe_claim(const Witnessed& claim) {
  return fmt::format("the answer {} to the instance {}", excerpt(claim.witness),
                     excerpt(claim.instance));
}

FamilyOption option_of(std::string_view name, const nlohmann::ordered_json& fallback) {
  using Type = FamilyOption::Type;
  constexpr double most = 1e15;
  if (fallback.is_boolean()) return {name, "", Type::flag, fallback.get<bool>() ? 1.0 : 0.0};
  return {name, "",  fallback.is_number_float() ? Type::real : Type::whole, fallback.get<double>(),
          0,    most};
}

}  // namespace

OutsidePuzzle::OutsidePuzzle(RulesDeclaration rules)
    : rules_(std::move(rules)),
      facts_{.name = rules_.name.text, .format = rules_.name.text, .tasks = {"solve"}} {
  facts_.reference = rules_.reference.text;
  facts_.opinion_order = {facts_.reference};
  facts_.free_answers = {rules_.records, rules_.answers, rules_.no_solution};
}

const OutsidePuzzle::Loaded& OutsidePuzzle::loaded() const {
  const std::scoped_lock lock(loading_);
  if (loaded_) return *loaded_;
  auto found = std::make_unique<Loaded>();
  rules_.name.place.blame([&] {
    const std::filesystem::path folder = absolute(rules_.folder / ".");
    std::vector<std::filesystem::path> named;
    for (const std::filesystem::path& file : rules_.own_files()) named.push_back(folder / file);
    if (!rules_.check.empty()) named.push_back(find_program(rules_.check.front(), folder));
    if (!rules_.python.empty()) {
      SolverFile::read(rules_.folder / rules_.python, {}, true);  // Says why, if it cannot be read.
      find_program(rules_.interpreter.front(), folder);
    }
    found->files = find_solver_files(folder, named, "");
  });
  std::erase_if(found->files, [](const SolverFile& file) { return !file.is_code; });
  Hasher hasher;
  hasher.add(fmt::format("{} {} {} {} {:?}", rules_.check, rules_.records, rules_.answers,
                         rules_.no_solution, rules_.reference.text));
  for (const SolverFile& file : found->files) hasher.add(file.hash);
  found->hash = hasher.digest();
  if (!rules_.python.empty()) learn_functions(*found);
  if (rules_.check.empty() && !found->functions.contains("check")) {
    rules_.name.place.refuse(rules_.python + " has no function check(instance, answer)");
  }
  return *(loaded_ = std::move(found));
}

void OutsidePuzzle::learn_functions(Loaded& found) const {
  PythonCalls call;
  call.add("describe", {});
  nlohmann::ordered_json description;
  try {
    description = nlohmann::ordered_json::parse(run(call).front().value());
  } catch (const RulesFault& fault) {
    blame("loading " + rules_.python, fault, "");
  }
  found.functions = description.at("functions").get<std::set<std::string>>();
  for (const auto& entry : description.at("families").items()) {
    Family& family = found.families.emplace_back(Family{found.texts.emplace_back(entry.key())});
    for (const auto& option : entry.value().items()) {
      family.options.push_back(option_of(found.texts.emplace_back(option.key()), option.value()));
    }
    family.generate = [this, name = family.name](Random& random, const FamilySettings& settings,
                                                 uint64_t index) {
      std::string values;
      for (const auto& [option, value] : settings.values())
        values += fmt::format(" {}={}", option, value);
      PythonCalls generation;
      generation.add("generate", {name, std::to_string(random.next()), values});
      return Generated{make_instance(generation, fmt::format("instance {} of the family {}{}",
                                                             index + 1, name, values))
                           .value()};
    };
  }
}

// Verdicts by two sets of rules must not be mixed.
void OutsidePuzzle::check_unchanged() const {
  for (const SolverFile& file : loaded().files) {
    if (stamp_of(file.path) == file.stamp) continue;
    if (SolverFile::read(file.path, file.name, true).hash == file.hash) continue;
    rules_.name.place.refuse(
        fmt::format("the rules of {} changed during the run: {}", quote(facts_.name), file.name));
  }
}

std::vector<std::optional<std::string>> OutsidePuzzle::run(const PythonCalls& calls) const {
  std::unique_ptr<PythonRules> process;
  if (const std::scoped_lock lock(pool_); !idle_.empty()) {
    process = std::move(idle_.back());
    idle_.pop_back();
  }
  if (!process) process = std::make_unique<PythonRules>(rules_);
  std::vector<std::optional<std::string>> results = process->run(calls);
  const std::scoped_lock lock(pool_);
  idle_.push_back(std::move(process));
  return results;
}

void OutsidePuzzle::blame(std::string_view function, const RulesFault& fault,
                          const std::string& given) const {
  rules_.name.place.refuse(fmt::format("the rules of {} are at fault: {} {}{}", quote(facts_.name),
                                       function, fault.what(),
                                       given.empty() ? "" : "; it was given " + given));
}

std::optional<std::string> OutsidePuzzle::find_fault(std::string_view instance,
                                                     std::string_view witness) const {
  const Witnessed claim{instance, witness};
  return find_faults({&claim, 1}).front();
}

std::vector<std::optional<std::string>> OutsidePuzzle::find_faults(
    std::span<const Witnessed> claims) const {
  const bool has_program = !rules_.check.empty();
  const bool extracts = loaded().functions.contains("extract");
  std::vector<std::optional<std::string>> faults;
  try {
    while (faults.size() < claims.size()) {
      PythonCalls calls;
      for (const Witnessed& claim : claims.subspan(faults.size())) {
        if (has_program && !extracts) break;
        calls.add(has_program ? "extract" : "check",
                  {claim.instance, without_end_spaces(claim.witness)});
        if (has_program || calls.text().size() > max_request_bytes) break;
      }
      if (has_program) {
        const Witnessed& claim = claims[faults.size()];
        const std::string answer =
            extracts ? run(calls).front().value() : std::string(claim.witness);
        faults.push_back(run_check_program(rules_, claim.instance, without_end_spaces(answer)));
      } else {
        std::ranges::move(run(calls), std::back_inserter(faults));
      }
    }
  } catch (const RulesFault& fault) {
    blame("the checker", fault, describe_claim(claims[faults.size() + fault.call]));
  }
  check_unchanged();
  return faults;
}

// As it would be read back from a file. Nothing unless that makes exactly one instance.
std::optional<std::string> OutsidePuzzle::as_instance(std::string_view text) const {
  const bool is_plain_line = rules_.records == "lines" && !text.empty() && text.front() > ' ' &&
                             text.back() > ' ' && text.find_first_of("\r\n") == text.npos;
  if (is_plain_line) return std::string(text);
  const InstanceList read = read_all(text, make_parser());
  return read.size() == 1 ? std::optional(std::string(read[0])) : std::nullopt;
}

std::optional<std::string> OutsidePuzzle::make_instance(const PythonCalls& call,
                                                        const std::string& given) const {
  try {
    const std::optional<std::string> text = run(call).front();
    std::optional<std::string> instance = text ? as_instance(*text) : std::nullopt;
    if (!text || instance) return instance;
    throw RulesFault(fmt::format("returned {}, which is not one instance with `records: {}`",
                                 excerpt(*text), rules_.records));
  } catch (const RulesFault& fault) {
    blame(call.text().substr(0, call.text().find('\t')), fault, given);
  }
}

void OutsidePuzzle::shuffle(std::string_view instance, Random& random, std::string& out) const {
  out = instance;
  if (!has_isomorphs()) return;
  PythonCalls call;
  call.add("isomorph", {instance, std::to_string(random.next())});
  out = make_instance(call, "the instance " + excerpt(instance)).value();
}

std::optional<std::string> OutsidePuzzle::simpler(std::string_view instance, uint64_t step) const {
  if (!loaded().functions.contains("simpler")) return std::nullopt;
  PythonCalls call;
  call.add("simpler", {instance, std::to_string(step)});
  return make_instance(call, "the instance " + excerpt(instance));
}

std::string OutsidePuzzle::easiest_like(std::string_view /*instance*/) const {
  if (rules_.easiest.empty()) return "";
  if (auto instance = as_instance(rules_.easiest)) return *instance;
  rules_.name.place.refuse("easiest is not one instance with `records: " + rules_.records + '`');
}

// Most answers fit. The others take the way of pb_batch.write_answer.
size_t OutsidePuzzle::witness_size(std::string_view instance) const {
  return std::min(2 * instance.size() + 512, size_t{64} << 10);
}

std::unique_ptr<InstanceParser> OutsidePuzzle::make_parser() const {
  return make_record_parser(rules_.records);
}

std::unique_ptr<AnswerNotation> OutsidePuzzle::make_answer_notation(
    AnswerForm /*form*/, std::string_view /*blank*/) const {
  return nullptr;
}

std::optional<uint64_t> OutsidePuzzle::count_by_oracle(std::string_view /*instance*/,
                                                       uint64_t /*limit*/) const {
  return std::nullopt;
}

}  // namespace puzzlebench
