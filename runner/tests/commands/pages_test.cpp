// The manual page and bash completion, as the build has written them.
#include <fmt/format.h>

#include <regex>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

class Pages : public Workbench {
 protected:
  // What bash is offered for the last of these words, which are split as bash splits them.
  static Words offered(const std::string& words) {
    const Finished finished = shell(fmt::format(
        R"(set -u; source '{}/pages/puzzlebench'; COMP_WORDS=(puzzlebench {}); COMPREPLY=()
           COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1)); _puzzlebench
           for word in "${{COMPREPLY[@]}}"; do echo "$word"; done)",
        build_dir, words));
    EXPECT_EQ(finished.err, "") << words;
    return lines_of(finished.out);
  }

  static Words matches(const std::string& text, const std::string& pattern) {
    const std::regex wanted(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), wanted, 1), {}};
  }
};

TEST_F(Pages, CompletionOffersCommandsOptionsAndChoices) {
  for (const auto& [words, expected] : std::vector<std::pair<std::string, Words>>{
           {"r", {"report", "run"}},
           {"--v", {"--version"}},
           {"run bench.yaml --sh", {"--shard"}},
           {"solve --sh", {}},
           {"solve ''", {"minesweeper", "roads", "sudoku"}},
           {"solve -j 2 --heat-map su", {"sudoku"}},
           {"run a.txt --puzzle m", {"minesweeper"}},
           {"run --feed ''", {"one", "many"}},
           {"report out --format h", {"html"}},
           {"report out --format = j", {"junit", "json"}},
           {"compare --format =", {"text", "markdown", "junit", "json"}},
           {"compare --runs a b --o", {"--output"}},
           {"solve sudoku --task ''", {"count", "solve"}},
           {"run a.txt --puzzle = roads --task ''", {"solve"}},
           {"run a.txt --task p", {"probabilities"}},
           {"generate roads --family b", {"braid"}},
           {"solve sudoku --strategy l", {"lanes"}}}) {
    EXPECT_EQ(offered(words), expected) << words;
  }
}

TEST_F(Pages, CompletionLeavesAllElseToFileNames) {
  for (const char* words : {"run ''", "solve sudoku ''", "solve sudoku s", "report --output ''",
                            "check ./b", "init sudoku -- ./solver --", "nonsense ''",
                            "generate '$(touch ran)' --out ''", "run '-$(touch ran)' ''"}) {
    EXPECT_THAT(offered(words), testing::IsEmpty()) << words;
  }
  EXPECT_FALSE(std::filesystem::exists("ran"));
  EXPECT_THAT(shell(fmt::format("source '{}/pages/puzzlebench'; complete -p", build_dir)).out,
              testing::HasSubstr("-o default -F _puzzlebench puzzlebench"));
}

TEST_F(Pages, BothHaveEveryCommandAndOptionOfTheHelp) {
  const std::string page =
      std::regex_replace(read(build_dir + "/pages/puzzlebench.1"), std::regex(R"(\\-)"), "-");
  const Words commands = matches(page, R"(\.SS (\w+))");
  EXPECT_THAT(commands, testing::IsSupersetOf({"init", "run", "shrink"}));
  EXPECT_THAT(offered("''"), testing::UnorderedElementsAreArray(commands));
  for (const std::string& command : commands) {
    const Words options =
        matches(puzzlebench({command, "--help"}).out, R"(\n  (?:-\w, )?(--[a-z-]+)\s)");
    EXPECT_THAT(offered(command + " --"), testing::UnorderedElementsAreArray(options));
    const size_t start = page.find(".SS " + command);
    const std::string section = page.substr(start, page.find("\n.S", start) - start);
    EXPECT_EQ(matches(section, R"(\.TP\n\\fB(?:-\w, )?(--[a-z-]+))"), options);
  }
}

}  // namespace
}  // namespace puzzlebench
