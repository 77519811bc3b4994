#include <array>

#include <frame_generated.h>

#include <isotick/replay/keyframe.hpp>

#include "replay/compression.hpp"
#include "replay/flat_table.hpp"
#include "replay/tables.hpp"

namespace isotick::replay {
namespace {

static_assert(static_cast<int>(fbs::KeyframeReason::MAX) ==
              static_cast<int>(KeyframeReason::Rebuilt));

using PlayerTables = flatbuffers::Vector<flatbuffers::Offset<fbs::Player>>;

bool is_keyframe(const Verified<fbs::Keyframe>& table) {
  return table && table->reason() <= fbs::KeyframeReason::MAX;
}

Result<Roster> read_roster(const PlayerTables* tables, CopyBudget budget) {
  Roster roster;
  if (tables == nullptr) return roster;

  for (const fbs::Player* table : *tables) {
    const PlayerId id{table->id()};
    const ByteView name = view_of(table->name());
    if (!budget.spend(name.size()) || (!roster.empty() && roster.back().id >= id)) {
      return Error{"a keyframe's roster is malformed"};
    }
    roster.push_back({id, Owner{table->owner()}, std::string{text_of(name)}, table->present(),
                      table->last_sequence()});
  }
  return roster;
}

}  // namespace

std::string_view to_string(KeyframeReason reason) {
  constexpr std::array names{"start",  "periodic", "final",  "rejoin",
                             "repair", "diverged", "rebuilt"};
  return names.at(static_cast<std::size_t>(reason));
}

Bytes encode_keyframe(const Keyframe& keyframe) {
  flatbuffers::FlatBufferBuilder builder;
  const auto state = add_bytes(builder, compress(keyframe.state));
  const auto holder = builder.CreateString(keyframe.holder);

  std::vector<flatbuffers::Offset<fbs::Player>> players;
  for (const Player& player : keyframe.roster) {
    const auto name = builder.CreateString(player.name);
    players.push_back(fbs::CreatePlayer(builder, static_cast<std::uint16_t>(player.id),
                                        static_cast<std::uint16_t>(player.owner), name,
                                        player.present, player.last_sequence));
  }
  const auto roster = builder.CreateVector(players);

  return finish_table(
      builder, fbs::CreateKeyframe(
                   builder, keyframe.tick, static_cast<std::uint64_t>(keyframe.hash),
                   static_cast<fbs::KeyframeReason>(keyframe.reason), roster, state, holder));
}

Result<Keyframe> decode_keyframe(ByteView bytes, std::size_t state_limit) {
  const Verified<fbs::Keyframe> table{bytes};
  if (!is_keyframe(table)) return Error{"a keyframe is malformed"};

  Result<Roster> roster = read_roster(table->roster(), CopyBudget{bytes});
  ISOTICK_TRY(roster);

  Result<Bytes> state = decompress(view_of(table->state()), state_limit);
  if (!state) return Error{"a keyframe's state " + state.error().message};

  return Keyframe{.tick = table->tick(),
                  .hash = Hash{table->hash()},
                  .reason = static_cast<KeyframeReason>(table->reason()),
                  .roster = std::move(*roster),
                  .state = std::move(*state),
                  .holder = std::string{text_of(view_of(table->holder()))}};
}

std::optional<KeyframeEntry> peek_keyframe(ByteView bytes) {
  const Verified<fbs::Keyframe> table{bytes};
  if (!is_keyframe(table)) return std::nullopt;
  return KeyframeEntry{table->tick(), Hash{table->hash()},
                       static_cast<KeyframeReason>(table->reason())};
}

Result<Roster> peek_roster(ByteView keyframe) {
  const Verified<fbs::Keyframe> table{keyframe};
  if (!is_keyframe(table)) return Error{"a keyframe is malformed"};
  return read_roster(table->roster(), CopyBudget{keyframe});
}

}  // namespace isotick::replay
