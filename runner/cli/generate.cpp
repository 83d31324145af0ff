#include "core/base/answer_text.hpp"
#include "core/base/files.hpp"
#include "runner/cli/common_arguments.hpp"
#include "runner/cli/named_puzzle.hpp"
#include "runner/engine/pipeline.hpp"
#include "runner/supervise/pace.hpp"

namespace puzzlebench {
namespace {

struct GenerateItem {
  uint64_t first = 0, size = 0;
  std::string text;
};

Recipe read_recipe(const Puzzle& puzzle, const GenerateArguments& arguments) {
  Recipe recipe(choose_family(puzzle, arguments.family), read_whole("--seed", arguments.seed, 0));
  for (const auto& [name, value] : arguments.options) recipe.settings.set(name, value);
  for (const std::string& setting : arguments.settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw InputError("--set takes NAME=VALUE, not " + quote(setting));
    recipe.settings.set(setting.substr(0, equals), setting.substr(equals + 1));
  }
  return recipe;
}

// Files that were there would be overwritten, or be taken for part of the corpus.
void make_empty_folder(const std::filesystem::path& folder) {
  create_directories(folder);
  if (!is_empty(folder)) throw InputError(folder.string() + ": is not empty; choose another --out");
}

}  // namespace

int generate_command(const GenerateArguments& arguments) {
  const NamedPuzzle named(arguments.puzzle);
  const Recipe recipe = read_recipe(named.puzzle(), arguments);
  const uint64_t count = read_whole("--count", arguments.count, 1);
  const std::optional<FreeAnswerForm>& form = named.puzzle().facts().free_answers;
  if (form && form->records == "files" && count > 1 && !arguments.out) {
    throw InputError("each instance of this puzzle is a whole file, so several need --out DIR");
  }
  if (arguments.out) make_empty_folder(*arguments.out);

  Pace pace;
  uint64_t position = 0;
  const auto read = [&](GenerateItem& item) {
    item.first = position;
    item.size = std::min<uint64_t>(pace.size(), count - position);
    position += item.size;
    return item.size > 0;
  };
  const auto work = [&](GenerateItem& item, unsigned /*job*/) {
    item.text.clear();
    pace.measure(item.size, [&] {
      for (uint64_t index = item.first; index < item.first + item.size; ++index) {
        const std::string instance = recipe.generate(index).instance;
        append_record(item.text, instance, index > 0 && has_rows(instance) && !arguments.out);
        if (!arguments.out) continue;
        write_file(*arguments.out + '/' + std::to_string(index + 1) + ".txt",
                   std::exchange(item.text, {}));
      }
    });
  };
  run_pipeline<GenerateItem>(read_jobs(arguments.jobs), {read, work, [](GenerateItem& item) {
                                                           write_standard_output(item.text);
                                                         }});
  return exit_fine;
}

}  // namespace puzzlebench
