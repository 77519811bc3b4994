#include "replay/value_diff.hpp"

#include <algorithm>
#include <map>

#include <fmt/core.h>

namespace isotick::replay {
namespace {

std::string field_path(const std::string& path, const std::string& field) {
  return path.empty() ? field : path + "." + field;
}

bool is_map_entry(const Value& entry) {
  const auto* pair = entry.as<Value::List>();
  return pair != nullptr && pair->size() == 2;
}

}  // namespace

void ValueDiff::walk(const Shape& shape, const Value& a, const Value& b,
                     const std::string& path) const {
  if (a == b) return;
  if (a.data.index() != b.data.index()) return report(path, a, b);

  const auto* a_list = a.as<Value::List>();
  const auto* b_list = b.as<Value::List>();
  switch (shape.kind) {
    case ShapeKind::Optional:
      return walk(shape.parts[0], a, b, path);
    case ShapeKind::Struct:
      return walk_fields(shape, a, b, path);
    case ShapeKind::Variant:
      if (b.find(a.as<Value::Record>()->front().name) == nullptr) break;
      return walk_fields(shape, a, b, path);
    case ShapeKind::Array:
    case ShapeKind::List:
      return walk_list(shape.parts[0], *a_list, *b_list, path);
    case ShapeKind::Map:
      if (!std::all_of(b_list->begin(), b_list->end(), is_map_entry)) break;
      return walk_map(shape.parts[1], *a_list, *b_list, path);
    default:
      break;
  }
  report(path, a, b);
}

void ValueDiff::walk_fields(const Shape& shape, const Value& a, const Value& b,
                            const std::string& path) const {
  const Value::Record& a_fields = *a.as<Value::Record>();
  for (std::size_t i = 0; i < a_fields.size(); ++i) {
    const NamedValue& field = a_fields[i];
    const Shape& part =
        shape.kind == ShapeKind::Struct
            ? shape.parts[i]
            : *std::find_if(shape.parts.begin(), shape.parts.end(),
                            [&](const Shape& one) { return one.field == field.name; });

    if (const Value* other = b.find(field.name)) {
      walk(part, field.value, *other, field_path(path, field.name));
    } else if (compare_ == Compare::AllFields) {
      report(field_path(path, field.name), field.value, {});
    }
  }

  if (compare_ == Compare::SharedFields) return;
  for (const NamedValue& field : *b.as<Value::Record>()) {
    if (a.find(field.name) == nullptr) report(field_path(path, field.name), {}, field.value);
  }
}

void ValueDiff::walk_list(const Shape& element, const Value::List& a, const Value::List& b,
                          const std::string& path) const {
  // One element more or less shifts all that follow, so lists of two lengths show only where they
  // part.
  if (a.size() != b.size()) {
    report(field_path(path, "length"), integer_value(a.size()), integer_value(b.size()));
    const auto [in_a, in_b] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
    report(fmt::format("{}[{}]", path, in_a - a.begin()), in_a == a.end() ? Value{} : *in_a,
           in_b == b.end() ? Value{} : *in_b);
    return;
  }

  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) walk(element, a[i], b[i], fmt::format("{}[{}]", path, i));
  }
}

void ValueDiff::walk_map(const Shape& held, const Value::List& a, const Value::List& b,
                         const std::string& path) const {
  const auto path_of = [&](const Value& entry) {
    return fmt::format("{}[{}]", path, to_string(entry.as<Value::List>()->front()));
  };

  std::map<std::string, const Value*> unmatched;
  for (const Value& entry : b) unmatched[path_of(entry)] = &entry.as<Value::List>()->back();

  for (const Value& entry : a) {
    const std::string place = path_of(entry);
    const Value& value = entry.as<Value::List>()->back();
    if (const auto other = unmatched.extract(place)) {
      walk(held, value, *other.mapped(), place);
    } else {
      report(place, value, {});
    }
  }
  for (const auto& [place, value] : unmatched) report(place, {}, *value);
}

void ValueDiff::report(const std::string& path, const Value& a, const Value& b) const {
  sink_.add([&] { return Difference{entity_, component_, path, a, b}; });
}

}  // namespace isotick::replay
