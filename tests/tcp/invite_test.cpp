#include <gmock/gmock.h>

#include <isotick/tcp/invite.hpp>

namespace isotick::tcp {
namespace {

const Invite sample_invite{{"::1", 4000}, {1, 2, 0xab}, {0xcd, 4}};

TEST(Address, ReadsNamesAndBothKindsOfNumber) {
  EXPECT_EQ(*parse_address("192.0.2.1:80"), (Address{"192.0.2.1", 80}));
  EXPECT_EQ(*parse_address("[::1]:65535"), (Address{"::1", 65535}));
  EXPECT_EQ(*parse_address("example.org"), (Address{"example.org", 0}));
  EXPECT_EQ(to_string(Address{"::1", 5}), "[::1]:5");
}

TEST(Address, RefusesTheRest) {
  for (const char* text :
       {"", ":80", "::1:80", "[::1", "[::1]80", "a:", "a:65536", "a:-1", "a b:1"}) {
    EXPECT_FALSE(parse_address(text)) << text;
  }
}

TEST(Invite, SurvivesBeingPasted) {
  const std::string text = to_string(sample_invite);

  for (const std::string& pasted :
       {" " + text + " \t\r\n\r\n", "\xef\xbb\xbf" + text, "\"" + text + "\"", text + "\xc2\xa0",
        "Anyone with this line can play:\n  ./isotick join '" + text + "'\n", "<" + text + ">."}) {
    EXPECT_EQ(*parse_invite(pasted), sample_invite) << pasted;
  }
  EXPECT_FALSE(parse_invite(text + "0"));
  EXPECT_THAT(parse_invite(text + "\n" + text).error().message,
              testing::HasSubstr("more than one"));
}

TEST(Invite, IsRefusedAfterAnyOneSlipWithoutShowingItsSecret) {
  const std::string text = to_string(sample_invite);

  for (std::size_t place = 0; place < text.size(); ++place) {
    EXPECT_FALSE(parse_invite(text.substr(0, place)));
    EXPECT_FALSE(parse_invite(std::string{text}.erase(place, 1)));

    for (const char letter : std::string_view{"01aAf:/"}) {
      if (letter == text[place]) continue;
      const Result<Invite> slip = parse_invite(std::string{text}.replace(place, 1, 1, letter));
      ASSERT_FALSE(slip) << place;
      EXPECT_THAT(slip.error().message, testing::Not(testing::HasSubstr("cd04")));
    }
  }
}

}  // namespace
}  // namespace isotick::tcp
