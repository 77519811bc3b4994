#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/core/fields.hpp>
#include <isotick/core/result.hpp>

namespace isotick {

enum class SectionKind : std::uint8_t {
  Single,  ///< One value: a singleton, or the random streams.
  Rows,    ///< For each entity that has the component, by ascending index: its id, then a value.
  Grid,    ///< A one-byte value for each cell; x runs fastest, then y, then z.
};

/// A named part of a saved state. `bytes` points into the buffer that was read.
struct Section {
  std::string name;
  SectionKind kind = SectionKind::Single;
  Shape shape;
  std::array<std::uint32_t, 3> extent{};  ///< Of a Grid.
  ByteView bytes;
};

/// Goes through a Rows section that `SavedState::read` has checked. Null stands for an empty one.
class RowCursor {
 public:
  explicit RowCursor(const Section* section);

  /// None, which sorts last, once there are no more.
  [[nodiscard]] Entity entity() const { return entity_; }

  /// The row's value, as canonical bytes.
  [[nodiscard]] ByteView bytes() const { return bytes_; }

  void advance();

 private:
  const Section* section_;
  ByteReader in_;
  Entity entity_;
  ByteView bytes_;
};

/// Writes a state that describes itself, so that `diff` and `inspect` name its fields without the
/// game's code. `World` saves through it, and so may any `Simulation`.
class StateWriter {
 public:
  /// `version` is that of the rules, for a later one to migrate from. It writes over `spare`.
  explicit StateWriter(std::uint32_t version = 1, Bytes spare = {});

  template <class T>
  void single(std::string_view name, const T& value) {
    ByteWriter out = begin({.name = std::string{name}, .shape = shape_of<T>()});
    detail::append(out, value);
  }

  /// Starts a section. Its bytes are `header.bytes` and whatever is then put into the result.
  ByteWriter begin(const Section& header);

  [[nodiscard]] Bytes finish() &&;

 private:
  void close_section();

  Bytes bytes_;
  std::size_t section_start_ = 0;
};

/// A name that has changed since a state was saved.
struct Rename {
  std::string in;  ///< The section, struct or enum that holds the name. Empty for a section's own.
  std::string from;
  std::string to;
};

/// The sections of a state from a `StateWriter`. The buffer must outlive it.
class SavedState {
 public:
  /// False for a game's own opaque save.
  [[nodiscard]] static bool describes_itself(ByteView bytes);

  /// Checks every shape, and every value against its shape, so the bytes may be hostile.
  static Result<SavedState> read(ByteView bytes);

  [[nodiscard]] std::uint32_t version() const { return version_; }
  [[nodiscard]] const std::vector<Section>& sections() const { return sections_; }
  [[nodiscard]] const Section* find(std::string_view name) const;

  /// A Single, loaded by field name. One that the save lacks is `T{}`.
  template <class T>
  Result<T> single(std::string_view name) const {
    const Result<Bytes> bytes = bytes_as(name, SectionKind::Single, shape_of<T>());
    if (!bytes) return bytes.error();
    return decode<T>(*bytes).value_or(T{});
  }

  /// A Rows section, loaded by field name.
  template <class T>
  Result<std::vector<std::pair<Entity, T>>> rows(std::string_view name) const {
    const Result<Bytes> bytes = bytes_as(name, SectionKind::Rows, shape_of<T>());
    if (!bytes) return bytes.error();

    std::vector<std::pair<Entity, T>> loaded;
    for (ByteReader in{*bytes}; !in.rest().empty();) {
      const auto entity = detail::take<Entity>(in);
      loaded.emplace_back(entity, detail::take<T>(in));
    }
    return loaded;
  }

  /// Renames a section, a field or an enumerator wherever it occurs.
  void apply(const Rename& rename);

  /// A section's bytes as they would be under `shape`, with fields and enumerators matched by
  /// name. Empty if the save has no such section.
  Result<Bytes> bytes_as(std::string_view name, SectionKind kind, const Shape& shape) const;

 private:
  std::uint32_t version_ = 0;
  std::vector<Section> sections_;
};

}  // namespace isotick
