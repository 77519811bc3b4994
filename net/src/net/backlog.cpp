#include "net/backlog.hpp"

#include "net/limits.hpp"

namespace isotick::net {

void Backlog::push(Packet frame) {
  bytes_ += frame->size();
  frames_.push_back(std::move(frame));

  while (frames_.size() > limits::backlog_ticks || bytes_ > limits::queued_bytes / 2) {
    bytes_ -= frames_.front()->size();
    frames_.pop_front();
    ++first_tick_;
  }
}

bool Backlog::continues(const Bookmark& bookmark) const {
  if (bookmark.tick <= first_tick_ || !reaches(bookmark.tick)) return false;

  const ByteView packet = *frames_[static_cast<std::size_t>(bookmark.tick - 1 - first_tick_)];
  return hash_bytes(packet.subspan(message_header_bytes)) == Hash{bookmark.last_frame_hash};
}

std::vector<Packet> Backlog::since(Tick tick) const {
  return {frames_.begin() + static_cast<std::ptrdiff_t>(tick - first_tick_), frames_.end()};
}

}  // namespace isotick::net
