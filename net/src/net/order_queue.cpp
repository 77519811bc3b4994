#include "net/order_queue.hpp"

#include "net/limits.hpp"

namespace isotick::net {
namespace {

constexpr std::size_t frame_share_bytes = limits::mebibyte;
constexpr std::size_t bytes_around_an_order = 64;

std::size_t payload_size(const Command& command) {
  return std::get<Order>(command.action).payload.size();
}

}  // namespace

OrderQueue::Sender OrderQueue::sender(PlayerId player) const {
  const auto found = senders_.find(player);
  return found == senders_.end() ? Sender{} : found->second;
}

std::vector<Order> OrderQueue::orders_of(PlayerId player) const {
  std::vector<Order> orders;
  for (const Command& command : commands_) {
    if (command.sender == player) orders.push_back(std::get<Order>(command.action));
  }
  return orders;
}

void OrderQueue::push(Command command) {
  Sender& sender = senders_[command.sender];
  sender.last_accepted = command.sequence;
  sender.orders += 1;
  sender.bytes += payload_size(command);
  commands_.push_back(std::move(command));
}

std::vector<Command> OrderQueue::take() {
  std::vector<Command> taken;
  for (std::size_t bytes = 0; !commands_.empty() && bytes < frame_share_bytes;) {
    const Command& command = taken.emplace_back(std::move(commands_.front()));
    commands_.pop_front();
    bytes += bytes_around_an_order + payload_size(command);

    Sender& sender = senders_[command.sender];
    sender.orders -= 1;
    sender.bytes -= payload_size(command);
  }
  return taken;
}

}  // namespace isotick::net
