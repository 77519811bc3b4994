#include "net/channel.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "net/limits.hpp"

namespace isotick::net {
namespace {

/// The most that a transport is given to hold for one link.
constexpr std::size_t transport_share = 256 * limits::kibibyte;

Channel::Header read_header(ByteView bytes) {
  const auto word = ByteReader{bytes}.take<std::uint32_t>();
  return {static_cast<MessageKind>(word >> message_size_bits),
          word & ((std::uint32_t{1} << message_size_bits) - 1)};
}

std::size_t counted_size(const Packet& packet) {
  return read_header(*packet).kind <= MessageKind::Frame ? packet->size() : 0;
}

}  // namespace

LinkStatus Channel::status() const {
  return {.bytes_sent = bytes_sent_, .bytes_received = bytes_received_};
}

void Channel::receive(ByteView bytes, Time now) {
  drop_read_input();
  input_.insert(input_.end(), bytes.begin(), bytes.end());
  bytes_received_ += bytes.size();
  last_heard_ = now;
}

void Channel::drop_read_input() {
  if (read_ == 0) return;

  input_.erase(input_.begin(), input_.begin() + static_cast<std::ptrdiff_t>(read_));
  if (read_ > transport_share) input_.shrink_to_fit();
  read_ = 0;
}

std::optional<Channel::Header> Channel::next_header() const {
  if (unread_bytes() < message_header_bytes) return std::nullopt;
  return read_header(ByteView{input_}.subspan(read_));
}

std::optional<Message> Channel::take() {
  const std::optional<Header> header = next_header();
  if (!header || unread_bytes() - message_header_bytes < header->size) return std::nullopt;

  const ByteView body = ByteView{input_}.subspan(read_ + message_header_bytes, header->size);
  read_ += message_header_bytes + header->size;
  return Message{header->kind, body};
}

void Channel::send(Packet packet) {
  queued_bytes_ += counted_size(packet);
  output_.push_back(std::move(packet));
}

void Channel::flush() {
  drop_read_input();
  if (output_.empty()) return;

  const std::size_t room = transport_share - std::min(transport_->queued(link_), transport_share);
  batch_.clear();

  while (!output_.empty() && batch_.size() < room) {
    const ByteView rest = ByteView{*output_.front()}.subspan(sent_of_first_);
    const ByteView piece = rest.first(std::min(rest.size(), room - batch_.size()));
    batch_.insert(batch_.end(), piece.begin(), piece.end());
    sent_of_first_ += piece.size();

    if (piece.size() == rest.size()) {
      queued_bytes_ -= counted_size(output_.front());
      output_.pop_front();
      sent_of_first_ = 0;
    }
  }

  if (!batch_.empty()) transport_->send(link_, batch_);
  bytes_sent_ += batch_.size();
}

void Channel::close(const Packet& last_words) {
  flush();

  const ByteView rest =
      sent_of_first_ > 0 ? ByteView{*output_.front()}.subspan(sent_of_first_) : ByteView{};
  if (last_words && rest.size() <= transport_share) {
    if (!rest.empty()) transport_->send(link_, rest);
    transport_->send(link_, *last_words);
  }

  transport_->close(link_);
  output_.clear();
  sent_of_first_ = 0;
  queued_bytes_ = 0;
}

Result<> check_size(const Channel::Header& header, std::size_t limit) {
  if (limit == 0) {
    return Error{
        fmt::format("a message of kind {} is out of place", static_cast<int>(header.kind))};
  }
  if (header.size > limit) {
    return Error{fmt::format("a message of {} bytes is past the limit of {}", header.size, limit)};
  }
  return {};
}

}  // namespace isotick::net
