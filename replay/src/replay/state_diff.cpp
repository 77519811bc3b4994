#include <algorithm>
#include <optional>

#include <fmt/core.h>

#include <isotick/core/saved_state.hpp>
#include <isotick/core/text.hpp>

#include "replay/state_walk.hpp"
#include "replay/value_diff.hpp"

namespace isotick::replay {
namespace {

constexpr std::size_t max_shown_value_bytes = 200;

bool same_bytes(ByteView a, ByteView b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

Value extent_of(const Section& grid) {
  Value::List extent;
  for (const std::uint32_t side : grid.extent) extent.push_back(integer_value(side));
  return {std::move(extent)};
}

/// Other rules may number the same kinds otherwise, so each pair of bytes is compared by value,
/// once.
class CellComparison {
 public:
  CellComparison(const Shape& a, const Shape& b) : a_{a}, b_{b} {}

  bool differ(std::uint8_t in_a, std::uint8_t in_b) {
    std::optional<bool>& known = known_[std::size_t{in_a} << 8 | in_b];
    if (!known) known = to_value(a_, {&in_a, 1}) != to_value(b_, {&in_b, 1});
    return *known;
  }

 private:
  const Shape& a_;
  const Shape& b_;
  std::vector<std::optional<bool>> known_ = std::vector<std::optional<bool>>(std::size_t{1} << 16);
};

Difference cell_difference(const Section& a, const Section& b, std::size_t cell) {
  const std::size_t width = a.extent[0];
  const std::size_t height = a.extent[1];

  return {.component = a.name,
          .field = fmt::format("[{}, {}, {}]", cell % width, cell / width % height,
                               cell / width / height),
          .a = to_value(a.shape, a.bytes.subspan(cell, 1)),
          .b = to_value(b.shape, b.bytes.subspan(cell, 1))};
}

class SectionDiff {
 public:
  SectionDiff(Compare compare, DifferenceSink& sink) : compare_{compare}, sink_{sink} {}

  void walk(const Section& a, const Section& b) const {
    const bool is_alike = same_layout(a.shape, b.shape);
    if (is_alike && a.extent == b.extent && same_bytes(a.bytes, b.bytes)) return;

    if (a.kind == SectionKind::Rows) return walk_rows(a.name, &a, &b, is_alike);
    if (a.kind == SectionKind::Grid) return walk_grid(a, b, is_alike);
    ValueDiff{{}, a.name, compare_, sink_}.walk(a.shape, to_value(a.shape, a.bytes),
                                                to_value(b.shape, b.bytes));
  }

  /// For a section that only one side has.
  void walk_alone(const Section& section, bool is_in_a) const {
    if (compare_ == Compare::SharedFields) return;
    if (section.kind == SectionKind::Rows) {
      return walk_rows(section.name, is_in_a ? &section : nullptr, is_in_a ? nullptr : &section,
                       false);
    }

    sink_.add([&] {
      Difference difference{.component = section.name};
      (is_in_a ? difference.a : difference.b) = section.kind == SectionKind::Grid
                                                    ? extent_of(section)
                                                    : to_value(section.shape, section.bytes);
      return difference;
    });
  }

 private:
  void walk_rows(const std::string& name, const Section* a, const Section* b, bool is_alike) const {
    RowCursor in_a{a};
    RowCursor in_b{b};

    while (in_a.entity() || in_b.entity()) {
      const Entity entity = std::min(in_a.entity(), in_b.entity());
      const bool a_has = a != nullptr && in_a.entity() == entity;
      const bool b_has = b != nullptr && in_b.entity() == entity;
      const auto a_value = [&] { return a_has ? to_value(a->shape, in_a.bytes()) : Value{}; };
      const auto b_value = [&] { return b_has ? to_value(b->shape, in_b.bytes()) : Value{}; };

      if (!a_has || !b_has) {
        sink_.add([&] { return Difference{entity, name, {}, a_value(), b_value()}; });
      } else if (!is_alike || !same_bytes(in_a.bytes(), in_b.bytes())) {
        ValueDiff{entity, name, compare_, sink_}.walk(a->shape, a_value(), b_value());
      }
      if (a_has) in_a.advance();
      if (b_has) in_b.advance();
    }
  }

  void walk_grid(const Section& a, const Section& b, bool is_alike) const {
    if (a.extent != b.extent) {
      return sink_.add([&] {
        return Difference{{}, a.name, "extent", extent_of(a), extent_of(b)};
      });
    }

    constexpr std::size_t block = 256;
    CellComparison cells{a.shape, b.shape};

    for (std::size_t start = 0; start < a.bytes.size(); start += block) {
      const std::size_t size = std::min(block, a.bytes.size() - start);
      if (is_alike && same_bytes(a.bytes.subspan(start, size), b.bytes.subspan(start, size)))
        continue;

      for (std::size_t cell = start; cell < start + size; ++cell) {
        if (!cells.differ(a.bytes[cell], b.bytes[cell])) continue;
        sink_.add([&] { return cell_difference(a, b, cell); });
      }
    }
  }

  Compare compare_;
  DifferenceSink& sink_;
};

void walk_opaque(ByteView a, ByteView b, DifferenceSink& sink) {
  const auto differ = [](std::string field, std::uint64_t in_a, std::uint64_t in_b) {
    return Difference{{}, "state", std::move(field), integer_value(in_a), integer_value(in_b)};
  };

  if (a.size() != b.size()) sink.add([&] { return differ("length", a.size(), b.size()); });
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (a[i] != b[i]) sink.add([&] { return differ(fmt::format("byte {}", i), a[i], b[i]); });
  }
}

const Section* counterpart(const SavedState& state, const Section& section) {
  const Section* found = state.find(section.name);
  return found != nullptr && found->kind == section.kind ? found : nullptr;
}

}  // namespace

Result<> walk_differences(ByteView a, ByteView b, Compare compare, DifferenceSink& sink) {
  if (!SavedState::describes_itself(a) || !SavedState::describes_itself(b)) {
    walk_opaque(a, b, sink);
    return {};
  }

  const Result<SavedState> state_a = SavedState::read(a);
  const Result<SavedState> state_b = SavedState::read(b);
  ISOTICK_TRY(state_a);
  ISOTICK_TRY(state_b);

  const SectionDiff sections{compare, sink};
  for (const Section& section : state_a->sections()) {
    const Section* other = counterpart(*state_b, section);
    other == nullptr ? sections.walk_alone(section, true) : sections.walk(section, *other);
  }
  for (const Section& section : state_b->sections()) {
    if (counterpart(*state_a, section) == nullptr) sections.walk_alone(section, false);
  }
  return {};
}

Result<StateDiff> diff_states(ByteView a, ByteView b, Compare compare) {
  DifferenceSink sink{.most_listed = max_listed_differences};
  ISOTICK_TRY(walk_differences(a, b, compare, sink));
  return std::move(sink.diff);
}

std::string to_string(const Difference& difference) {
  const std::string& field = difference.field;
  std::string text =
      difference.entity ? fmt::format("entity {}, ", to_string(difference.entity)) : "";
  text += printable(difference.component + (field.empty() || field[0] == '[' ? "" : ".") + field);
  text += fmt::format(": {} against {}", to_short_string(difference.a, max_shown_value_bytes),
                      to_short_string(difference.b, max_shown_value_bytes));

  for (const std::string& system : difference.systems) {
    text += (&system == difference.systems.data() ? ", written by " : " and ") + printable(system);
  }
  return text;
}

}  // namespace isotick::replay
