#pragma once

#include <deque>

#include "net/allowance.hpp"
#include "net/channel.hpp"
#include "net/limits.hpp"

namespace isotick::net {

/// A peer's orders, from `submit` until they are seen to apply. Each is applied once, because the
/// host says on every welcome how far it has them, and only the rest are sent again.
class Outbox {
 public:
  Result<> add(Order order);

  [[nodiscard]] std::size_t size() const { return sent_.size() + unsent_.size(); }
  [[nodiscard]] std::vector<Order> orders() const;

  /// Returns how many orders, in flight or once applied, the host has lost for good.
  std::size_t resume(const Welcome& welcome);

  /// Sends as many as the window and the rates allow.
  void send(Channel& channel, Time now);

  /// The orders up to this one have been applied.
  void confirm(std::uint64_t sequence);

  /// Whether this number went to another order here, as when two processes have shared a key.
  [[nodiscard]] bool is_displaced_by(std::uint64_t sequence, const Order& applied) const;

 private:
  struct Sent {
    std::uint64_t sequence = 0;
    Order order;
  };

  std::deque<Sent> sent_;
  std::deque<Order> unsent_;
  std::size_t sent_bytes_ = 0;
  std::size_t unsent_bytes_ = 0;

  std::optional<PlayerId> player_;
  std::uint64_t last_sent_ = 0;
  std::uint64_t last_confirmed_ = 0;

  Allowance messages_{limits::messages_per_second / 2};
  Allowance bytes_{limits::bytes_per_second / 2};
};

}  // namespace isotick::net
