#include <nlohmann/json.hpp>

#include "core/puzzles/sudoku/tests/reading.hpp"

namespace puzzlebench::sudoku {
namespace {

using nlohmann::json;

// Each way to write one grid as a value.
std::vector<json> json_values(const std::string& grid) {
  json flat, numbers, nulls, strings, rows;
  std::string lines;
  for (int cell = 0; cell < cell_count; ++cell) {
    const int number = grid[cell] == blank ? 0 : grid[cell] - '0';
    flat.push_back(number);
    numbers[row_of(cell)].push_back(number);
    nulls[row_of(cell)].push_back(number == 0 ? json() : json(number));
    strings[row_of(cell)].push_back(number == 0 ? "" : std::to_string(number));
    if (column_of(cell) > 0) continue;
    rows.push_back(grid.substr(cell, side));
    lines += grid.substr(cell, side) + "\n";
  }
  return {grid, replaced(grid, ".", "0"), flat, numbers, nulls, strings, rows, lines};
}

TEST(SudokuJson, FindsEachKindOfGridAtAnyDepth) {
  const std::vector<json> puzzles = json_values(sample());
  const std::vector<json> solutions = json_values(sample_solution());
  for (size_t form = 0; form < puzzles.size(); ++form) {
    const json record{{"answer", solutions[form]},
                      {"id", "0a1b2c3d-4e5f-6071-8293-a4b5c6d7e8f9"},
                      {"note", R"(a "[quoted", {text\)"},
                      {"question", puzzles[form]},
                      {"size", {9, 9}},
                      {"solved", true},
                      {"time", 1.5}};
    const json records = json::array({record, record, record});
    const json bare = json::array({puzzles[form], puzzles[form], puzzles[form]});
    const json nested{{"count", 3}, {"set", {{"puzzles", bare}}}};
    for (const std::string& text :
         {records.dump(), records.dump(2), repeated(record.dump() + "\n", 3), bare.dump(),
          bare.dump(1, '\t'), nested.dump(), nested.dump(2)}) {
      const InstanceList list = read_text(text);
      ASSERT_EQ(list.text(), repeated(sample(), 3)) << text;
      const bool has_solutions = text.find("answer") != std::string::npos;
      EXPECT_EQ(list.stated_solution(2), has_solutions ? sample_solution() : "") << text;
    }
  }
}

TEST(SudokuJson, CountsNoColumnOfSolutionsAsPuzzles) {
  const auto mirrored = [](const std::string& grid) {
    return std::string(grid.rbegin(), grid.rend());
  };
  const json lists{{"puzzles", {sample(), mirrored(sample())}},
                   {"solutions", {sample_solution(), mirrored(sample_solution())}}};
  json columns;
  for (const auto& [name, list] : lists.items()) columns[name] = {{"0", list[0]}, {"1", list[1]}};
  for (const json& document : {lists, columns}) {
    EXPECT_EQ(read_text(document.dump()).text(), sample() + mirrored(sample())) << document;
  }
}

TEST(SudokuJson, TakesNoOtherMemberForAPuzzle) {
  std::string mask;
  for (const char cell : sample()) mask += cell == blank ? '0' : '1';
  const std::string band = repeated("? ? ? | ? ? ? | ? ? ?\n", 3);
  const std::string boxed = repeated(band + "------+-------+------\n", 2) + band;
  for (const json& record :
       {json{{"created", "2021-01-02 10:11:12"}, {"id", "0000000000000001"}, {"puzzle", sample()}},
        json{{"input", sample()}, {"mask", mask}, {"target", sample_solution()}},
        json{{"grid", sample_solution()}, {"masked", sample()}},
        json{{"puzzle", laid_out(boxed, sample())},
             {"solution", laid_out(boxed, sample_solution())}}}) {
    EXPECT_EQ(read_text(repeated(record.dump() + "\n", 4)).text(), repeated(sample(), 4)) << record;
  }
  const json solutions_first{{"answers", {sample_solution()}}, {"questions", {sample()}}};
  expect_refusal(solutions_first.dump(), 1, "not that of the puzzle above");
}

TEST(SudokuJson, KeepsAFullGridThatComesWithItsSolution) {
  const json usual{{"puzzle", std::string(cell_count, blank)}};
  for (const char* key : {"answer", "solution"}) {
    const json full{{"puzzle", sample_solution()}, {key, sample_solution()}};
    EXPECT_EQ(read_text(json::array({usual, usual, full}).dump()).size(), 3) << key;
  }
}

TEST(SudokuJson, StreamsADocumentThatIsAllOnOneLine) {
  const std::string record = R"({"grid": ")" + sample() + R"(", "by": "a, \"b\" ]"})";
  const std::string text =
      "\xEF\xBB\xBF{\"all\": [" + repeated(record + ", ", 9000) + record + "]}";
  InstanceReader reader(InputFile::of_text(text, "text"), puzzle().make_parser());
  InstanceList list;
  ASSERT_TRUE(reader.read(list, {10, 9999}));
  EXPECT_EQ(reader.lines_read(), 0);
  EXPECT_EQ(read_text(text).text(), repeated(sample(), 9001));
}

TEST(SudokuJson, TellsAPieceOfAPuzzleFromOtherTextUnderAnyKey) {
  const auto among_puzzles = [](const std::string& text) {
    return json{{"a", text}, {"b", sample()}, {"c", sample()}}.dump();
  };
  for (const char* sign : {".", "0", "x"})
    expect_refusal(among_puzzles(replaced(sample().substr(0, 30), ".", sign)), 1,
                   "expected a puzzle");
  for (const char* other :
       {"1700000000102000300", "00000000-0000-4000-8000-000000000102", "x-wing--xy-wing--xyz-wing",
        "1.2/1.2/1.2/1.2/1.2/1.2", "sudoku__hard__001__v2"}) {
    EXPECT_EQ(read_text(among_puzzles(other)).size(), 2) << other;
  }
  for (const char* name : {"SUDOKU__HARD__001__V2", "000000000000000100020003"})
    EXPECT_EQ(read_text(json{{"name", name}, {"puzzle", sample()}}.dump()).text(), sample());
}

TEST(SudokuJson, NeverSkipsADamagedPuzzle) {
  const auto record = [](const std::string& value) { return R"({"p": )" + value + "}"; };
  const std::string good = '"' + sample() + '"';
  for (const std::string& bad :
       {'"' + sample().substr(1) + '"', '"' + sample().replace(9, 1, "l") + '"',
        std::string("null"), std::string("\"123\""), std::string("[]")}) {
    expect_refusal(record(good) + "\n" + record(bad) + "\n" + record(good), 2, "");
    if (bad == "[]") continue;
    expect_refusal("[" + good + ",\n" += bad + ",\n" += good + "]", 2, "");
  }
  expect_refusal(record('"' + sample().substr(1) + '"'), 1, "found 80 cells");
  expect_refusal(R"({"id": 1, "p": )" + good + "}\n" + R"({"id": 2})", 2, "its puzzle is missing");
  expect_refusal(R"({"puzzle": "A.BC.DAB..CD.BA"})", 1, "expected a puzzle");
  expect_refusal(R"({"puzzle": null, "solution": ")" + sample_solution() + "\"}", 1,
                 "expected a puzzle");
  expect_refusal(R"({"puzzle": )" + good + R"(, "state": )" + good + "}", 1,
                 "both 'puzzle' and 'state'");
}

TEST(SudokuJson, NamesMalformedText) {
  const std::string record = R"({"p": ")" + sample() + "\"}";
  expect_refusal("[\n" + record + ",\n" + record + " " + record + "\n]", 3, "malformed");
  expect_refusal("[\n" + record + ",\n" + record + ",\n", 3, "breaks off");
  expect_refusal(record + "\n" + record.substr(0, 40), 2, "malformed");
  expect_refusal("Hard\n" + json{{"p", json_values(sample())[2]}}.dump(), 2, "");
  const std::string cells = json_values(sample())[2].dump();
  expect_refusal("[" + cells + "," + cells + ",[0,0,", 1, "breaks off");
  expect_refusal(cells + "\n[\"530070000\",\n\"600195000\",\n]", 4, "malformed");
  expect_refusal(repeated("[", 100) + "1]\n", 1, "nested too deeply");
  expect_refusal(R"({"p": ")" + std::string(5 << 20, 'a'), 1, "longer than the limit");
}

}  // namespace
}  // namespace puzzlebench::sudoku
