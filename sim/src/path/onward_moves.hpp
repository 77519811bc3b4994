#pragma once

#include <array>
#include <cstdint>

#include "path/graph.hpp"

namespace isotick::path::detail {

/// The arrival of a node that no move led to.
inline constexpr int no_direction = terrain::offsets.size();

/// The moves worth trying from a node, by the direction that it was reached in and by the diagonal
/// moves that it has. Left out are those to nodes that the one before reaches as cheaply itself.
using OnwardMoves = std::array<std::array<std::uint16_t, 16>, no_direction + 1>;

/// Up to this weight, a diagonal move never costs more than two straight ones round it.
inline constexpr int heaviest_light_weight = 2;

constexpr OnwardMoves list_onward_moves(bool are_weights_light) {
  // Diagonal n lies between straight moves n and n + 1.
  const auto diagonal = [](int index) { return 1U << index % 4; };
  const auto straight = [](int index) { return 16U << index % 4; };

  OnwardMoves onward{};
  for (int arrival = 0; arrival <= no_direction; ++arrival) {
    for (Directions diagonals = 0; diagonals < 16; ++diagonals) {
      const int back = arrival + 2;
      Directions needless = 0;

      if (arrival < 4) {
        needless = diagonal(back) | straight(back) | straight(back + 1);
      } else if (arrival < up) {
        needless = straight(back) | diagonal(back) | diagonal(back - 1);
        if (are_weights_light && (diagonals & diagonal(back)) != 0) needless |= straight(back + 1);
        if (are_weights_light && (diagonals & diagonal(back - 1)) != 0)
          needless |= straight(back - 1);
      }
      onward[arrival][diagonals] = static_cast<std::uint16_t>(all_directions & ~needless);
    }
  }
  return onward;
}

inline constexpr OnwardMoves onward_on_light_ground = list_onward_moves(true);
inline constexpr OnwardMoves onward_on_any_ground = list_onward_moves(false);

}  // namespace isotick::path::detail
