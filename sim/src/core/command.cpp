#include <fmt/core.h>

#include <isotick/core/command.hpp>
#include <isotick/core/text.hpp>
#include <isotick/core/value.hpp>

#include "core/shapes.hpp"

namespace isotick {
namespace {

/// As `same_layout`, but for enumerators, which a game's registered kinds add to.
bool is_same_type(const Shape& a, const Shape& b) {
  return a.kind == b.kind && a.name == b.name && a.field == b.field && a.size == b.size &&
         std::equal(a.parts.begin(), a.parts.end(), b.parts.begin(), b.parts.end(), is_same_type);
}

}  // namespace

Order make_order(std::span<const CommandType> types, const Shape& shape, ByteView canonical) {
  const auto found = std::find_if(types.begin(), types.end(), [&](const CommandType& type) {
    return type.shape && is_same_type(*type.shape, shape);
  });
  ISOTICK_ASSERT(found != types.end(), shape.name + " is not one of this game's commands");
  return {static_cast<std::uint16_t>(found - types.begin()), to_table(shape, canonical)};
}

std::string describe(std::span<const CommandType> types, const Order& order) {
  const bool is_listed = order.type < types.size();
  const std::string name =
      is_listed ? printable(types[order.type].name) : fmt::format("order {}", order.type);
  if (!is_listed || !types[order.type].shape) {
    return fmt::format("{} ({} bytes)", name, order.payload.size());
  }

  const Shape& shape = *types[order.type].shape;
  const Result<Bytes> canonical = from_table(shape, order.payload);
  if (!canonical) return fmt::format("{} (unreadable: {})", name, canonical.error().message);

  return name + " " + to_string(to_value(shape, *canonical));
}

Bytes encode_command_types(std::span<const CommandType> types) {
  Bytes bytes;
  ByteWriter out{bytes};
  for (const CommandType& type : types) {
    detail::append(out, type.name);
    detail::append(out, type.shape.has_value());
    if (type.shape) detail::write_shape(*type.shape, out);
  }
  return bytes;
}

Result<std::vector<CommandType>> decode_command_types(ByteView bytes) {
  std::vector<CommandType> types;
  for (ByteReader in{bytes}; !in.rest().empty();) {
    CommandType& type = types.emplace_back();
    type.name = detail::take<std::string>(in);

    if (detail::take<bool>(in)) {
      Result<Shape> shape = detail::read_shape(in);
      if (!shape) return shape.error().at("command " + in_quotes(type.name));
      if (shape->kind != ShapeKind::Struct && shape->kind != ShapeKind::Tuple) in.fail();
      type.shape = *std::move(shape);
    }
    if (in.failed() || types.size() > UINT16_MAX) return Error{"the list of commands is damaged"};
  }
  return types;
}

}  // namespace isotick
