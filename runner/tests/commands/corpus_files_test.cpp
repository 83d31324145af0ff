// Corpora as they are found: packed, in folders, on pipes, and of other sizes.
#include <fmt/format.h>

#include "runner/tests/workbench.hpp"

namespace puzzlebench {
namespace {

using testing::HasSubstr;

class CorpusFiles : public Workbench {
 protected:
  void SetUp() override {
    Workbench::SetUp();
    shell("mkdir -p d/sub d/.git; echo text | tee d/README.md d/.git/config");
    shell("$P generate sudoku --family easy --count 6 > all.txt");
    shell("sed -n 1,2p all.txt > d/2.txt; sed -n 3,4p all.txt > d/10.txt");
    shell("sed -n 5,6p all.txt > d/sub/a.txt");
    answers_ = shell("$P solve sudoku all.txt").out;
  }

  void expect_all_six(const std::string& corpus, const std::string& before = "") const {
    EXPECT_EQ(shell(before + "$P solve sudoku " + corpus).out, answers_) << corpus;
    const std::string run = "$P run --puzzle sudoku --verdicts-only --out run " + corpus;
    EXPECT_THAT(shell("rm -rf run; " + before + run).out, HasSubstr("6 verified")) << corpus;
  }

  // CMake packs with libarchive, so the tests need no other program.
  static std::string pack(const std::string& options, const std::string& files) {
    return "cmake -E tar " + options + " " + files;
  }

