#include "view/desync.hpp"

#include <algorithm>

#include <isotick/replay/diff.hpp>

#include "view/values.hpp"

namespace isotick::cli::view {
namespace {

Value describe_difference(const replay::Difference& difference) {
  return record({{"entity", {difference.entity}},
                 {"component", {difference.component}},
                 {"field", {difference.field}},
                 {"a", {to_string(difference.a)}},
                 {"b", {to_string(difference.b)}},
                 {"systems", list_of(difference.systems)}});
}

}  // namespace

std::optional<Desync> find_desync(const Game& game, const replay::Replay& replay) {
  const auto stretch =
      std::find_if(replay.stretches().begin(), replay.stretches().end(),
                   [](const replay::Stretch& one) { return !one.evidence.empty(); });
  if (stretch == replay.stretches().end()) return std::nullopt;

  replay::Divergence found{.tick = stretch->evidence.front().tick};
  const Result<std::optional<replay::Divergence>> explained = replay::explain_desync(game, replay);
  if (!explained) found.notes.push_back(explained.error().message);
  if (explained && *explained) found = **explained;

  return Desync{found.tick, replay.last_tick() <= found.tick + 1,
                record({{"tick", shown(found.tick)},
                        {"a", {found.a_name}},
                        {"b", {found.b_name}},
                        {"count", shown(found.fields.count)},
                        {"differences", list_of(found.fields.listed, describe_difference)},
                        {"notes", list_of(found.notes)}})};
}

}  // namespace isotick::cli::view
