#pragma once

// The second half of fields.hpp: one Codec for each kind of Shape. Include fields.hpp.

namespace isotick::detail {

template <class T>
concept SizedInteger = std::integral<T> && !std::same_as<T, bool> && !std::same_as<T, char> &&
                       !std::same_as<T, wchar_t>;

template <SizedInteger T>
struct Codec<T> {
  static constexpr std::size_t max_size = sizeof(T);

  static Shape shape() {
    Shape shape = plain_shape(ShapeKind::Integer, sizeof(T));
    shape.is_signed = std::is_signed_v<T>;
    return shape;
  }

  static void write(auto& out, T value) { out.put(value); }
  static void read(ByteReader& in, T& value) { value = in.take<T>(); }
};

template <>
struct Codec<bool> {
  static constexpr std::size_t max_size = 1;

  static Shape shape() { return plain_shape(ShapeKind::Bool); }
  static void write(auto& out, bool value) { out.put(static_cast<std::uint8_t>(value)); }
  static void read(ByteReader& in, bool& value) { value = in.take<std::uint8_t>() != 0; }
};

template <class T>
concept Enum = std::is_enum_v<T>;

template <Enum T>
struct Codec<T> {
  using Number = std::underlying_type_t<T>;
  static_assert(!std::is_convertible_v<T, Number>, "an enum in the state must be an enum class");
  static constexpr std::size_t max_size = sizeof(T);

  static Shape shape() {
    Shape shape = Codec<Number>::shape();
    if constexpr (HasEnumerators<T>) {
      const auto list = isotick_enum(Tag<T>{});
      name_enum(shape, list.type_name, list.names, list.values);
    }
    return shape;
  }

  static void write(auto& out, T value) { out.put(static_cast<Number>(value)); }
  static void read(ByteReader& in, T& value) { value = T{in.take<Number>()}; }
};

template <>
struct Codec<Fixed> {
  static constexpr std::size_t max_size = 8;

  static Shape shape() { return plain_shape(ShapeKind::Fixed); }
  static void write(auto& out, Fixed value) { out.put(value.raw()); }
  static void read(ByteReader& in, Fixed& value) {
    value = Fixed::from_raw(in.take<std::int64_t>());
  }
};

template <>
struct Codec<Entity> {
  static constexpr std::size_t max_size = 8;

  static Shape shape() { return plain_shape(ShapeKind::Entity); }
  static void write(auto& out, Entity value) { out.put(value.id()); }
  static void read(ByteReader& in, Entity& value) {
    value = Entity::from_id(in.take<std::uint64_t>());
  }
};

template <>
struct Codec<std::string> {
  static constexpr std::size_t max_size = unbounded;

  static Shape shape() { return plain_shape(ShapeKind::String); }

  static void write(ByteWriter& out, std::string_view value) {
    out.put(static_cast<std::uint32_t>(value.size()));
    out.put_bytes(bytes_of(value));
  }

  static void read(ByteReader& in, std::string& value) {
    value = text_of(in.take_bytes(in.take_count()));
  }
};

constexpr std::size_t capped(std::uint64_t size) {
  return size < unbounded ? static_cast<std::size_t>(size) : unbounded;
}

template <class T>
struct Codec<std::optional<T>> {
  static constexpr std::size_t max_size = capped(1 + Codec<T>::max_size);

  static Shape shape() { return plain_shape(ShapeKind::Optional, 0, {shape_of<T>()}); }

  static void write(auto& out, const std::optional<T>& value) {
    Codec<bool>::write(out, value.has_value());
    if (value) Codec<T>::write(out, *value);
  }

  static void read(ByteReader& in, std::optional<T>& value) {
    value.reset();
    if (take<bool>(in)) value = take<T>(in);
  }
};

template <class T, std::size_t size>
struct Codec<std::array<T, size>> {
  static_assert(size > 0, "an array in the state must have elements");
  static constexpr std::size_t max_size = capped(std::uint64_t{size} * Codec<T>::max_size);

  static Shape shape() { return plain_shape(ShapeKind::Array, size, {shape_of<T>()}); }

  static void write(auto& out, const std::array<T, size>& values) {
    for (const T& value : values) Codec<T>::write(out, value);
  }

  static void read(ByteReader& in, std::array<T, size>& values) {
    for (T& value : values) Codec<T>::read(in, value);
  }
};

template <class List, class T = typename List::value_type>
struct ListCodec {
  static constexpr std::size_t max_size = unbounded;

  static Shape shape() { return plain_shape(ShapeKind::List, 0, {shape_of<T>()}); }

  static void write(ByteWriter& out, const List& values) {
    out.put(static_cast<std::uint32_t>(values.size()));
    if constexpr (std::same_as<List, Bytes>) {
      out.put_bytes(values);
    } else if constexpr (Codec<T>::max_size <= 256) {
      out.put_at_most(values.size() * Codec<T>::max_size, [&](RawWriter& raw) {
        for (const auto& value : values) Codec<T>::write(raw, value);
      });
    } else {
      for (const auto& value : values) append(out, value);
    }
  }

