#include <gmock/gmock.h>

#include "samples.hpp"

namespace isotick {
namespace {

TEST(FixedText, PrintsTheShortestDecimal) {
  EXPECT_EQ(to_string(Fixed{}), "0");
  EXPECT_EQ(to_string(Fixed{-3}), "-3");
  EXPECT_EQ(to_string(Fixed::ratio(-1, 10)), "-0.1");
  EXPECT_EQ(to_string(Fixed::ratio(1, 2000)), "0.0005");
  EXPECT_EQ(to_string(Fixed::ratio(1, 3)), "0.3333333333");
  EXPECT_EQ(to_string(Fixed::max()), "2147483647.9999999998");
  EXPECT_EQ(to_string(Fixed::lowest()), "-2147483648");
}

TEST(FixedText, PrintsEveryDigitOnRequest) {
  EXPECT_EQ(to_exact_string(Fixed::epsilon()), "0.00000000023283064365386962890625");
  EXPECT_EQ(to_exact_string(Fixed::ratio(-9, 4)), "-2.25");
  EXPECT_EQ(to_exact_string(7), "7");
}

TEST(FixedText, BothFormsReadBack) {
  for (const auto& [value, unused] : sample_pairs(20'000)) {
    ASSERT_EQ(*parse_fixed(to_string(value)), value);
    ASSERT_EQ(*parse_fixed(to_exact_string(value)), value);
  }
}

TEST(FixedText, ReadsTheNearestValue) {
  Rng rng{2};
  for (int round = 0; round < 20'000; ++round) {
    const std::int64_t digits = any_fixed(rng).raw();
    const Fixed nearest = Fixed::ratio(digits, 1'000'000'000'000);
    ASSERT_EQ(*parse_fixed(std::to_string(digits) + "e-12"), nearest);
  }
}

TEST(FixedText, TheLastDigitOfATieDecides) {
  const std::string nines(500, '9');

  EXPECT_EQ(*parse_fixed("0.000000000116415321826934814453125"), Fixed::epsilon());
  EXPECT_EQ(*parse_fixed("-0.000000000116415321826934814453125"), -Fixed::epsilon());
  EXPECT_EQ(*parse_fixed("0.000000000116415321826934814453124" + nines), 0);
  EXPECT_EQ(*parse_fixed("0." + nines), 1);
}

TEST(FixedText, ReadsTheUsualSpellings) {
  for (const char* text : {"0.25", ".25", "+0.250", "0000000000000.25", "25e-2", "0.0025E+2"}) {
    EXPECT_EQ(*parse_fixed(text), Fixed::ratio(1, 4)) << text;
  }
  for (const char* text : {"0", "-0.", "0e99999999999999999999", "1e-99999999999999999999"}) {
    EXPECT_EQ(*parse_fixed(text), 0) << text;
  }
}

TEST(FixedText, RefusesWhatIsNoNumberOrDoesNotFit) {
  for (const char* text : {"", "-", ".", "1,5", "1.2.3", " 1", "1e", "e3", "nan", "0x10", "--1"}) {
    EXPECT_THAT(parse_fixed(text).error().message, testing::HasSubstr("not a decimal")) << text;
  }
  for (const char* text :
       {"2147483648", "2147483647.9999999999", "-2147483648.000000001", "1e30"}) {
    EXPECT_THAT(parse_fixed(text).error().message, testing::HasSubstr("out of range")) << text;
  }
}

}  // namespace
}  // namespace isotick
