#pragma once

#include <atomic>
#include <memory>
#include <optional>

#include <isotick/net/transport.hpp>

namespace isotick::net {

/// Work that the transport runs off the tick. The work must own all that it uses, as the session
/// may be gone before it is done.
template <class T>
class Task {
 public:
  template <class Work>
  Task(Transport& transport, Work work) {
    const auto owned = std::make_shared<Work>(std::move(work));
    transport.offload([owned, shared = shared_] {
      shared->result.emplace((*owned)());
      shared->done = true;
    });
  }

  /// Null until the work is done.
  [[nodiscard]] T* result() const { return shared_->done ? &*shared_->result : nullptr; }

 private:
  struct Shared {
    std::atomic<bool> done = false;
    std::optional<T> result;
  };

  std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
};

}  // namespace isotick::net
