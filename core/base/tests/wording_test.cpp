#include <gtest/gtest.h>

#include "core/base/input_error.hpp"
#include "core/base/numbers.hpp"
#include "core/base/random.hpp"

namespace puzzlebench {
namespace {

TEST(Printable, EscapesOnlyWhatATerminalWouldObey) {
  EXPECT_EQ(printable("a\x1b[2J\r\n\xC2\x9B"), R"(a\x1b[2J\r\n\x9b)");
  EXPECT_EQ(printable("caf\xC3\xA9 \"x\" a\\b"), "caf\xC3\xA9 \"x\" a\\b");
  EXPECT_EQ(printable("\xFF"), R"(\xff)");
}

TEST(Printable, LeavesNoControlByteInAnyText) {
  for (uint64_t seed = 0; seed < 2000; ++seed) {
    Random random(seed);
    std::string text(random.below(8), ' ');
    for (char& byte : text) byte = static_cast<char>(random.next());
    for (const unsigned char byte : printable(text)) {
      ASSERT_TRUE(byte >= ' ' && byte != 0x7F) << "seed " << seed;
    }
  }
}

TEST(UnknownName, SuggestsANearNameOrListsThemAll) {
  EXPECT_EQ(unknown_name("strategy", "lane", {"naive", "lanes"}),
            "unknown strategy 'lane'; did you mean 'lanes'?");
  EXPECT_EQ(unknown_name("strategy", "dlx", {"naive", "lanes"}),
            "unknown strategy 'dlx'; choose from naive, lanes");
}

TEST(Numbers, AreStrictlyDecimal) {
  EXPECT_EQ(parse_whole("010"), 10U);
  for (const char* text : {"", "-1", "+1", "0x10", "1.0", "1 ", "18446744073709551616"}) {
    EXPECT_FALSE(parse_whole(text)) << text;
  }
  for (const char* text : {"nan", "inf", "-0.5", "1,5"}) EXPECT_FALSE(parse_real(text)) << text;
}

}  // namespace
}  // namespace puzzlebench
