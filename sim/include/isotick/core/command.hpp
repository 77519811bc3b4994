#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include <isotick/core/fields.hpp>
#include <isotick/core/result.hpp>

namespace isotick {

/// The most bytes in one order, as sent and as decoded.
inline constexpr std::size_t max_order_bytes = std::size_t{64} * 1024;

/// What a player asks for. `type` counts into `Game::commands()`.
struct Order {
  std::uint16_t type = 0;
  Bytes payload;

  bool operator==(const Order&) const = default;
};

struct Joined {
  std::string name;

  bool operator==(const Joined&) const = default;
};

struct Left {
  bool operator==(const Left&) const = default;
};

/// One entry of a frame. The host stamps `sender` and `owner`, so a peer cannot speak for another.
struct Command {
  PlayerId sender{};
  Owner owner{};
  std::uint64_t sequence = 0;  ///< The sender's own count of orders, from 1.
  std::variant<Order, Joined, Left> action;

  bool operator==(const Command&) const = default;
};

/// A kind of order. With a shape, its payload is a FlatBuffers table with field n in slot n.
/// Without one, it is the game's own bytes.
struct CommandType {
  std::string name;
  std::optional<Shape> shape;
};

/// A struct's canonical bytes as a FlatBuffers table, the same on every platform.
[[nodiscard]] Bytes to_table(const Shape& shape, ByteView canonical);

/// Verifies a table that may be hostile, for layout, meaning and size, and gives canonical bytes.
Result<Bytes> from_table(const Shape& shape, ByteView table);

/// The order for a struct with a field list. It is an assertion that `types` has that struct.
[[nodiscard]] Order make_order(std::span<const CommandType> types, const Shape& shape,
                               ByteView canonical);

template <class T>
[[nodiscard]] Order make_order(std::span<const CommandType> types, const T& command) {
  return make_order(types, shape_of<T>(), encode(command));
}

/// An order in words, such as `fell {at: [5, 0, 0]}`, or why it cannot be read.
[[nodiscard]] std::string describe(std::span<const CommandType> types, const Order& order);

/// The types as the text of a `.fbs` file.
[[nodiscard]] std::string flatbuffers_schema(std::string_view game,
                                             std::span<const CommandType> types);

/// For files that carry their own command types.
[[nodiscard]] Bytes encode_command_types(std::span<const CommandType> types);
Result<std::vector<CommandType>> decode_command_types(ByteView bytes);

}  // namespace isotick