  static void read(ByteReader& in, List& values) {
    values.clear();
    for (std::uint32_t left = in.take_count(); left > 0 && !in.failed(); --left) {
      values.insert(values.end(), take<T>(in));
    }
  }
};

template <class T>
struct Codec<std::vector<T>> : ListCodec<std::vector<T>> {};

template <class T, class Less>
struct Codec<std::set<T, Less>> : ListCodec<std::set<T, Less>> {};

template <class Key, class T, class Less>
struct Codec<std::map<Key, T, Less>> {
  static constexpr std::size_t max_size = unbounded;

  static Shape shape() { return plain_shape(ShapeKind::Map, 0, {shape_of<Key>(), shape_of<T>()}); }

  static void write(ByteWriter& out, const std::map<Key, T, Less>& entries) {
    out.put(static_cast<std::uint32_t>(entries.size()));
    for (const auto& [key, value] : entries) {
      append(out, key);
      append(out, value);
    }
  }

  static void read(ByteReader& in, std::map<Key, T, Less>& entries) {
    entries.clear();
    for (std::uint32_t left = in.take_count(); left > 0 && !in.failed(); --left) {
      Key key = take<Key>(in);
      entries.emplace_hint(entries.end(), std::move(key), take<T>(in));
    }
  }
};

template <>
struct Codec<std::monostate> {
  static constexpr std::size_t max_size = 1;

  static Shape shape() { return struct_shape("None", "", false, {}, {}); }
  static void write(auto& out, std::monostate /*value*/) { out.put(std::uint8_t{0}); }
  static void read(ByteReader& in, std::monostate& /*value*/) { take<bool>(in); }
};

template <class... Ts>
struct Codec<std::variant<Ts...>> {
  static constexpr std::size_t max_size = capped(1 + std::max({Codec<Ts>::max_size...}));

  static Shape shape() { return variant_shape({shape_of<Ts>()...}); }

  static void write(auto& out, const std::variant<Ts...>& value) {
    out.put(static_cast<std::uint8_t>(value.index()));
    std::visit([&]<class T>(const T& held) { Codec<T>::write(out, held); }, value);
  }

  static void read(ByteReader& in, std::variant<Ts...>& value) {
    read_from<0>(in, in.take<std::uint8_t>(), value);
  }

  template <std::size_t index>
  static void read_from(ByteReader& in, std::size_t held, std::variant<Ts...>& value) {
    if constexpr (index == sizeof...(Ts)) {
      in.fail();
    } else if (index == held) {
      value.template emplace<index>(
          take<std::variant_alternative_t<index, std::variant<Ts...>>>(in));
    } else {
      read_from<index + 1>(in, held, value);
    }
  }
};

template <class T, class List>
struct StructCodec;

template <class T, auto... members>
struct StructCodec<T, FieldList<members...>> {
  template <auto member>
  using Field = std::remove_cvref_t<decltype(std::declval<T>().*member)>;

  static constexpr bool is_empty = sizeof...(members) == 0;
  static constexpr std::size_t max_size =
      capped((Codec<Field<members>>::max_size + ... + std::size_t{is_empty}));

  static Shape shape() {
    const auto list = isotick_fields(Tag<T>{});
    [[maybe_unused]] const T initial{};
    return struct_shape(list.type_name, list.field_names, list.is_tuple,
                        {shape_of<Field<members>>()...}, {encode(initial.*members)...});
  }

  static void write(auto& out, [[maybe_unused]] const T& value) {
    (Codec<Field<members>>::write(out, value.*members), ...);
    if constexpr (is_empty) Codec<bool>::write(out, false);
  }

  /// Growing the buffer costs more than a field does, so small neighbours go in together.
  static void write(ByteWriter& out, [[maybe_unused]] const T& value) {
    constexpr std::size_t small = 32;
    std::array<std::uint8_t, small * sizeof...(members) + 1> run;
    RawWriter raw{run.data()};

    [[maybe_unused]] const auto write_field = [&]<class F>(const F& field) {
      if constexpr (Codec<F>::max_size <= small) {
        Codec<F>::write(raw, field);
      } else {
        out.put_bytes({run.data(), raw.next});
        raw.next = run.data();
        append(out, field);
      }
    };
    (write_field(value.*members), ...);
    if constexpr (is_empty) Codec<bool>::write(raw, false);
    out.put_bytes({run.data(), raw.next});
  }

  static void read(ByteReader& in, [[maybe_unused]] T& value) {
    (Codec<Field<members>>::read(in, value.*members), ...);
    if constexpr (is_empty) take<bool>(in);
  }
};

template <HasFields T>
struct Codec<T> : StructCodec<T, decltype(isotick_fields(Tag<T>{}))> {};

}  // namespace isotick::detail
