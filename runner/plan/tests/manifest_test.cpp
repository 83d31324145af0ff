#include "runner/plan/manifest.hpp"

#include <fmt/format.h>

#include "runner/plan/plan.hpp"
#include "runner/run/replay_manifest.hpp"
#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using namespace std::chrono_literals;

class Planning : public Workbench {
 protected:
  static Plan plan_of(const std::string& text, const Selection& selection = {}) {
    return make_plan({parse_manifest(text, "m.yaml")}, selection);
  }

  static void expect_refusal(const std::string& text, const std::string& message,
                             const Selection& selection = {}) {
    EXPECT_THAT([&] { plan_of(text, selection); },
                testing::ThrowsMessage<InputError>(testing::StartsWith(message)))
        << text;
  }

  // Four lines, to which a test adds a fifth.
  const std::string corpus_ =
      "corpora:\n  - name: a\n    puzzle: sudoku\n    generate: {family: easy, count: 3}\n";
};

TEST(ManifestFlags, TakesAFamilysFlagInAnyOfYamlsSpellings) {
  for (const std::string word : {"true", "True", "TRUE", "yes"}) {
    const Manifest manifest = parse_manifest(
        "corpora: [{name: a, puzzle: minesweeper, generate: {family: expert, count: 1, flags: " +
            word + "}}]",
        "m.yaml");
    EXPECT_TRUE(manifest.corpora[0].recipe->settings.flag("flags")) << word;
  }
}

TEST_F(Planning, ReadsEverySetting) {
  const Manifest manifest = parse_manifest(R"(
limits: {time: 1.5s, memory: 2GiB}
strategies:
  mine: {command: [./mine, --fast], feed: many, no_solution: None}
corpora:
  - {name: 007, puzzle: sudoku, files: a.txt, task: count, limit: 010, expect: unique, shuffle: 7,
     strategies: &all [naive, mine], may_time_out: [], limits: {time: 20 ms}, chunk: 5, batch: False}
  - {name: no, puzzle: roads, generate: {family: comb, count: 2, size: 9x7}, strategies: *all}
)",
                                           "sets/m.yaml");
  const CorpusSettings& first = manifest.corpora.at(0);
  EXPECT_EQ(first.name.text, "007");
  EXPECT_EQ(first.files.at(0).text, "sets/a.txt");
  EXPECT_EQ(first.question.limit, 10U);
  EXPECT_EQ(first.expected, Bounds::exactly(1));
  EXPECT_EQ(first.shuffle_seed, 7U);
  EXPECT_EQ(first.limits.time, 20ms);
  EXPECT_EQ(first.limits.memory_bytes, uint64_t{2} << 30);
  EXPECT_EQ(first.chunk_instances, 5U);
  EXPECT_FALSE(first.batches);
  const CorpusSettings& second = manifest.corpora.at(1);
  EXPECT_EQ(second.limits.time, 1500ms);
  EXPECT_EQ(second.recipe->settings.whole("height"), 7);
  EXPECT_EQ(second.strategies.at(1).text, "mine");
  EXPECT_EQ(std::get<Command>(manifest.declarations.at(0).solver).directory, "sets");
  EXPECT_TRUE(std::get<Command>(manifest.declarations.at(0).solver).feeds_many);
}

TEST_F(Planning, NamesTheLineOfABadSetting) {
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"strategys: [naive]", "unknown key 'strategys'; did you mean 'strategies'?"},
           {"puzzle: roads", "the key 'puzzle' is repeated"},
           {"limits: {time: 10 parsecs}", "'10 parsecs' is not a time"},
           {"limits: {time: 10}", "'10' is not a time"},
           {"limits: {memory: 2}", "'2' is not a memory size"},
           {"strategies: [lane]", "unknown strategy 'lane'; did you mean 'lanes'?"},
           {"strategies: [lanes, lanes]", "strategy 'lanes' is listed twice"},
           {"strategies: []", "the list of strategies is empty"},
           {"may_time_out: [nave]", "unknown strategy 'nave'"},
           {"task: probabilities", "unknown sudoku task 'probabilities'"},
           {"limit: 5", "a limit is for the task count"},
           {"shuffle: -1", "shuffle must be a whole number"},
           {"expect:", "expected a single value under 'expect', but found nothing"},
           {"expect: #..#", "expected a single value under 'expect', but found nothing"},
           {"expect: \"unique\n  - name: b", "invalid YAML: a quote or bracket"},
           {"strategies: &loop [*loop]", "this alias lies inside its own anchor"},
           {"<<: {task: count}", "unknown key '<<'"}}) {
    expect_refusal(corpus_ + "    " + line + "\n", "m.yaml:5: " + cause);
  }
}

