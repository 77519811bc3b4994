#include <cstdio>
#include <fstream>

#include <gmock/gmock.h>

#include <isotick/core/game.hpp>
#include <isotick/core/text.hpp>

namespace isotick::test {
namespace {

Result<std::string> read_back(const std::string& contents, std::uint64_t limit) {
  const std::string path = testing::TempDir() + "isotick-" +
                           testing::UnitTest::GetInstance()->current_test_info()->name();
  std::ofstream{path, std::ios::binary} << contents;
  Result<std::string> text = read_text_file(path, limit);
  std::remove(path.c_str());
  return text;
}

TEST(Printable, KeepsLettersAndEscapesWhatSteersATerminal) {
  EXPECT_EQ(printable("Zoë 木 🌲"), "Zoë 木 🌲");
  EXPECT_EQ(printable("a\nb\x1b[2J\x7f"), R"(a\x0ab\x1b[2J\x7f)");
  EXPECT_EQ(printable("\xC2\x9B \xE2\x80\xA8"), R"(\u009b \u2028)");
  EXPECT_EQ(printable("\xE2\x80"), R"(\xe2\x80)");
}

TEST(Utf8, HasNoOverlongFormOrSurrogate) {
  EXPECT_TRUE(is_utf8(std::string_view{"a\0é", 4}));
  EXPECT_FALSE(is_utf8("\xC0\xAF"));
  EXPECT_FALSE(is_utf8("\xED\xA0\x80"));
  EXPECT_FALSE(is_utf8("\xF4\x90\x80\x80"));
}

TEST(InQuotes, CutsALongWordBetweenLetters) {
  EXPECT_EQ(in_quotes(std::string(79, 'a') + "éé"), '"' + std::string(79, 'a') + "é...\"");
}

TEST(TextFile, LosesItsByteOrderMark) {
  EXPECT_EQ(*read_back("\xEF\xBB\xBFseed", 100), "seed");
}

TEST(TextFile, SaysWhyItCannotBeRead) {
  EXPECT_THAT(read_back("\xFF\xFEs", 100).error().message, testing::HasSubstr("UTF-16"));
  EXPECT_THAT(read_back("12345", 4).error().message, testing::HasSubstr("limit of 4 bytes"));
  EXPECT_EQ(read_text_file(".", 4).error().message, ".: is a folder, not a file");
}

TEST(RulesMismatch, NamesWhatDiffers) {
  const RulesIdentity ours{"bakery", 2, {{"component oven", 1}, {"system bake", 0}}};
  const RulesIdentity modded{"bakery", 2, {{"component oven", 2}}};

  EXPECT_EQ(describe_mismatch(ours, "ours", ours, "theirs"), "");
  EXPECT_EQ(describe_mismatch(ours, "ours", modded, "theirs"),
            "component oven differs, system bake is only in ours");
  EXPECT_EQ(describe_mismatch(ours, "ours", {"bakery", 3, {}}, "theirs"),
            "bakery rules 2 in ours, and bakery rules 3 in theirs");
}

TEST(TextFile, SaysSoOfUtf16WithoutAMark) {
  EXPECT_THAT(read_back({"s\0e\0", 4}, 100).error().message, testing::HasSubstr("UTF-16"));
}

TEST(Lines, EndInAnyWayAtAnyLength) {
  for (const std::size_t length : {0, 1, 255, 256, 257, 1000}) {
    const std::string line(length, 'a');
    std::string whole;
    for (const char* end : {"\r\n", "\r", "b\n", ""}) whole += line + end;

    std::string_view text = whole;
    for (const std::string& expected : {line, line, line + "b", line}) {
      EXPECT_EQ(take_line(text), expected);
    }
    EXPECT_EQ(text, "");
  }
}

TEST(ValueText, IsOneLineForPeopleOrAsJson) {
  const Value value{Value::Record{{"a\"", {Value::List{{}, {Entity{}}, {Entity{3, 0}}, {true}}}},
                                  {"b", {std::string{"é\n🌲"}}}}};

  EXPECT_EQ(to_string(value), R"({a": [none, none, 3, true], b: "é\x0a🌲"})");
  EXPECT_EQ(to_short_string(value, 12), R"({a": [none, ...)");
  EXPECT_EQ(to_json(value), R"({"a\"":[null,null,3,true],"b":"\u00E9\n\uD83C\uDF32"})");
  EXPECT_EQ(to_json({std::string{"a\xFF"}}), R"("a\\xff")");
}

}  // namespace
}  // namespace isotick::test
