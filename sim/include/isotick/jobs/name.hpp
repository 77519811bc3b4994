#pragma once

#include <string>

#include <isotick/core/fields.hpp>

namespace isotick::jobs {

/// Names a piece of content. It is plain text in the state, so a scenario can declare content that
/// the rules never registered, and a save or a replay needs nothing else to understand it.
template <class Tag>
struct Name {
  std::string text;

  bool operator==(const Name&) const = default;
  bool operator<(const Name& other) const { return text < other.text; }
};

}  // namespace isotick::jobs

template <class Of>
struct isotick::detail::Codec<isotick::jobs::Name<Of>> {
  using Text = Codec<std::string>;
  static constexpr std::size_t max_size = unbounded;

  static Shape shape() { return Text::shape(); }
  static void write(ByteWriter& out, const jobs::Name<Of>& name) { Text::write(out, name.text); }
  static void read(ByteReader& in, jobs::Name<Of>& name) { Text::read(in, name.text); }
};
