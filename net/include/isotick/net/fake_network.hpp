#pragma once

#include <cstdint>
#include <memory>

#include <isotick/net/transport.hpp>

namespace isotick::net {

struct NetworkConditions {
  Time delay{};        ///< One way.
  Time jitter{};       ///< Up to this much more, at random. Bytes stay in order.
  bool split = false;  ///< Whether what is sent arrives in random pieces.
};

/// A host and its peers in one process, on a clock that moves only when told to. The same seed and
/// the same calls give the same deliveries. Destroying a transport is a crash of its process.
class FakeNetwork {
 public:
  explicit FakeNetwork(std::uint64_t seed = 0, const NetworkConditions& conditions = {});

  /// The transport that peers reach from now on.
  [[nodiscard]] std::unique_ptr<Transport> host();

  /// A transport for a peer. `cut` and `stall` know it by `number`.
  [[nodiscard]] std::unique_ptr<Transport> peer(std::size_t number);

  [[nodiscard]] Time now() const;
  void advance(Time time);

  /// Breaks a peer's links, and loses what was on its way.
  void cut(std::size_t number);

  /// Holds up a peer's links, both ways.
  void stall(std::size_t number, Time time);

  /// All that was sent and has not yet been received.
  [[nodiscard]] std::size_t bytes_on_the_way() const;

 private:
  struct Wires;
  class Endpoint;

  std::shared_ptr<Wires> wires_;
};

}  // namespace isotick::net
