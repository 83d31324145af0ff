#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/input_error.hpp"
#include "core/base/instance_reader.hpp"
#include "core/puzzles/roads/tests/maps.hpp"

namespace puzzlebench::roads {
namespace {

using testing::ElementsAre;

std::vector<std::string> read_maps(std::string_view text) {
  const InstanceList list = read_all(text, puzzle().make_parser());
  std::vector<std::string> maps;
  for (size_t index = 0; index < list.size(); ++index) maps.emplace_back(list[index]);
  return maps;
}

struct Refusal {
  std::string text;
  int line;
  const char* cause;
};

void expect_refusals(const std::vector<Refusal>& refusals) {
  for (const Refusal& refusal : refusals) {
    EXPECT_THAT([&] { read_maps(refusal.text); },
                testing::ThrowsMessage<InputError>(
                    testing::AllOf(testing::StartsWith(fmt::format("text:{}: ", refusal.line)),
                                   testing::HasSubstr(refusal.cause))))
        << refusal.text;
  }
}

TEST(Parser, ReadsRowsAsPeopleSaveThem) {
  for (const char* text : {"#..#\n####\n", "#..#\n####", "#..#\r\n####\r\n", "\t#..#  \n  ####\n",
                           "\xEF\xBB\xBF#..#\n####\n", "\n\n#..#\n####\n \n\n"}) {
    EXPECT_THAT(read_maps(text), ElementsAre("#..#\n####\n")) << text;
  }
  EXPECT_THAT(read_maps("\n \n"), ElementsAre());
}

TEST(Parser, NotesWhereEachMapStarts) {
  const InstanceList list = read_all("\n#\n#\n\n\n#o#\n\nwidth 1\nheight 1\nmap\n.\n",  //
                                     puzzle().make_parser());
  ASSERT_EQ(list.size(), 3);
  EXPECT_THAT((std::vector{list.line(0), list.line(1), list.line(2)}), ElementsAre(2, 6, 8));
}

TEST(Parser, TakesAnyOneCharacterBetweenRows) {
  std::vector<std::string> separators{"\u00B7", "\u23CE", "\U0001F6A7"};
  for (int byte = 1; byte < 256; ++byte) {
    if (std::string_view("#.\r\n").find(byte) == std::string::npos) {
      separators.emplace_back(1, byte);
    }
  }
  for (const std::string& separator : separators) {
    EXPECT_THAT(read_maps("#.#" + separator + ".##"), ElementsAre("#.#\n.##\n")) << separator;
    EXPECT_THAT(read_maps(fmt::format("#{0}.{0}#", separator)), ElementsAre("#\n.\n#\n"));
  }
}

TEST(Parser, ReadsAMapOnEachLine) {
  EXPECT_THAT(read_maps("#.,##\n.# ## ..\n#.;.#;\n"),
              ElementsAre("#.\n##\n", ".#\n##\n..\n", "#.\n.#\n"));
}

TEST(Parser, DeliversAMapOnceItIsCertainlyComplete) {
  const auto delivered = [](const std::vector<std::string_view>& lines) {
    const auto parser = puzzle().make_parser();
    InstanceList out;
    for (const std::string_view line : lines) parser->take_line(line, 1, out);
    return out.size();
  };
  EXPECT_EQ(delivered({"##", "##"}), 0);
  EXPECT_EQ(delivered({"##", "##", ""}), 1);
  EXPECT_EQ(delivered({"##,##"}), 1);
  EXPECT_EQ(delivered({"##o##"}), 0);
  EXPECT_EQ(delivered({"##o##", ""}), 1);
  EXPECT_EQ(delivered({"type octile", "height 1", "width 2", "map", ".."}), 1);
}

TEST(Parser, RefusesRaggedRowsAndStrayCharacters) {
  expect_refusals({
      {"##\n\n####\n####\n###\n", 5, "row 3 is 3 wide, but the first row of this map is 4 wide"},
      {"####\n#*##\n", 2, "column 2 is '*'"},
      {"#*##\n####\n", 1, "column 2 is '*'"},
      {"###*\n", 1, "column 4 is '*'"},
      {"###\n#\u2026\n", 2, "column 2 is '\u2026'"},
      {"###\n#\x1B#\n", 2, "column 2 is '\\x1b'"},
      {"3 2\n###\n###\n", 1, "column 1 is '3'"},
      {"@..@\n@..@\n", 1, "MovingAI header"},
      {"##,##,#\n", 1, "row 3 is '#'"},
      {"##, ##\n", 1, "row 2 is ' ##'"},
      {"##,,##\n", 1, "row 2 is ''"},
      {"##,##;##\n", 1, "row 2 is '##;##'"},
      {"##,##\n##\n", 2, "put a blank line between maps"},
  });
}

TEST(Parser, RefusesCommentsAndTitles) {
  expect_refusals({{"# the town\n##\n", 1, "no comments"},
                   {"#town\n##\n", 1, "no comments"},
                   {"Map one\n##\n", 1, "no comments"},
                   {"##\n## # a loop\n", 2, "no comments"},
                   {"##\n\n// 2\n##\n", 3, "no comments"}});
}

TEST(Parser, TellsAMazeThatAHashIsNoWall) {
  constexpr const char* cause = "'#' is a road here";
  expect_refusals({{"#####\n#   #\n", 2, cause},
                   {"# ###\n#   #\n", 1, cause},
                   {"#####\n#s.e#\n", 2, cause},
                   {"##E##\n#...#\n", 1, cause}});
}

TEST(Parser, RefusesAnAnswerInPlaceOfAMap) {
  constexpr const char* cause = "give the map, not its answer";
  expect_refusals({{"##.\n##X\n", 2, cause},
                   {"X##\n.##\n", 1, cause},
                   {"##X\n##.\n", 1, cause},
                   {"##XX##\n##..##\n", 1, cause},
                   {"##X##X##\n##X##X##\n", 1, cause},
                   {".X.\n", 1, cause}});
}

TEST(Parser, RefusesLinesThatMayBeRowsOrWholeMaps) {
  constexpr const char* cause = "if this line is a whole map, put a blank line after it";
  expect_refusals({{"#,#,.\n#,#,#\n", 1, cause},
                   {"# # .\n# # #\n", 1, cause},
                   {"## ##\n## ##\n", 1, cause},
                   {"##.,\n###,\n", 1, cause},
                   {"##,##,\n##,##\n", 1, cause},
                   {"..@..@..\n..@..@..\n", 1, cause}});
}

TEST(Parser, ReadsMovingAiTerrain) {
  EXPECT_THAT(read_maps("type octile\nheight 2\nwidth 4\nmap\n.GSE\n@OTW\n"
                        "type octile\nwidth\t 1\nheight 2\n\nmap\n@\n\n.\n\n#.\n"),
              ElementsAre("####\n....\n", ".\n#\n", "#.\n"));
}

TEST(Parser, RefusesMalformedMovingAiMaps) {
  const std::string header = "type octile\nheight 2\nwidth 3\nmap\n";
  expect_refusals({
      {header + "...\n", 5, "ends after 1 of its 2 rows"},
      {header + "...\n" + header, 6, "ends after 1 of its 2 rows"},
      {header + "...\n...\n...\n", 7, "more rows than its header says"},
      {header + "....\n", 5, "is 4 wide, but the header says width 3"},
      {header + "..\n..\n..\n", 5, "swapped"},
      {header + "..#\n", 5, "column 3 is '#'"},
      {"type octile\nheight 2\nmap\n", 3, "has no width"},
      {"type octile\nheight 2\nheight 2\n", 3, "height twice"},
      {"type octile\nheight 0\n", 2, "not '0'"},
      {"type octile\nwidth -3\n", 2, "not '-3'"},
      {"type octile\nheight 1\nwidth 3\n...\n", 4, "expected type, height, width or map"},
      {"type octile\n", 1, "no line 'map'"},
  });
}

TEST(Parser, RefusesAClaimedSizePastTheLimit) {
  expect_refusals({{"height 10000\nwidth 10001\n", 2, "past the limit of 100000000 tiles"},
                   {"height 4294967296\nwidth 4294967296\n", 2, "past the limit"},
                   {"height 10000\nwidth 10000\nmap\n", 3, "ends after 0 of its 10000 rows"}});
}

TEST(Parser, RefusesTheRowThatPassesTheLimit) {
  const auto parser = puzzle().make_parser();
  const std::string row(max_cells / 100, '#');
  InstanceList out;
  for (int line = 1; line <= 100; ++line) parser->take_line(row, line, out);
  EXPECT_THAT([&] { parser->take_line(row, 101, out); },
              testing::ThrowsMessage<LineError>(testing::HasSubstr("past the limit")));
}

std::string in_random_form(const std::string& map, Random& random) {
  const TextGrid grid(map);
  const std::string line_end = random.chance(0.5) ? "\n" : " \r\n";
  const bool moving_ai = random.chance(0.3);
  std::string text;
  std::string between_rows = line_end;
  if (moving_ai) {
    text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
  } else if (random.chance(0.5)) {
    between_rows = ",;|/ \tn0-"[random.below(9)];
  }
  for (const char tile : map.substr(0, map.size() - 1)) {
    if (tile == '\n') {
      text += between_rows;
    } else if (moving_ai) {
      text += tile == '#' ? ".GS"[random.below(3)] : "@OTW"[random.below(4)];
    } else {
      text += tile;
    }
  }
  return text + line_end + line_end;
}

TEST(Parser, ReadsBackAnyMixtureOfForms) {
  for (const char* family : {"small", "edge"}) {
    const std::vector<std::string> maps = generate_maps(family, 300);
    Random random(5);
    std::string text;
    for (const std::string& map : maps) text += in_random_form(map, random);
    EXPECT_EQ(read_maps(text), maps) << family;
  }
}

// Whatever is read from a damaged file is canonical: it reads back as itself.
TEST(Parser, GivesOnlyCanonicalMapsForDamagedText) {
  Random random(6);
  int accepted = 0;
  for (const std::string& map : generate_maps("small", 2000)) {
    std::string text = in_random_form(map, random);
    text[random.below(text.size())] = "#.X@, \n9\xC3"[random.below(9)];
    std::vector<std::string> maps;
    try {
      maps = read_maps(text);
    } catch (const InputError&) {
      continue;
    }
    ++accepted;
    for (const std::string& read : maps) EXPECT_THAT(read_maps(read), ElementsAre(read)) << text;
  }
  EXPECT_GT(accepted, 100);
}

}  // namespace
}  // namespace puzzlebench::roads
