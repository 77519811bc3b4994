#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include <isotick/core/rng.hpp>
#include <isotick/net/fake_network.hpp>

namespace isotick::net {
namespace {

/// The two ends of a link differ in their lowest bit.
Link other_end(Link link) {
  return Link{static_cast<std::uint64_t>(link) ^ 1};
}

LinkEvent loss(const char* reason) {
  return {.kind = LinkEvent::Kind::Lost, .error = {reason, Fault::Io}};
}

}  // namespace

struct FakeNetwork::Wires {
  struct Delivery {
    Time due{};
    LinkEvent event;
  };

  /// One end of a link, with what is on its way there.
  struct Socket {
    std::size_t peer_number = 0;
    std::deque<Delivery> incoming;
    std::size_t incoming_bytes = 0;
  };

  NetworkConditions conditions;
  Rng rng;
  Time now{};

  Endpoint* host = nullptr;
  std::uint64_t next_link = 0;
  std::map<Link, Socket> sockets;
  std::map<std::size_t, Time> stalled_until;

  void deliver(Link link, LinkEvent event) {
    const auto found = sockets.find(link);
    if (found == sockets.end()) return;

    const Time jitter{rng.below(conditions.jitter.count() + 1)};
    event.link = link;
    found->second.incoming_bytes += event.bytes.size();
    found->second.incoming.push_back({now + conditions.delay + jitter, std::move(event)});
  }

  /// Returns whether the link is still open.
  bool collect(Socket& socket, std::vector<LinkEvent>& events) {
    if (now < stalled_until[socket.peer_number]) return true;

    while (!socket.incoming.empty() && socket.incoming.front().due <= now) {
      events.push_back(std::move(socket.incoming.front().event));
      socket.incoming.pop_front();
      socket.incoming_bytes -= events.back().bytes.size();
      if (events.back().kind == LinkEvent::Kind::Lost) return false;
    }
    return true;
  }
};

class FakeNetwork::Endpoint final : public Transport {
 public:
  Endpoint(std::shared_ptr<Wires> wires, std::size_t number)
      : wires_{std::move(wires)}, number_{number} {}

  ~Endpoint() override {
    if (wires_->host == this) wires_->host = nullptr;
    while (!links_.empty()) close(*links_.begin());
  }

  Link connect() override {
    const Link link{wires_->next_link += 2};
    open(link, number_);

    if (wires_->host == nullptr) {
      wires_->deliver(link, loss("nobody is listening"));
    } else {
      wires_->host->open(other_end(link), number_);
      wires_->deliver(other_end(link), {.kind = LinkEvent::Kind::Accepted});
    }
    return link;
  }

  void send(Link link, ByteView bytes) override {
    if (!wires_->sockets.contains(link)) return;

    while (!bytes.empty()) {
      const bool splits = wires_->conditions.split && wires_->rng.below(2) == 0;
      const auto size = splits ? wires_->rng.below(bytes.size()) + 1 : bytes.size();
      const ByteView piece = bytes.first(size);

      wires_->deliver(other_end(link), {.bytes = Bytes(piece.begin(), piece.end())});
      bytes = bytes.subspan(size);
    }
  }

  [[nodiscard]] std::size_t queued(Link link) const override {
    const auto found = wires_->sockets.find(other_end(link));
    return found == wires_->sockets.end() ? 0 : found->second.incoming_bytes;
  }

  void close(Link link) override {
    links_.erase(link);
    wires_->sockets.erase(link);
    wires_->deliver(other_end(link), loss("the other side closed the link"));
  }

  std::vector<LinkEvent> poll() override {
    std::vector<LinkEvent> events;
    for (auto link = links_.begin(); link != links_.end();) {
      const bool is_open = wires_->collect(wires_->sockets.at(*link), events);
      if (!is_open) wires_->sockets.erase(*link);
      link = is_open ? std::next(link) : links_.erase(link);
    }
    return events;
  }

 private:
  void open(Link link, std::size_t peer_number) {
    links_.insert(link);
    wires_->sockets[link] = {.peer_number = peer_number};
  }

  std::shared_ptr<Wires> wires_;
  std::size_t number_;
  std::set<Link> links_;
};

FakeNetwork::FakeNetwork(std::uint64_t seed, const NetworkConditions& conditions)
    : wires_{std::make_shared<Wires>(Wires{.conditions = conditions, .rng = Rng{seed}})} {}

std::unique_ptr<Transport> FakeNetwork::host() {
  auto endpoint = std::make_unique<Endpoint>(wires_, SIZE_MAX);
  wires_->host = endpoint.get();
  return endpoint;
}

std::unique_ptr<Transport> FakeNetwork::peer(std::size_t number) {
  return std::make_unique<Endpoint>(wires_, number);
}

Time FakeNetwork::now() const {
  return wires_->now;
}

void FakeNetwork::advance(Time time) {
  wires_->now += time;
}

void FakeNetwork::cut(std::size_t number) {
  for (auto& [link, socket] : wires_->sockets) {
    if (socket.peer_number != number) continue;

    socket.incoming.clear();
    socket.incoming_bytes = 0;
    wires_->deliver(link, loss("the link was cut"));
  }
}

void FakeNetwork::stall(std::size_t number, Time time) {
  wires_->stalled_until[number] = wires_->now + time;
}

std::size_t FakeNetwork::bytes_on_the_way() const {
  std::size_t total = 0;
  for (const auto& [link, socket] : wires_->sockets) total += socket.incoming_bytes;
  return total;
}

}  // namespace isotick::net
