#pragma once

#include <deque>

#include "net/wire.hpp"

namespace isotick::net {

/// The latest frames, for peers that start from a little way back.
class Backlog {
 public:
  explicit Backlog(Tick next_tick) : first_tick_{next_tick} {}

  void push(Packet frame);

  /// Whether it has every frame from `tick` on.
  [[nodiscard]] bool reaches(Tick tick) const {
    return tick >= first_tick_ && tick - first_tick_ <= frames_.size();
  }

  /// Whether a peer there has followed this same history, and can go on by frames alone.
  [[nodiscard]] bool continues(const Bookmark& bookmark) const;

  /// It must reach `tick`.
  [[nodiscard]] std::vector<Packet> since(Tick tick) const;

 private:
  Tick first_tick_;
  std::deque<Packet> frames_;
  std::size_t bytes_ = 0;
};

}  // namespace isotick::net
