#pragma once

#include <deque>
#include <optional>

#include <isotick/net/session.hpp>

#include "net/wire.hpp"

namespace isotick::net {

/// Turns one link's bytes into messages and back. It holds output until the transport has room,
/// so a packet for many slow peers is in memory once.
class Channel {
 public:
  struct Header {
    MessageKind kind{};
    std::size_t size = 0;
  };

  Channel(Transport& transport, Link link, Time now)
      : transport_{&transport}, link_{link}, last_heard_{now} {}

  [[nodiscard]] Link link() const { return link_; }
  [[nodiscard]] Time last_heard() const { return last_heard_; }

  /// With the counts of bytes filled in.
  [[nodiscard]] LinkStatus status() const;

  void receive(ByteView bytes, Time now);

  /// Of the next message, which may not be whole yet.
  [[nodiscard]] std::optional<Header> next_header() const;
  [[nodiscard]] std::size_t unread_bytes() const { return input_.size() - read_; }

  /// Nothing until the message is whole. It is good until the next `receive` or `flush`.
  std::optional<Message> take();

  void send(Packet packet);
  void flush();

  [[nodiscard]] bool has_unsent() const { return !output_.empty(); }

  /// Keyframes, settings and reports have bounds of their own, and are left out.
  [[nodiscard]] std::size_t queued_bytes() const { return queued_bytes_; }

  /// Drops what is unsent, so that the last words come next.
  void close(const Packet& last_words = nullptr);

 private:
  void drop_read_input();

  Transport* transport_;
  Link link_;
  Time last_heard_;

  Bytes input_;
  std::size_t read_ = 0;
  std::uint64_t bytes_received_ = 0;

  std::deque<Packet> output_;
  std::size_t sent_of_first_ = 0;
  std::size_t queued_bytes_ = 0;
  std::uint64_t bytes_sent_ = 0;
  Bytes batch_;
};

/// Refuses a message by its header. `limit` is 0 for a kind that has no place here.
Result<> check_size(const Channel::Header& header, std::size_t limit);

}  // namespace isotick::net
