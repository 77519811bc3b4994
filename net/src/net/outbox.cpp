#include "net/outbox.hpp"

#include "net/role.hpp"

namespace isotick::net {

Result<> Outbox::add(Order order) {
  ISOTICK_TRY(check_room_in_flight(size(), sent_bytes_ + unsent_bytes_));

  unsent_bytes_ += order.payload.size();
  unsent_.push_back(std::move(order));
  return {};
}

std::vector<Order> Outbox::orders() const {
  std::vector<Order> all;
  all.reserve(size());
  for (const Sent& sent : sent_) all.push_back(sent.order);
  all.insert(all.end(), unsent_.begin(), unsent_.end());
  return all;
}

std::size_t Outbox::resume(const Welcome& welcome) {
  const bool forgotten = std::exchange(player_, welcome.player) != welcome.player;
  const auto discarded = [&](std::uint64_t sequence) {
    return sequence != 0 && sequence >= welcome.first_discarded &&
           sequence <= welcome.last_discarded;
  };

  if (forgotten) last_confirmed_ = 0;
  const std::uint64_t still_applied = discarded(last_confirmed_)
                                          ? welcome.first_discarded - 1
                                          : std::min(last_confirmed_, welcome.last_accepted);
  auto lost = static_cast<std::size_t>(last_confirmed_ - still_applied);
  last_confirmed_ = still_applied;

  lost +=
      std::erase_if(sent_, [&](const Sent& sent) { return forgotten || discarded(sent.sequence); });

  while (!sent_.empty() && sent_.back().sequence > welcome.last_accepted) {
    unsent_bytes_ += sent_.back().order.payload.size();
    unsent_.push_front(std::move(sent_.back().order));
    sent_.pop_back();
  }

  sent_bytes_ = 0;
  for (const Sent& sent : sent_) sent_bytes_ += sent.order.payload.size();
  last_sent_ = welcome.last_accepted;
  return lost;
}

void Outbox::send(Channel& channel, Time now) {
  while (!unsent_.empty() && sent_.size() < limits::window_orders) {
    const std::size_t size = unsent_.front().payload.size();
    const std::size_t cost = order_prefix_bytes + size;
    if (sent_bytes_ + size > limits::window_bytes) return;
    if (!messages_.covers(1, now) || !bytes_.spend(cost, now)) return;
    messages_.spend(1, now);

    channel.send(make_order_packet(++last_sent_, unsent_.front()));
    sent_.push_back({last_sent_, std::move(unsent_.front())});
    unsent_.pop_front();
    unsent_bytes_ -= size;
    sent_bytes_ += size;
  }
}

bool Outbox::is_displaced_by(std::uint64_t sequence, const Order& applied) const {
  return !sent_.empty() && sent_.front().sequence == sequence && sent_.front().order != applied;
}

void Outbox::confirm(std::uint64_t sequence) {
  last_confirmed_ = std::max(last_confirmed_, sequence);

  while (!sent_.empty() && sent_.front().sequence <= sequence) {
    sent_bytes_ -= sent_.front().order.payload.size();
    sent_.pop_front();
  }
}

}  // namespace isotick::net
