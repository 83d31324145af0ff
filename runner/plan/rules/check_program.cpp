#include "runner/plan/rules/check_program.hpp"

#include <sys/wait.h>

#include <thread>

#include "core/base/answer_text.hpp"
#include "core/base/files.hpp"
#include "core/base/input_file.hpp"
#include "core/base/placeholders.hpp"
#include "runner/plan/rules/rules_process.hpp"
#include "runner/plan/tool.hpp"

namespace puzzlebench {

std::optional<std::string> run_check_program(const RulesDeclaration& rules,
                                             std::string_view instance, std::string_view answer) {
  using namespace std::chrono_literals;
  constexpr uint64_t max_output_bytes = uint64_t{64} << 20;
  std::string instance_lines;
  std::string answer_lines;
  append_record(instance_lines, instance, false);
  if (!answer.empty()) append_record(answer_lines, answer, false);

  const ScratchFolder folder;
  const auto write_named_file = [&](std::string_view name, std::string_view rest) {
    std::string path = folder.path() / name;
    write_file(path + std::string(extension_at_start(rest)),
               name == input_placeholder ? instance_lines : answer_lines);
    return path;
  };
  std::vector<std::string> words;
  words.reserve(rules.check.size());
  for (const std::string& word : rules.check) {
    words.push_back(
        fill_placeholders(word, {input_placeholder, answer_placeholder}, write_named_file));
  }
  const InputFile input = InputFile::of_text(answer_lines, "the answer");
  const Printout output;
  RulesProcess process(
      rules, {.arguments = words, .input = input.descriptor.get(), .output = output.descriptor()});
  std::optional<int> status;
  for (std::chrono::microseconds nap = 100us; !(status = process.wait_status());) {
    process.look();
    if (output.size() > max_output_bytes) throw RulesFault("printed more than 64 MiB");
    std::this_thread::sleep_for(nap = std::min<std::chrono::microseconds>(nap * 9 / 8, 10ms));
  }
  if (*status == 0) return std::nullopt;
  // An interpreter that meets an error exits with 1 too, but prints that to standard error.
  std::string reason = output.start(1000);
  if (*status == W_EXITCODE(1, 0) && !reason.empty()) return reason;
  throw RulesFault(process.describe_end(*status) +
                   (reason.empty() ? "" : ", and printed: " + reason) +
                   " (it must exit with 0, or with 1 and a reason on standard output)");
}

}  // namespace puzzlebench
