#pragma once

// The two macros that describe a game's types. fields.hpp puts the descriptions to use.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace isotick::detail {

template <class T>
struct Tag {};

template <auto... members>
struct FieldList {
  std::string_view type_name;
  std::string_view field_names;
  bool is_tuple = false;
};

template <std::size_t count>
struct EnumList {
  std::string_view type_name;
  std::string_view names;
  std::array<std::int64_t, count> values;
};

template <class... Enums>
constexpr auto list_enum(std::string_view type_name, std::string_view names, Enums... values) {
  return EnumList<sizeof...(Enums)>{type_name, names, {static_cast<std::int64_t>(values)...}};
}

struct AnyMember {
  template <class T>
  operator T() const;
};

template <class T, auto... members>
constexpr bool has_more_members(FieldList<members...> /*listed*/) {
  return requires {
    T{AnyMember{}, (static_cast<void>(members), AnyMember{})...};
  };
}

}  // namespace isotick::detail

// ISOTICK_EACH(p, a, b) is `p a, p b`, for up to 40 names.
#define ISOTICK_PARENS ()
#define ISOTICK_SCAN(...) ISOTICK_SCAN9(ISOTICK_SCAN9(ISOTICK_SCAN9(__VA_ARGS__)))
#define ISOTICK_SCAN9(...) ISOTICK_SCAN3(ISOTICK_SCAN3(ISOTICK_SCAN3(__VA_ARGS__)))
#define ISOTICK_SCAN3(...) ISOTICK_SCAN1(ISOTICK_SCAN1(ISOTICK_SCAN1(__VA_ARGS__)))
#define ISOTICK_SCAN1(...) __VA_ARGS__
#define ISOTICK_EACH_AGAIN() ISOTICK_EACH_STEP
#define ISOTICK_EACH_STEP(prefix, name, ...) \
  prefix name __VA_OPT__(, ISOTICK_EACH_AGAIN ISOTICK_PARENS(prefix, __VA_ARGS__))
#define ISOTICK_EACH(prefix, ...) __VA_OPT__(ISOTICK_SCAN(ISOTICK_EACH_STEP(prefix, __VA_ARGS__)))

// The assertion words the usual mistake. The structured binding catches what it cannot see.
#define ISOTICK_DESCRIBE(Type, is_tuple, ...)                                                     \
  [[maybe_unused]] constexpr auto isotick_fields(::isotick::detail::Tag<Type> /*type*/) {         \
    return ::isotick::detail::FieldList<ISOTICK_EACH(&Type::, __VA_ARGS__)>{#Type, #__VA_ARGS__,  \
                                                                            is_tuple};            \
  }                                                                                               \
  __VA_OPT__([[maybe_unused]] inline void isotick_lists_each_once(const Type& isotick_value) {    \
    [[maybe_unused]] const auto& [__VA_ARGS__] = isotick_value;                                   \
  })                                                                                              \
  static_assert(                                                                                  \
      !::isotick::detail::has_more_members<Type>(isotick_fields(::isotick::detail::Tag<Type>{})), \
      "a member of " #Type " is missing from its field list, so it would not be saved or hashed")

/// Lists every member of a struct, once, beside it and in its namespace. It can then be a
/// component, a singleton, a command or an event, or a field of one.
#define ISOTICK_FIELDS(Type, ...) ISOTICK_DESCRIBE(Type, false, __VA_ARGS__)

/// As ISOTICK_FIELDS, for a small struct that people read and write as a list, such as [x, y, z].
#define ISOTICK_TUPLE(Type, ...) ISOTICK_DESCRIBE(Type, true, __VA_ARGS__)

/// Names an enum's values, which are then shown and loaded by name (`NotReady` as `not_ready`),
/// and are the only ones accepted. With none listed, `Rules::kind` supplies them.
#define ISOTICK_ENUM(Type, ...)                                                         \
  [[maybe_unused]] constexpr auto isotick_enum(::isotick::detail::Tag<Type> /*type*/) { \
    return ::isotick::detail::list_enum(                                                \
        #Type, #__VA_ARGS__ __VA_OPT__(, ) ISOTICK_EACH(Type::, __VA_ARGS__));          \
  }                                                                                     \
  static_assert(std::is_enum_v<Type>, #Type " is not an enum")
