#pragma once

// Where a tick's events wait. Games use this through World.

#include <cstddef>
#include <vector>

#include <isotick/core/fields.hpp>

namespace isotick::detail {

class EventListBase {
 public:
  EventListBase() = default;
  EventListBase(const EventListBase&) = delete;
  EventListBase& operator=(const EventListBase&) = delete;
  virtual ~EventListBase() = default;

  virtual void clear() = 0;
  [[nodiscard]] virtual Bytes encode_event(std::size_t position) const = 0;
};

template <class T>
class EventList final : public EventListBase {
 public:
  void clear() override { events.clear(); }

  [[nodiscard]] Bytes encode_event(std::size_t position) const override {
    return encode(events[position]);
  }

  std::vector<T> events;
};

}  // namespace isotick::detail
