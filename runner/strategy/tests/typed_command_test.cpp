#include "runner/strategy/typed_command.hpp"

#include <gmock/gmock.h>

namespace puzzlebench {
namespace {

using testing::ElementsAre;

TEST(TypedCommand, IsSplitAsAShellSplitsIt) {
  EXPECT_THAT(split_command(R"( a  --opt='b c' "d \"e\" \f" g\ h '' 'i\'"|$1" {input} )"),
              ElementsAre("a", "--opt=b c", R"(d "e" \f)", "g h", "", R"(i\|$1)", "{input}"));
  const std::vector<std::string> words{"a b", "", "it's", "x=y", "$1|\\\n"};
  EXPECT_EQ(split_command(join_command(words)), words);
}

TEST(TypedCommand, NamesWhatNeedsAShell) {
  for (const char* typed : {"a | b", "a<b", "a 2>&1", "a; b", "a $HOME", " NAME=value a"}) {
    EXPECT_THAT([&] { split_command(typed); },
                testing::ThrowsMessage<InputError>(testing::HasSubstr("needs a shell")));
  }
  EXPECT_THROW(split_command("a 'b"), InputError);
  EXPECT_THROW(split_command(" "), InputError);
}

TEST(TypedCommand, GetsANameThatTellsItFromTheOthers) {
  std::vector<Command> commands;
  for (const char* typed :
       {"java -Xmx1g -cp lib Fast", "java -jar out/slow.jar", "env A=1 python3.11 -m pkg.solver",
        "qqwing --solve", "./solver", "./solver --depth=2", "old/bench", "new/bench", "./naive"}) {
    commands.push_back({split_command(typed)});
  }
  EXPECT_THAT(telling_names(commands, {"naive"}),
              ElementsAre("Fast", "slow.jar", "pkg.solver", "qqwing", "solver", "solver-depth=2",
                          "bench-old", "bench-new", "naive-2"));
}

}  // namespace
}  // namespace puzzlebench
