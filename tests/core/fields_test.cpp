#include <gmock/gmock.h>

#include <isotick/core/hash.hpp>
#include <isotick/core/value.hpp>

#include "support/everything.hpp"

namespace isotick::test {
namespace {

struct Padded {
  std::uint8_t a = 0;
  std::int32_t b = 0;
  std::uint16_t c = 7;
};
ISOTICK_FIELDS(Padded, c, a, b);

template <class T>
Value value_of(const T& value) {
  const Bytes bytes = encode(value);
  ByteReader in{bytes};
  return *read_value(shape_of<T>(), in);
}

template <class T>
Result<T> from_value(const Value& value) {
  Bytes bytes;
  ByteWriter out{bytes};
  ISOTICK_TRY(write_value(shape_of<T>(), value, out));
  return *decode<T>(bytes);
}

std::string refusal_of(const std::string& field, const Value& value) {
  return from_value<Everything>({Value::Record{{field, value}}}).error().message;
}

TEST(Fields, AreLittleEndianInListedOrderWithoutPadding) {
  EXPECT_EQ(encode(Padded{.a = 1, .b = -2, .c = 0x0304}), (Bytes{4, 3, 1, 0xFE, 0xFF, 0xFF, 0xFF}));
}

TEST(Fields, OfEveryKindComeBack) {
  ASSERT_EQ(one_field_changes().size(), shape_of<Everything>().parts.size());
  EXPECT_EQ(decode<Everything>(encode(Everything{})), Everything{});
  EXPECT_EQ(decode<Everything>(encode(everything_changed())), everything_changed());
  EXPECT_EQ(*from_value<Everything>(value_of(everything_changed())), everything_changed());
}

TEST(Fields, CutAtAnyByteAreRefused) {
  const Bytes whole = encode(everything_changed());
  for (std::size_t size = 0; size < whole.size(); ++size) {
    ByteReader in{ByteView{whole}.first(size)};
    EXPECT_FALSE(decode<Everything>(in.rest())) << size;
    EXPECT_FALSE(check_value(shape_of<Everything>(), in)) << size;
  }
}

TEST(Fields, ReadInWords) {
  EXPECT_EQ(to_string(value_of(everything_changed())),
            R"({flag: true, small: -3, large: 18446744073709551615, mood: "very_angry", )"
            R"(share: -0.25, target: 5, name: "Zoë", limit: 0, pair: [0, 9], )"
            R"(route: [[1, 2], [-3, 4]], rows: [[], [6]], plan: {spot: [7, 8]}, )"
            R"(prices: [["air", none], ["ale", 2]], seen: [1, 3], home: [0, 1]})");
}

TEST(Fields, ThatAValueLacksGetTheirDefaults) {
  const Padded loaded = *from_value<Padded>({Value::Record{{"B", {std::int64_t{5}}}}});
  EXPECT_EQ(loaded.b, 5);
  EXPECT_EQ(loaded.c, 7);
}

TEST(Fields, ThatDoNotFitAreNamedWithTheCause) {
  EXPECT_EQ(refusal_of("small", {std::int64_t{128}}),
            "small: expected a whole number from -128 to 127, not 128");
  EXPECT_EQ(refusal_of("large", {std::int64_t{-1}}),
            "large: expected a whole number from 0 to 18446744073709551615, not -1");
  EXPECT_EQ(refusal_of("mood", {std::string{"clam"}}),
            R"(mood: mood "clam" is unknown; did you mean "calm"?)");
  EXPECT_EQ(refusal_of("hom", {}), R"(key "hom" is unknown; did you mean "home"?)");
  EXPECT_EQ(refusal_of("home", {Value::List(3)}), "home: expected [x, y], not a list of 3");
}

TEST(Hash, IsXxh3) {
  EXPECT_EQ(to_string(hash_bytes({})), "2d06800538d394c2");
  EXPECT_NE(hash_bytes({}, 1), hash_bytes({}));
}

}  // namespace
}  // namespace isotick::test
