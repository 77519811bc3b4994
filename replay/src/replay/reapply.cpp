#include <algorithm>

#include <fmt/core.h>

#include <isotick/replay/reapply.hpp>

#include "replay/resimulate.hpp"

namespace isotick::replay {
namespace {

Result<Bytes> reshape_payload(ByteView payload, const Shape& from, const Shape& to) {
  const Result<Bytes> recorded = from_table(from, payload);
  ISOTICK_TRY(recorded);

  Bytes canonical;
  ByteWriter out{canonical};
  ISOTICK_TRY(write_value(to, to_value(from, *recorded), out, UnknownFields::Drop));
  return to_table(to, canonical);
}

}  // namespace

Reapplication::Reapplication(const Game& game, Replay replay)
    : game_{&game},
      replay_{std::move(replay)},
      frames_{replay_.frames(stretch(), stretch().first_tick)} {}

Result<Reapplication> Reapplication::open(const Game& game, Replay replay) {
  ISOTICK_TRY(replay.check_undamaged());
  if (game.identity().name != replay.header().rules.name) {
    return replay.check_rules(game).error();
  }
  return Reapplication{game, std::move(replay)};
}

Result<Replica> Reapplication::first_state() const {
  return resimulate(*game_, replay_, stretch(), stretch().first_tick);
}

Result<Frame> Reapplication::next_frame() {
  Result<Frame> recorded = frames_.next();
  ISOTICK_TRY(recorded);

  Frame frame{.tick = recorded->tick, .paused = recorded->paused};
  for (Command& command : recorded->commands) {
    auto* order = std::get_if<Order>(&command.action);
    if (order == nullptr || translate(*order)) {
      frame.commands.push_back(std::move(command));
    } else {
      ++dropped_orders_;
    }
  }
  return frame;
}

bool Reapplication::translate(Order& order) const {
  const std::vector<CommandType>& recorded = replay_.header().commands;
  const std::span<const CommandType> current = game_->commands();

  // A number that named nothing then must not come to name something now.
  if (order.type >= recorded.size()) return recorded.empty() || order.type >= current.size();

  const CommandType& before = recorded[order.type];
  const auto now = std::find_if(current.begin(), current.end(),
                                [&](const CommandType& type) { return type.name == before.name; });
  if (now == current.end()) return false;

  order.type = static_cast<std::uint16_t>(now - current.begin());
  const std::optional<Shape>& shape = now->shape;
  if (!before.shape || !shape || same_layout(*before.shape, *shape)) return true;

  Result<Bytes> payload = reshape_payload(order.payload, *before.shape, *shape);
  if (payload) order.payload = std::move(*payload);
  return static_cast<bool>(payload);
}

Result<std::optional<StateDiff>> Reapplication::compare(const Replica& replica) const {
  const KeyframeEntry* entry = stretch().keyframe_before(replica.tick());
  if (entry == nullptr || entry->tick != replica.tick()) return std::optional<StateDiff>{};

  const Result<Keyframe> keyframe = replay_.read(*entry);
  ISOTICK_TRY(keyframe);
  Result<StateDiff> diff =
      diff_states(keyframe->state, replica.simulation().save(), Compare::SharedFields);
  if (!diff) return diff.error().at(fmt::format("{}: tick {}", replay_.name(), entry->tick));
  return std::optional{std::move(*diff)};
}

}  // namespace isotick::replay
