#pragma once

#include <compare>
#include <cstdint>
#include <string>

namespace isotick {

/// A count of frames. State `t` is what frame `t` applies to.
using Tick = std::uint64_t;

/// Whom things belong to. Several players may share one.
enum class Owner : std::uint16_t {};

/// Who sent a command. The host is 0, and speaks for a scenario's bots and timed orders.
enum class PlayerId : std::uint16_t { Host };

/// A thing in a world. An index is used again with a new generation, so an old id stays stale.
/// The default is no entity.
struct Entity {
  std::uint32_t index = UINT32_MAX;
  std::uint32_t generation = UINT32_MAX;

  /// One number: the index, with the generation above bit 32. Files, logs and JSON show this.
  [[nodiscard]] constexpr std::uint64_t id() const {
    return std::uint64_t{generation} << 32 | index;
  }

  [[nodiscard]] static constexpr Entity from_id(std::uint64_t id) {
    return {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32)};
  }

  constexpr explicit operator bool() const { return index != UINT32_MAX; }
  friend constexpr auto operator<=>(const Entity&, const Entity&) = default;
};

/// The `id()` in decimal, or "none".
[[nodiscard]] std::string to_string(Entity entity);

}  // namespace isotick
