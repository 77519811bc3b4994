#include <algorithm>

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

// Of bytes that `SavedState::read` has checked.
Value value_in(const Section& section, ByteView bytes) {
  ByteReader in{bytes};
  return *read_value(section.shape, in);
}

/// Goes through the rows of a section, if there is one.
class RowCursor {
 public:
  explicit RowCursor(const Section* section)
      : section_{section}, in_{section == nullptr ? ByteView{} : section->bytes} {
    advance();
  }

  void advance() {
    entity_ = {};
    if (in_.rest().empty()) return;

    entity_ = Entity::from_id(in_.take<std::uint64_t>());
    const ByteView start = in_.rest();
    static_cast<void>(check_value(section_->shape, in_));
    bytes_ = start.first(start.size() - in_.rest().size());
  }

  /// None, which sorts last, once there are no more.
  [[nodiscard]] Entity entity() const { return entity_; }
  [[nodiscard]] ByteView bytes() const { return bytes_; }
  [[nodiscard]] Value value() const { return value_in(*section_, bytes_); }

 private:
  const Section* section_;
  ByteReader in_;
  Entity entity_;
  ByteView bytes_;
};

class SectionDiff {
 public:
  SectionDiff(Compare compare, const DifferenceSink& sink) : compare_{compare}, sink_{sink} {}

  void walk(const Section& a, const Section& b) const {
    const bool is_alike = same_layout(a.shape, b.shape);
    if (is_alike && a.extent == b.extent && same_bytes(a.bytes, b.bytes)) return;

    if (a.kind == SectionKind::Rows) return walk_rows(a.name, &a, &b, is_alike);
    if (a.kind == SectionKind::Grid) return walk_grid(a, b);
    ValueDiff{{}, a.name, compare_, sink_}.walk(a.shape, value_in(a, a.bytes),
                                                value_in(b, b.bytes));
  }

  /// For a section that only one side has.
  void walk_alone(const Section& section, bool is_in_a) const {
    if (compare_ == Compare::SharedFields) return;
    if (section.kind == SectionKind::Rows) {
      return walk_rows(section.name, is_in_a ? &section : nullptr, is_in_a ? nullptr : &section,
                       false);
    }

    const Value value =
        section.kind == SectionKind::Grid ? extent_of(section) : value_in(section, section.bytes);
    sink_({{}, section.name, {}, is_in_a ? value : Value{}, is_in_a ? Value{} : value, {}});
  }

 private:
  static Value extent_of(const Section& grid) {
    Value::List extent;
    for (const std::uint32_t side : grid.extent) extent.push_back(integer_value(side));
    return {std::move(extent)};
  }

  void walk_rows(const std::string& name, const Section* a, const Section* b, bool is_alike) const {
    RowCursor in_a{a};
    RowCursor in_b{b};

    while (in_a.entity() || in_b.entity()) {
      const Entity entity = std::min(in_a.entity(), in_b.entity());
      const bool a_has = in_a.entity() == entity;
      const bool b_has = in_b.entity() == entity;

      if (!a_has || !b_has) {
        sink_(
            {entity, name, {}, a_has ? in_a.value() : Value{}, b_has ? in_b.value() : Value{}, {}});
      } else if (!is_alike || !same_bytes(in_a.bytes(), in_b.bytes())) {
        ValueDiff{entity, name, compare_, sink_}.walk(a->shape, in_a.value(), in_b.value());
      }
      if (a_has) in_a.advance();
      if (b_has) in_b.advance();
    }
  }

  void walk_grid(const Section& a, const Section& b) const {
    if (a.extent != b.extent) return sink_({{}, a.name, "extent", extent_of(a), extent_of(b), {}});

    // Other rules may number the same kinds otherwise, so each pair of bytes is compared by value
    // once.
    std::vector<bool> known_equal(std::size_t{1} << 16);
    const std::size_t width = a.extent[0];
    const std::size_t height = a.extent[1];

    for (std::size_t i = 0; i < a.bytes.size(); ++i) {
      const std::size_t pair = std::size_t{a.bytes[i]} << 8 | b.bytes[i];
      if (known_equal[pair]) continue;

      Value in_a = value_in(a, a.bytes.subspan(i, 1));
      Value in_b = value_in(b, b.bytes.subspan(i, 1));
      known_equal[pair] = in_a == in_b;
      if (known_equal[pair]) continue;

      const std::string cell =
          fmt::format("[{}, {}, {}]", i % width, i / width % height, i / width / height);
      sink_({{}, a.name, cell, std::move(in_a), std::move(in_b), {}});
    }
  }

  Compare compare_;
  const DifferenceSink& sink_;
};

void walk_opaque(ByteView a, ByteView b, const DifferenceSink& sink) {
  if (a.size() != b.size()) {
    sink({{}, "state", "length", integer_value(a.size()), integer_value(b.size()), {}});
  }
  for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i) {
    if (a[i] == b[i]) continue;
    sink({{}, "state", fmt::format("byte {}", i), integer_value(a[i]), integer_value(b[i]), {}});
  }
}

const Section* counterpart(const SavedState& state, const Section& section) {
  const Section* found = state.find(section.name);
  return found != nullptr && found->kind == section.kind ? found : nullptr;
}

std::string shortened(const Value& value) {
  std::string text = to_string(value);
  const std::size_t gap = text.rfind(' ', max_shown_value_bytes);
  if (text.size() > max_shown_value_bytes && gap != std::string::npos) {
    text.replace(gap, std::string::npos, " ...");
  }
  return text;
}

}  // namespace

Result<> walk_differences(ByteView a, ByteView b, Compare compare, const DifferenceSink& sink) {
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
  StateDiff diff;
  ISOTICK_TRY(walk_differences(a, b, compare, [&diff](Difference difference) {
    if (++diff.count <= max_listed_differences) diff.listed.push_back(std::move(difference));
  }));
  return diff;
}

std::string to_string(const Difference& difference) {
  const std::string& field = difference.field;
  std::string text =
      difference.entity ? fmt::format("entity {}, ", to_string(difference.entity)) : "";
  text += printable(difference.component + (field.empty() || field[0] == '[' ? "" : ".") + field);
  text += fmt::format(": {} against {}", shortened(difference.a), shortened(difference.b));

  for (const std::string& system : difference.systems) {
    text += (&system == difference.systems.data() ? ", written by " : " and ") + printable(system);
  }
  return text;
}

}  // namespace isotick::replay
