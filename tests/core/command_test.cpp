#include <flatbuffers/flatbuffers.h>
#include <gmock/gmock.h>

#include <isotick/core/command.hpp>

#include "support/everything.hpp"

namespace isotick::test {
namespace {

using testing::HasSubstr;

struct Shout {
  Mood mood = Mood::Calm;
  std::vector<std::string> words;
};
ISOTICK_FIELDS(Shout, mood, words);

/// A Shout as a stranger's program would build it, with every word at one shared offset.
Result<Bytes> read_foreign_shout(std::uint8_t mood, const std::string& word, std::size_t times) {
  flatbuffers::FlatBufferBuilder builder;
  const std::vector shared(times, builder.CreateString(word));
  const auto words = builder.CreateVector(shared);

  const auto start = builder.StartTable();
  builder.AddElement<std::uint8_t>(flatbuffers::FieldIndexToOffset(0), mood, 1);
  builder.AddOffset(flatbuffers::FieldIndexToOffset(1), words);
  builder.Finish(flatbuffers::Offset<void>{builder.EndTable(start)});
  return from_table(shape_of<Shout>(), {builder.GetBufferPointer(), builder.GetSize()});
}

TEST(CommandTable, CarriesEveryKindOfFieldAtAnyAlignment) {
  for (const Everything& value : {Everything{}, everything_changed()}) {
    Bytes shifted = to_table(shape_of<Everything>(), encode(value));
    shifted.insert(shifted.begin(), 0);
    EXPECT_EQ(*from_table(shape_of<Everything>(), ByteView{shifted}.subspan(1)), encode(value));
  }
}

TEST(CommandTable, FromAnotherBuilderHasFieldNInSlotN) {
  EXPECT_EQ(*read_foreign_shout(7, "hey", 2), encode(Shout{Mood::VeryAngry, {"hey", "hey"}}));
  EXPECT_EQ(*read_foreign_shout(1, "", 0), encode(Shout{}));
}

TEST(CommandTable, IsCheckedForMeaningAndExpandedSize) {
  EXPECT_EQ(read_foreign_shout(2, "", 0).error().message, "mood: 2 is not a value of Mood");
  EXPECT_EQ(read_foreign_shout(1, "\xC0\x80", 1).error().message, "words: the text is not UTF-8");
  EXPECT_THAT(read_foreign_shout(1, std::string(30'000, 'a'), 8000).error().message,
              HasSubstr("limit of 65536 bytes"));
}

TEST(CommandTable, WithAnyBitFlippedIsRefusedOrDecodes) {
  const Bytes good = to_table(shape_of<Everything>(), encode(everything_changed()));
  int refused = 0;
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
    Bytes bad = good;
    bad[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);

    const Result<Bytes> read = from_table(shape_of<Everything>(), bad);
    refused += read ? 0 : 1;
    EXPECT_TRUE(!read || decode<Everything>(*read)) << bit;
  }
  EXPECT_GT(refused, 500);
  EXPECT_FALSE(from_table(shape_of<Everything>(), {}));
}

TEST(Order, ReadsInWordsFromTypesThatAFileCarried) {
  const std::vector<CommandType> types{{"raw", std::nullopt}, {"shout", shape_of<Shout>()}};
  const Order order = make_order(types, Shout{Mood::Calm, {"\x1b[2J"}});

  const auto carried = *decode_command_types(encode_command_types(types));
  EXPECT_EQ(describe(carried, order), R"(shout {mood: "calm", words: ["\x1b[2J"]})");
  EXPECT_EQ(describe(carried, {0, {1, 2}}), "raw (2 bytes)");
}

TEST(Schema, DeclaresWhatACommandNeeds) {
  const std::vector<CommandType> types{{"all", shape_of<Everything>()}};
  const std::string schema = flatbuffers_schema("my game", types);

  EXPECT_THAT(schema, HasSubstr("namespace my_game;"));
  EXPECT_THAT(schema, HasSubstr("enum Mood : uint8 {\n  calm = 1,\n  very_angry = 7,\n}"));
  EXPECT_THAT(schema, HasSubstr("  mood: Mood = 1;\n"));
  EXPECT_THAT(schema, HasSubstr("  limit: int32 = null;\n"));
  EXPECT_THAT(schema, HasSubstr("  home: Spot (required);\n"));
}

}  // namespace
}  // namespace isotick::test
