#include "net/wire.hpp"

#include <isotick/core/text.hpp>

#include "net/limits.hpp"

namespace isotick::net {

std::string shortened(std::string reason) {
  reason.resize(std::min(reason.size(), limits::reason_bytes));
  while (!is_utf8(reason)) reason.pop_back();
  return reason;
}

std::span<const CommandType> wire_tables() {
  static const std::vector<CommandType> tables{
      {"greeting", shape_of<Greeting>()}, {"goodbye", shape_of<Goodbye>()},
      {"hello", shape_of<Hello>()},       {"welcome", shape_of<Welcome>()},
      {"pace", shape_of<Pace>()},         {"member", shape_of<Member>()},
      {"request", shape_of<Request>()},   {"remark", shape_of<Remark>()},
      {"ping", shape_of<Ping>()},         {"end", shape_of<End>()}};
  return tables;
}

Packet make_packet(MessageKind kind, ByteView body) {
  ISOTICK_ASSERT(body.size() >> message_size_bits == 0, "a message is too large for its header");

  Bytes bytes;
  bytes.reserve(message_header_bytes + body.size());

  ByteWriter out{bytes};
  out.put(static_cast<std::uint32_t>(kind) << message_size_bits |
          static_cast<std::uint32_t>(body.size()));
  out.put_bytes(body);
  return std::make_shared<const Bytes>(std::move(bytes));
}

Packet make_order_packet(std::uint64_t sequence, const Order& order) {
  Bytes body;
  ByteWriter out{body};
  out.put(sequence);
  out.put(order.type);
  out.put_bytes(order.payload);
  return make_packet(MessageKind::Order, body);
}

Result<Command> read_order(ByteView body) {
  ByteReader in{body};
  const auto sequence = in.take<std::uint64_t>();
  const auto type = in.take<std::uint16_t>();
  if (in.failed()) return Error{"an order is cut short"};

  const ByteView payload = in.rest();
  return Command{.sequence = sequence, .action = Order{type, {payload.begin(), payload.end()}}};
}

}  // namespace isotick::net
