#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include <isotick/core/bytes.hpp>
#include <isotick/core/result.hpp>

namespace isotick::net {

/// A span of time, or a moment on any steady clock. The protocol reads no clock of its own.
using Time = std::chrono::microseconds;

/// One connection. A transport never uses a number twice.
enum class Link : std::uint64_t {};

struct LinkEvent {
  enum class Kind : std::uint8_t {
    Accepted,  ///< On a host: someone has connected.
    Received,
    Lost,  ///< The link's last event.
  };

  Kind kind = Kind::Received;
  Link link{};
  Bytes bytes;  ///< What was received, split anywhere.
  Error error;  ///< Why it was lost. A peer tries again only after `Fault::Io`.
};

/// Reliable, ordered streams of bytes between a host and its peers: TLS, Steam, a relay. The
/// invite's secret travels over it, so it should be private. Only `wait` may block.
class Transport {
 public:
  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  virtual ~Transport() = default;

  /// On a peer: starts a new link to the host. It may be sent to at once.
  virtual Link connect() = 0;

  /// Takes all the bytes. Does nothing on a link that is lost.
  virtual void send(Link link, ByteView bytes) = 0;

  /// How much of what was sent is still held here. A session sends less while this is high.
  [[nodiscard]] virtual std::size_t queued(Link link) const = 0;

  /// Tries for a short while to deliver what was sent. The link has no further events.
  virtual void close(Link link) = 0;

  /// What has happened since the last call, in order.
  virtual std::vector<LinkEvent> poll() = 0;

  /// Returns once `poll` has something to give, and after `longest` at the latest.
  virtual void wait(Time /*longest*/) {}

  /// Runs work that would hold up a tick, such as compressing a keyframe, on any thread.
  virtual void offload(const std::function<void()>& work) { work(); }
};

}  // namespace isotick::net