  std::string answers_;
};

TEST_F(CorpusFiles, MayBeAFolderOrAPattern) {
  for (const char* corpus : {"d", "d/", "'d/*'", "'d/*.txt' 'd/s?b/[a-c].txt'"})
    expect_all_six(corpus);
  shell("mv d 'd[1]'");
  write("d[1]/sub/m.yaml", "corpora: [{name: c, puzzle: sudoku, files: ['../*.txt', a.txt]}]");
  EXPECT_THAT(shell("$P run 'd[1]/sub/m.yaml' --verdicts-only").out, HasSubstr("6 verified"));
  EXPECT_THAT(shell("$P solve sudoku '*.csv'").err, HasSubstr("*.csv: no file matches"));
}

TEST_F(CorpusFiles, MayBeCompressedOrAnArchive) {
  shell("gzip < all.txt > packed");
  expect_all_six("packed");
  expect_all_six("-", "cat packed | ");
  for (const char* options :
       {"cf packed --format=zip", "czf packed", "cjf packed", "cJf packed", "cf packed --zstd"}) {
    ASSERT_EQ(shell(pack(options, "d/README.md d/2.txt d/10.txt d/sub")).status, 0);
    expect_all_six("packed");
  }
}

TEST_F(CorpusFiles, NameTheMemberAtFaultAndAnArchiveThatIsCutShort) {
  shell("echo 123456789 >> d/10.txt; " + pack("cf a.zip --format=zip", "d/2.txt d/10.txt"));
  EXPECT_THAT(shell("$P solve sudoku a.zip").err, HasSubstr("a.zip/d/10.txt:3: "));
  const Finished cut = shell("gzip < all.txt | head -c -20 | $P solve sudoku");
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.err, HasSubstr("stdin: this cannot be unpacked"));
}

TEST_F(CorpusFiles, ThatAreDamagedAreNeverReadAsOthers) {
  shell("gzip < d/2.txt > a.gz; gzip < d/10.txt > b.gz; cat a.gz b.gz > two.gz");
  shell(pack("czf a.tgz", "all.txt") + "; " + pack("cjf a.tbz", "all.txt") + "; " +
        pack("cf two.zip --format=zip", "d/2.txt d/10.txt") + "; cat a.tbz a.tbz > two.tbz");
  const auto expect_refusal = [&](const std::string& name, size_t spoilt_byte) {
    EXPECT_EQ(shell("$P solve sudoku " + name).status, 0) << name;
    EXPECT_EQ(shell("cat " + name + " | $P solve sudoku").status, 0) << name;
    std::string bytes = read(name);
    bytes.at(spoilt_byte) ^= 1;
    write("spoilt", bytes);
    for (const char* command : {"$P solve sudoku spoilt", "cat spoilt | $P solve sudoku"})
      EXPECT_THAT(shell(command).err, HasSubstr("this cannot be unpacked")) << name;
  };
  constexpr size_t checksum_and_length = 8;
  for (const char* name : {"a.gz", "two.gz", "a.tgz"}) {
    expect_refusal(name, read(name).size() - checksum_and_length);
  }
  // The header of the second part.
  expect_refusal("two.gz", read("a.gz").size());
  expect_refusal("two.tbz", read("a.tbz").size());
  expect_refusal("two.zip", read("two.zip").find("PK\3\4", 1));

  shell("(gzip < all.txt; head -c 100 /dev/zero) > padded.gz; gzip < two.zip > zip.gz");
  expect_all_six("padded.gz");
  shell("head -c -30 two.zip > cut.zip");
  for (const std::string name : {"zip.gz", "cut.zip"})
    EXPECT_THAT(shell("$P solve sudoku " + name).err, HasSubstr("a zip file that is cut short"));
}

TEST_F(CorpusFiles, ThatNeverEndAreRefused) {
  shell("yes \"$(printf '#%.0s' {1..60000})\" | head -n 140 | gzip > part");
  EXPECT_THAT(shell("while cat part; do :; done | $P solve sudoku").err,
              HasSubstr("this unpacks to more than the limit"));
  for (const char* command : {"solve sudoku", "run --puzzle sudoku -"}) {
    EXPECT_THAT(shell(std::string("tr '\\0' 1 < /dev/zero | $P ") + command).err,
                HasSubstr("stdin:1: this line is longer"));
  }
}

TEST_F(CorpusFiles, MayBeAPipe) {
  expect_all_six("-", "cat all.txt | ");
  expect_all_six("<(cat d/2.txt d/10.txt) d/sub");
  write("m.yaml",
        "corpora:\n- {name: a, puzzle: sudoku, files: /dev/stdin}\n- {name: b, puzzle: sudoku, "
        "files: /dev/stdin, task: count}");
  EXPECT_EQ(shell("cat all.txt | $P run m.yaml --verdicts-only").status, 0);
  EXPECT_THAT(shell("true | $P run - --puzzle sudoku").err, HasSubstr("stdin:1: holds no"));
}

TEST_F(CorpusFiles, WithSolutionsBelowAreCheckedAndNotCounted) {
  shell("$P solve sudoku all.txt | paste -d '\\n' all.txt - > pairs.txt");
  expect_all_six("pairs.txt");
  // The first puzzle gets a blank where its solution gets a slip.
  shell(R"(sed -i -E '1s/^./\./; 2s/^.(.)/\1\1/' pairs.txt)");
  EXPECT_THAT(shell("$P run pairs.txt --puzzle sudoku").err,
              HasSubstr("pairs.txt:1: the corpus is at fault"));
}

class OtherSizes : public Workbench {};

TEST_F(OtherSizes, AreAnsweredInTheirFilesAlphabet) {
  shell("$P generate sudoku --family easy --size 16 --count 3 > in.txt");
  const std::string solve = " | $P solve sudoku --strategy bitmask";
  for (const std::string respell : {"tr 1-9A-G A-P", "tr 1-9A-G 0-9a-f",
                                    "sed -E 's/./& /g; s/ $//; s/[A-G]/1&/g' | tr A-G 0-6"}) {
    const Finished solved = shell(fmt::format("cat in.txt | {}{}", respell, solve));
    EXPECT_EQ(lines_of(solved.out).size(), 3) << solved;
    write("out.txt", solved.out);
    EXPECT_THAT(shell("cat in.txt | " + respell + " | $P check sudoku - out.txt").out,
                HasSubstr("3 verified"));
    EXPECT_EQ(solved.out, shell(fmt::format("cat in.txt{} | {}", solve, respell)).out);
  }
}

TEST_F(OtherSizes, TakeBoxesInEveryCommand) {
  shell("$P generate sudoku --family minimal --box 3x2 --count 36 | cut -c 1-36 > in.txt");
  EXPECT_THAT(shell("$P solve sudoku in.txt").err, HasSubstr("--box 2x3 or --box 6x6"));
  shell("$P solve sudoku in.txt --box 3x2 --strategy bitmask > out.txt");
  EXPECT_THAT(shell("$P check sudoku in.txt out.txt --box 3x2").out, HasSubstr("36 verified"));
  write("m.yaml",
        "strategies: {nay: {command: [echo, '0']}}\ncorpora:\n"
        "- {name: a, puzzle: sudoku, files: in.txt, box: 3x2, strategies: [bitmask, nay]}\n"
        "- {name: b, puzzle: sudoku, generate: {family: easy, count: 2}, box: 4x2, strategies: "
        "[sat]}");
  EXPECT_EQ(shell("$P run m.yaml --verdicts-only --out run").status, 1);
  EXPECT_EQ(result_of(json_report("run"), "bitmask")["counts"]["verified"], 36);
  EXPECT_THAT(shell("$P shrink run/failures/a.nay.1").out, HasSubstr("@3x2"));
  EXPECT_THAT(shell("$P solve roads in.txt --box 2x3").err, HasSubstr("cannot be changed"));
}

TEST_F(OtherSizes, NeverReachAPluginThatDeclaresOnly9x9) {
  const std::string declared = "strategies: {old: {plugin: " + faulty_plugin + "}}\ncorpora:\n";
  const std::string nine = "- {name: a, puzzle: sudoku, generate: {family: easy, count: 2}}\n";
  const std::string six = "- {name: b, puzzle: sudoku, files: six.tar";
  shell(
      "$P generate sudoku --family easy > 9.txt; $P generate sudoku --family easy --size 6 > "
      "6.txt");
  shell("cmake -E tar cf six.tar 9.txt 6.txt");
  for (const std::string& corpora : {six + "}", nine + six + ", strategies: [old]}"}) {
    write("m.yaml", declared + corpora);
    for (const std::string command :
         {"run m.yaml", "micro m.yaml", "compare m.yaml --baseline old --candidate old"}) {
      const Finished refused = shell("$P " + command);
      EXPECT_EQ(refused.status, 2) << command;
      EXPECT_THAT(refused.err,
                  HasSubstr("'old' declares only sudoku/1, but these instances need sudoku/2"));
    }
  }
  write("m.yaml", declared + nine + six + "}");
  EXPECT_EQ(shell("$P run m.yaml --verdicts-only --out run --strategy old").status, 0);
  EXPECT_EQ(json_report("run")["results"].size(), 1);
}

}  // namespace
}  // namespace puzzlebench
