#pragma once

#include <atomic>
#include <cstddef>
#include <string_view>

#include <isotick/core/hash.hpp>
#include <isotick/core/saved_state.hpp>

namespace isotick {

/// A part of the state that hashes and saves itself. Components and singletons are kept in stores.
/// Write one for something large that knows best what in it has changed, as the terrain does.
class Store {
 public:
  Store() = default;
  Store(const Store&) = default;
  Store(Store&&) = default;
  Store& operator=(const Store&) = default;
  Store& operator=(Store&&) = default;
  virtual ~Store() = default;

  /// Called on every tick, so it should cost nothing for what has not changed.
  [[nodiscard]] virtual Hash hash() const = 0;

  /// The same value, worked out from all of the contents.
  [[nodiscard]] virtual Hash full_hash() const = 0;

  virtual void save(std::string_view name, StateWriter& out) const = 0;

  /// Called on a new store. The save may be hostile, or lack the section.
  virtual Result<> load(std::string_view name, const SavedState& saved) = 0;
};

namespace detail {

/// A small number for a type, to look its store up by. It never orders anything. It is 0, under
/// which nothing is ever kept, until `type_slot` is first called.
template <class T>
inline std::atomic<std::size_t> slot_of{0};

std::size_t give_slot(std::atomic<std::size_t>& slot);

template <class T>
std::size_t type_slot() {
  const std::size_t slot = slot_of<T>.load(std::memory_order_relaxed);
  return slot != 0 ? slot : give_slot(slot_of<T>);
}

/// One value, hashed again only after it was handed out for writing.
template <class T>
class SingletonStore final : public Store {
 public:
  explicit SingletonStore(const Shape& shape) : shape_{&shape} {}

  [[nodiscard]] const T& get() const { return value_; }

  T& edit() {
    dirty_ = true;
    return value_;
  }

  [[nodiscard]] Hash hash() const override {
    if (dirty_) hash_ = full_hash();
    dirty_ = false;
    return hash_;
  }

  [[nodiscard]] Hash full_hash() const override { return hash_bytes(encode(value_)); }

  void save(std::string_view name, StateWriter& out) const override {
    out.begin({.name = std::string{name}, .shape = *shape_, .bytes = encode(value_)});
  }

  Result<> load(std::string_view name, const SavedState& saved) override {
    const Result<Bytes> bytes = saved.bytes_as(name, SectionKind::Single, *shape_);
    if (!bytes) return bytes.error();
    edit() = decode<T>(*bytes).value_or(T{});
    return {};
  }

 private:
  const Shape* shape_;
  T value_{};
  mutable bool dirty_ = true;
  mutable Hash hash_{};
};

}  // namespace detail
}  // namespace isotick
