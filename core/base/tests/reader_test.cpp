#include <gmock/gmock.h>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"
#include "core/base/instance_reader.hpp"
#include "core/base/random.hpp"
#include "core/base/spawn.hpp"

namespace puzzlebench {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// Each line is an instance, but "bad" is malformed and "many" stands for five.
class EachLine : public InstanceParser {
  size_t max_line_bytes() const override { return 100; }
  void finish(InstanceList& /*out*/) override {}
  void take_line(std::string_view line, uint64_t number, InstanceList& out) override {
    if (line == "bad") throw LineError(number, "no good");
    for (int i = 0; i < (line == "many" ? 5 : 1); ++i) out.add(line, number);
  }
};

std::vector<std::string> texts_of(const InstanceList& list) {
  std::vector<std::string> texts;
  for (size_t i = 0; i < list.size(); ++i) texts.emplace_back(list[i]);
  return texts;
}

std::vector<std::string> split(std::string_view text) {
  return texts_of(read_all(text, std::make_unique<EachLine>()));
}

TEST(LineReader, TakesEveryKindOfLineEnd) {
  for (const char* text : {"a\n\nb\n", "a\r\n\r\nb\r\n", "a\r\rb\r", "a\n\r\nb",
                           "a\r\r\n\r\r\nb\r\r\n", "\xEF\xBB\xBF  a \t\n \n\tb"}) {
    EXPECT_THAT(split(text), ElementsAre("a", "", "b")) << printable(text);
  }
}

TEST(LineReader, GivesTheSameLinesWhereverAPipePauses) {
  for (uint64_t seed = 0; seed < 300; ++seed) {
    Random random(seed);
    std::string text;
    while (text.size() < 30) text += "ab \r\r\n"[random.below(6)];
    Pipe pipe = Pipe::open();
    LineReader reader({std::move(pipe.read_end), "pipe"}, 100);
    std::vector<std::string> lines;
    for (size_t sent = 0; sent <= text.size(); ++sent) {
      if (sent == text.size()) pipe.write_end.close();
      write_all(pipe.write_end.get(), text.substr(sent, 1), "pipe");
      ASSERT_TRUE(reader.fill());
      while (const auto line = reader.next()) lines.emplace_back(*line);
    }
    EXPECT_EQ(lines, split(text)) << "seed " << seed << ": " << printable(text);
  }
}

TEST(LineReader, NamesWhatIsNotText) {
  for (const auto& [text, message] :
       {std::pair{"\xFF\xFE"s + "a\0"s, "text:1: this is UTF-16"},
        {"\x1F\x8B\x08"s, "text:1: this is a compressed file"},
        {"version https://git-lfs.github.com/spec/v1\n"s, "text:1: this is a Git LFS pointer"},
        {"a\nb\0c\n"s, "text:2: this holds a NUL"},
        {"a\n" + std::string(200000, 'b'), "text:2: this line is longer"}}) {
    EXPECT_THAT([bytes = text] { split(bytes); }, ThrowsMessage<InputError>(HasSubstr(message)));
  }
}

class PipedReader : public testing::Test {
 protected:
  void send(std::string_view text) const { write_all(pipe_.write_end.get(), text, "pipe"); }

  std::vector<std::string> read(size_t most) {
    InstanceList list;
    reader_.read(list, {most, 1000});
    return texts_of(list);
  }

  Pipe pipe_ = Pipe::open();
  InstanceReader reader_{{std::move(pipe_.read_end), "pipe"}, std::make_unique<EachLine>()};
};

TEST_F(PipedReader, DeliversWhatHasArrivedWithoutWaiting) {
  send("a\nb\nhalf");
  EXPECT_THAT(read(10), ElementsAre("a", "b"));
}

TEST_F(PipedReader, DeliversTheInstancesBeforeAnError) {
  send("a\nbad\nb\n");
  EXPECT_THAT(read(10), ElementsAre("a"));
  EXPECT_THAT([&] { read(10); }, ThrowsMessage<InputError>("pipe:2: no good"));
}

TEST_F(PipedReader, NeverOverfillsAList) {
  send("a\nmany\nb\n");
  EXPECT_THAT(read(2), ElementsAre("a", "many"));
  EXPECT_THAT(read(3), ElementsAre("many", "many", "many"));
  EXPECT_THAT(read(3), ElementsAre("many", "b"));
}

}  // namespace
}  // namespace puzzlebench
