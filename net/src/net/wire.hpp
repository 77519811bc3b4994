#pragma once

// The messages between a host and a peer. schema/wire.fbs describes them for other tools.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include <isotick/net/lobby.hpp>

namespace isotick::net {

inline constexpr std::uint32_t wire_version = 1;

/// The first two never change, so that any two versions can tell each other that they differ.
enum class MessageKind : std::uint8_t {
  Greeting,
  Goodbye,
  Hello,
  Welcome,
  Pace,
  Member,
  Request,
  Remark,
  Ping,
  End,

  // These are not tables of wire.fbs.
  Order,
  Frame,
  Keyframe,
  Settings,
  Evidence,
  Report,
};

struct Greeting {
  std::uint32_t version = 0;
};
ISOTICK_FIELDS(Greeting, version);

enum class Parting : std::uint8_t { TryAgain, Refused, Diverged, HostFailed, Replaced };
ISOTICK_ENUM(Parting, TryAgain, Refused, Diverged, HostFailed, Replaced);

struct Goodbye {
  Parting parting = Parting::Refused;
  std::string reason;
};
ISOTICK_FIELDS(Goodbye, parting, reason);

/// Where a peer's state is, and the hash of the encoded frame that took it there.
struct Bookmark {
  Tick tick = 0;
  std::uint64_t last_frame_hash = 0;
};
ISOTICK_FIELDS(Bookmark, tick, last_frame_hash);

struct Hello {
  Secret invite{};
  Secret key{};
  RulesIdentity rules;
  std::string name;
  std::optional<Owner> owner;
  bool spectate = false;
  bool ready = false;
  std::optional<Bookmark> bookmark;
};
ISOTICK_FIELDS(Hello, invite, key, rules, name, owner, spectate, ready, bookmark);

/// One life of a host. It shares the history before its first tick with the lives before it.
struct Run {
  std::uint64_t id = 0;
  Tick first_tick = 0;
};
ISOTICK_FIELDS(Run, id, first_tick);

struct Welcome {
  PlayerId player{};
  std::uint64_t hash_interval = 0;
  std::uint64_t last_accepted = 0;  ///< Of this player's orders: applied, waiting or discarded.
  std::uint64_t first_discarded = 0;
  std::uint64_t last_discarded = 0;
  bool keyframe_follows = false;  ///< Or else frames do, from the bookmark.
  Run run;
};
ISOTICK_FIELDS(Welcome, player, hash_interval, last_accepted, first_discarded, last_discarded,
               keyframe_follows, run);

enum class Ask : std::uint8_t {
  Chat,      ///< `bytes`
  Ready,     ///< `number` is 0 or 1
  SlotData,  ///< `bytes`
  Pause,     ///< `number` is 0 or 1
  Speed,     ///< `number`, in percent
  Kick,      ///< `player`
  Reassign,  ///< `player`, to the owner `number`
  Revoke,    ///< `number` is an `Access`
  Repair,    ///< `number` is the bad tick
  Leave,
};
ISOTICK_ENUM(Ask, Chat, Ready, SlotData, Pause, Speed, Kick, Reassign, Revoke, Repair, Leave);

struct Request {
  Ask ask = Ask::Chat;
  PlayerId player{};
  std::uint64_t number = 0;
  Bytes bytes;
};
ISOTICK_FIELDS(Request, ask, player, number, bytes);

/// A member's chat or, without a speaker, the host's word on a request.
struct Remark {
  std::optional<PlayerId> speaker;
  std::string text;
};
ISOTICK_FIELDS(Remark, speaker, text);

/// A peer sends one each second, and the host sends it back with its own tick.
struct Ping {
  std::uint32_t number = 0;
  std::uint32_t round_trip_us = 0;
  Tick tick = 0;
  bool loaded = false;
};
ISOTICK_FIELDS(Ping, number, round_trip_us, tick, loaded);

struct End {
  Tick tick = 0;
  std::uint64_t hash = 0;
  bool host_returns = false;
};
ISOTICK_FIELDS(End, tick, hash, host_returns);

/// The first byte of a Report. After it comes the file or, for `NoReport`, the reason.
enum class Finding : std::uint8_t { NoReport, PeerDiverged, HostDiverged };

/// A reason, cut so that it fits a message and stays UTF-8.
[[nodiscard]] std::string shortened(std::string reason);

/// The tables, each at the place of its `MessageKind`.
[[nodiscard]] std::span<const CommandType> wire_tables();

/// Four little-endian bytes: the kind in the top five bits, and the size of the body below them.
inline constexpr std::size_t message_header_bytes = 4;
inline constexpr unsigned message_size_bits = 27;

/// A message as it was received. It points into its channel's buffer.
struct Message {
  MessageKind kind{};
  ByteView body;
};

/// A message with its header, encoded once for any number of peers.
using Packet = std::shared_ptr<const Bytes>;

[[nodiscard]] Packet make_packet(MessageKind kind, ByteView body);
[[nodiscard]] Packet make_order_packet(std::uint64_t sequence, const Order& order);

template <class Table>
[[nodiscard]] Packet make_packet(const Table& table) {
  const Order encoded = make_order(wire_tables(), table);
  return make_packet(static_cast<MessageKind>(encoded.type), encoded.payload);
}

template <class Table>
Result<Table> read_table(ByteView body) {
  const Result<Bytes> canonical = from_table(shape_of<Table>(), body);
  if (!canonical) return canonical.error().at("a message is malformed");
  return decode<Table>(*canonical).value_or(Table{});
}

/// The sequence number and the type, which come before an order's payload.
inline constexpr std::size_t order_prefix_bytes = 10;

/// The sender and the owner are left for the host to stamp.
Result<Command> read_order(ByteView body);

}  // namespace isotick::net
