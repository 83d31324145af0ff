#include <fmt/format.h>

#include <set>

#include "runner/engine/chunk_source.hpp"
#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::ElementsAre;

class Sweeping : public Workbench {
 protected:
  static Plan planned(const std::string& text, const Selection& selection = {}) {
    return make_plan({parse_manifest(text, "m.yaml")}, selection);
  }

  static void expect_refused(const std::string& text, const std::string& message) {
    EXPECT_THAT([&] { planned(text); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr(message)));
  }

  // Each as "PLACE INSTANCE".
  static Words instances_of(const Plan& plan) {
    Words all;
    ChunkSource source(plan, {});
    for (Chunk chunk; source.next(chunk);) {
      complete_chunk(plan[0], chunk);
      for (size_t i = 0; i < chunk.size; ++i)
        all.push_back(fmt::format("{} {}", chunk.place(i), chunk.instances[i]));
    }
    return all;
  }

  const std::string maps_ =
      "corpora: [{name: c, puzzle: roads, generate: {family: comb, count: 1}}]\n";
};

TEST_F(Sweeping, AMatrixFillsItsOwnNamesOnly) {
  const Manifest manifest = parse_manifest(R"(
strategies:
  mine: {command: [cat, "-{a}{b}", {a}, "{c} {}"], matrix: {a: [1, "{b}"], b: [x, y]}}
corpora:
  - {name: c, puzzle: roads, files: a, strategies: [queue, mine], may_time_out: mine/a=1/b=y})",
                                           "m.yaml");
  EXPECT_THAT(
      unplaced(manifest.corpora[0].strategies),
      ElementsAre("queue", "mine/a=1/b=x", "mine/a=1/b=y", "mine/a={b}/b=x", "mine/a={b}/b=y"));
  EXPECT_THAT(unplaced(manifest.corpora[0].may_time_out), ElementsAre("mine/a=1/b=y"));
  EXPECT_THAT(std::get<Command>(manifest.declarations.at(3).solver).words,
              ElementsAre("cat", "-{b}y", "{b}", "{c} {}"));
}

TEST_F(Sweeping, AMatrixGivesAPluginItsOptions) {
  const Manifest manifest = parse_manifest(
      maps_ + "strategies: {p: {plugin: p.so, options: {k: '{a}0'}, matrix: {a: 1, b: [2, 3]}}}",
      "m.yaml");
  EXPECT_EQ(std::get<PluginFile>(manifest.declarations.at(1).solver).options,
            (PluginOptions{{"k", "10"}, {"b", "3"}}));
}

TEST_F(Sweeping, ListsMakeSeriesFromSmallToLarge) {
  const std::string text = R"(corpora:
  - {name: g, puzzle: roads,
     generate: {family: percolation, count: 1, density: [0.5, 0.2], size: [20x10, 5x4]}})";
  Words seen;
  for (const CorpusRecord& corpus : make_run_record(planned(text, {.corpora = {"g"}}), 1).corpora) {
    seen.push_back(
        fmt::format("{} {} {}", corpus.name, corpus.sweep.series(), corpus.sweep.position));
  }
  EXPECT_THAT(seen, ElementsAre("g/density=0.5/size=5x4 g/density=0.5 20",
                                "g/density=0.5/size=20x10 g/density=0.5 200",
                                "g/density=0.2/size=5x4 g/density=0.2 20",
                                "g/density=0.2/size=20x10 g/density=0.2 200"));
  EXPECT_EQ(planned(text, {.corpora = {"g/density=0.2/size=5x4"}}).size(), 1);
}

TEST_F(Sweeping, RefusesWhatCannotBeMeant) {
  const std::string seven = "[1, 2, 3, 4, 5, 6, 7]";
  for (const auto& [matrix, cause] : std::vector<std::pair<std::string, std::string>>{
           {"{a: [1], b: [2]}", "m.yaml:2: nothing uses 'b'"},
           {"{a: []}", "the list of 'a' is empty"},
           {"{a: [1, 1]}", "'1' is listed twice"},
           {"{}", "the matrix is empty"},
           {"{input: [1]}", "{input} has a meaning in commands already"},
           {fmt::format("{{a: {0}, b: {0}, c: {0}}}", seven), "more than 256 combinations"}}) {
    expect_refused(maps_ + "strategies: {m: {command: [cat, '{a}'], matrix: " + matrix + "}}",
                   cause);
  }
  expect_refused(
      "corpora: [{name: c, puzzle: roads, generate: {family: comb, count: 1,\n"
      " size: [5x5, 9]}}]",
      "m.yaml:2: size must be WIDTHxHEIGHT");
  expect_refused(
      "corpora: [{name: c, puzzle: sudoku, generate: {family: easy, count: 3000},"
      " copies: 1000}]",
      "1,000 copies of 3,000 instances are too many");
}

TEST_F(Sweeping, CopiesAreDistinctAndKeepTheirPlaces) {
  write("a.txt", "##.\n#..\n\n##\n##\n");  // With eight isomorphs, and with one.
  write("b.txt", "##\n##\n\n###\n");       // With none that is new, and with two.
  const Words maps = instances_of(
      planned("corpora: [{name: c, puzzle: roads, files: [a.txt, b.txt], copies: 20}]"));
  EXPECT_EQ(std::set(maps.begin(), maps.end()).size(), 11);
  EXPECT_EQ(maps.size(), 11);
  EXPECT_THAT(maps, testing::Contains(testing::StartsWith("a.txt:1 ")).Times(8));
  EXPECT_THAT(maps, testing::IsSupersetOf({"a.txt:4 ##\n##\n", "b.txt:4 #\n#\n#\n"}));

  const auto sudokus = [](const std::string& keys) {
    return planned("corpora: [{name: c, puzzle: sudoku, generate: {family: easy, count: 3}, " +
                   keys + "}]");
  };
  EXPECT_EQ(instances_of(sudokus("copies: 50")).size(), 150);
  EXPECT_EQ(instances_of(sudokus("copies: 5")), instances_of(sudokus("copies: 5")));
  EXPECT_NE(sudokus("copies: 5")[0].scan.hash, sudokus("copies: 5, shuffle: 2")[0].scan.hash);
}

TEST_F(Sweeping, AStrategyThatIsHopelessAtOneSizeSkipsLargerOnes) {
  write("m.yaml", R"(
strategies: {slow: {command: [sleep, "60"]}}
corpora:
  - {name: g, puzzle: roads, generate: {family: comb, count: 2, size: [9x9, 5x5, 7x7]},
     strategies: [slow, queue], may_time_out: slow, limits: {time: 50ms}}
  - {name: d, puzzle: roads, generate: {family: percolation, count: 1, density: [0.1, 0.2]},
     strategies: [slow], may_time_out: slow, limits: {time: 50ms}})");
  const Finished run = puzzlebench({"run", "m.yaml", "--out", "run", "--jobs", "3"});
  ASSERT_EQ(run.status, 0) << run;
  const nlohmann::json report = json_report("run");
  std::vector<int> timeouts;
  for (const nlohmann::json& row : report.at("results")) {
    if (row["strategy"] == "slow") timeouts.push_back(row["counts"]["timeout"]);
    if (row["strategy"] == "queue") {
      EXPECT_EQ(row["counts"]["verified"], 2);
    }
  }
  EXPECT_THAT(timeouts, ElementsAre(2, 0, 0, 1, 1));
}

}  // namespace
}  // namespace puzzlebench
