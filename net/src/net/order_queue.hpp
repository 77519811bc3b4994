#pragma once

#include <deque>
#include <map>

#include "net/wire.hpp"

namespace isotick::net {

/// What has been accepted from each player, and waits for a frame.
class OrderQueue {
 public:
  struct Sender {
    std::uint64_t last_accepted = 0;
    std::size_t orders = 0;
    std::size_t bytes = 0;
  };

  [[nodiscard]] bool empty() const { return commands_.empty(); }
  [[nodiscard]] Sender sender(PlayerId player) const;
  [[nodiscard]] std::vector<Order> orders_of(PlayerId player) const;

  void push(Command command);

  /// The oldest, as many as one frame should carry.
  std::vector<Command> take();

 private:
  std::deque<Command> commands_;
  std::map<PlayerId, Sender> senders_;
};

}  // namespace isotick::net