TEST_F(Planning, RefusesWhatYamlCppWouldLetThrough) {
  expect_refusal("", "m.yaml:1: the file is empty");
  expect_refusal("# only a comment\n", "m.yaml:1: the file is empty");
  expect_refusal(corpus_ + "\ttask: count\n", "m.yaml:5: invalid YAML: indent with spaces");
  expect_refusal(corpus_ + "    task:\u00A0count\n    limit: 3\n",
                 "m.yaml:5: invalid YAML: this line has a no-break space");
  expect_refusal(corpus_ + "    batch: maybe\n", "m.yaml:5: unknown value of batch 'maybe'");
  expect_refusal(",", "m.yaml:1: ");
  expect_refusal("corpora: []", "m.yaml:1: the list of corpora is empty");
  expect_refusal(corpus_ + "---\n" + corpus_, "m.yaml:9: invalid YAML, or a second document");
  expect_refusal(corpus_ + "...\nmore: 1\n", "m.yaml:6: invalid YAML, or a second document");
  expect_refusal("a: " + std::string(100000, '['), "m.yaml:1: ");
  expect_refusal("\xFF\xFE", "m.yaml:1: this is UTF-16");
  std::string bomb = "a0: &a0 [x, x, x, x, x, x, x, x]\n";
  for (int level = 1; level < 20; ++level) {
    bomb +=
        fmt::format("a{0}: &a{0} [*a{1}, *a{1}, *a{1}, *a{1}, *a{1}, *a{1}]\n", level, level - 1);
  }
  expect_refusal(bomb, "m.yaml:8: aliases expand to over");
}

TEST_F(Planning, TakesAManifestAsEditorsSaveIt) {
  EXPECT_EQ(plan_of("\xEF\xBB\xBF---\r\ncorpora:\r\n- name: a\r  puzzle: roads\r\n"
                    "  generate: {family: comb, count: 3}\r\n...")
                .at(0)
                .scan.instances,
            3U);
}

TEST_F(Planning, FindsBadFilesBeforeAnythingRuns) {
  const auto with_file = [](const std::string& name) {
    return "corpora:\n  - {name: a, puzzle: sudoku,\n     files: [" + name + "]}";
  };
  const std::string blank(81, '.');
  write("empty.txt", "# nothing\n");
  write("short.txt", blank + "\n" + blank.substr(1) + "\n");
  write("lying.csv", blank + "," + std::string(81, '1') + "\n");
  expect_refusal(with_file("absent.txt"), "m.yaml:3: absent.txt: No such file");
  expect_refusal(with_file("a*.csv"), "m.yaml:3: a*.csv: no file matches");
  expect_refusal(with_file("empty.txt"), "empty.txt:1: holds no sudoku instance");
  expect_refusal(with_file("short.txt"), "short.txt:2: ");
  expect_refusal(with_file("lying.csv"), "lying.csv:1: the corpus is at fault");
}

TEST_F(Planning, ACorpusIsItsInstancesWhereverTheyWereRead) {
  const auto hash_of = [](const std::string& keys) {
    return plan_of("corpora: [{name: a, " + keys + "}]").at(0).scan.hash;
  };
  const std::string sudokus = generate("sudoku", "small", 5000);
  write("plain.txt", sudokus);
  write("first.txt", "# A comment\n\n" + sudokus.substr(0, 82));
  write("rest.txt", sudokus.substr(82));
  const std::string plain = hash_of("puzzle: sudoku, files: plain.txt");
  EXPECT_EQ(hash_of("puzzle: sudoku, files: [first.txt, rest.txt]"), plain);
  EXPECT_NE(hash_of("puzzle: sudoku, files: [rest.txt, first.txt]"), plain);
  EXPECT_NE(hash_of("puzzle: sudoku, files: plain.txt, shuffle: 1"), plain);
  write("one.txt", "##\n##\n");
  write("two.txt", "##\n\n##\n");
  EXPECT_NE(hash_of("puzzle: roads, files: one.txt"), hash_of("puzzle: roads, files: two.txt"));
}

TEST_F(Planning, RefusesASelectionOrSolverThatWouldDoNothing) {
  expect_refusal(corpus_, "unknown corpus 'b'", {.corpora = {"b"}});
  expect_refusal(corpus_, "unknown strategy 'queue'", {.strategies = {"queue"}});
  expect_refusal(corpus_ + corpus_.substr(9), "m.yaml:5: two corpora are named 'a'");
  expect_refusal(corpus_ + "strategies: {lanes: {command: [cat]}}",
                 "m.yaml:5: there is a strategy named");
  expect_refusal(corpus_ + "strategies: {x: {command: [cat], puzzle: roads}}",
                 "m.yaml:5: strategy 'x' does not take the format sudoku/1");
  expect_refusal(corpus_ + "strategies: {x: {command: python3 x.py}}",
                 "m.yaml:5: cannot find the program 'python3 x.py'; a command is a list");
}

TEST_F(Planning, AReplayManifestKeepsAnyText) {
  const Words awkward{"cat",        "null", "~",     "",   "#x", "a: b",
                      "two\nlines", "\x1b", " lead", "*a", "[",  "\xC3\xA9"};
  Manifest manifest = parse_manifest(corpus_, "m.yaml");
  manifest.declarations.push_back({{"- null"}, Command{awkward}});
  manifest.corpora[0].name.text = "null";
  const Corpus corpus = make_plan({manifest}, {.strategies = {"- null"}}).at(0);
  const Manifest replay = parse_manifest(replay_manifest(corpus, ".", "x.txt"), "replay.yaml");
  EXPECT_EQ(std::get<Command>(replay.declarations.at(0).solver).words, awkward);
  EXPECT_EQ(replay.declarations.at(0).name.text, "- null");
  EXPECT_EQ(replay.corpora.at(0).name.text, "null");
}

}  // namespace
}  // namespace puzzlebench
