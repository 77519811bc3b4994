#pragma once

#include <optional>

#include <isotick/replay/replay.hpp>

namespace isotick::cli::view {

struct Desync {
  Tick tick = 0;
  bool ends_replay = false;  ///< True of a report, and false of a peer's replay that goes on.
  Value description;         ///< The page's `desync`.
};

/// The first desync that the replay holds evidence of. It does not simulate the whole replay.
[[nodiscard]] std::optional<Desync> find_desync(const Game& game, const replay::Replay& replay);

}  // namespace isotick::cli::view
