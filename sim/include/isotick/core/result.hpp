#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include <isotick/core/assert.hpp>

namespace isotick {

/// What went wrong, broadly. The value is the exit code that the command line gives it.
enum class Fault : std::uint8_t { Desync = 1, BadInput = 2, Io = 3 };

/// A failure, in words that name the place, the cause and the way out.
struct Error {
  std::string message;
  Fault fault = Fault::BadInput;

  /// The same error with `place: ` in front.
  [[nodiscard]] Error at(const std::string& place) const { return {place + ": " + message, fault}; }
};

/// A value or an `Error`. Asking for the one that is not there is an assertion.
template <class T = void>
class [[nodiscard]] Result {
 public:
  Result(const T& value) : value_{value} {}
  Result(T&& value) : value_{std::move(value)} {}
  Result(Error error) : error_{std::move(error)} {}

  explicit operator bool() const { return value_.has_value(); }

  const T& operator*() const& { return *checked(*this); }
  T& operator*() & { return *checked(*this); }
  T operator*() && { return std::move(*checked(*this)); }
  const T* operator->() const { return checked(*this); }
  T* operator->() { return checked(*this); }

  [[nodiscard]] const Error& error() const {
    ISOTICK_ASSERT(!value_, "this Result holds no error");
    return error_;
  }

 private:
  template <class Self>
  static auto* checked(Self& self) {
    ISOTICK_ASSERT(self.value_, self.error_.message);
    return &*self.value_;
  }

  std::optional<T> value_;
  Error error_;
};

/// Success, written `{}`, or an `Error`.
template <>
class [[nodiscard]] Result<void> {
 public:
  Result() = default;
  Result(Error error) : error_{std::move(error)} {}

  explicit operator bool() const { return !error_; }

  [[nodiscard]] const Error& error() const {
    ISOTICK_ASSERT(error_, "this Result holds no error");
    return *error_;
  }

 private:
  std::optional<Error> error_;
};

}  // namespace isotick

/// Returns from the calling function with the error of `result`, if it holds one.
#define ISOTICK_TRY(result)                                     \
  do {                                                          \
    if (const auto& isotick_tried = (result); !isotick_tried) { \
      return isotick_tried.error();                             \
    }                                                           \
  } while (false)
