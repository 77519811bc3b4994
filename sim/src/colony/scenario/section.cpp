#include "section.hpp"

#include <algorithm>
#include <utility>

#include <isotick/core/text.hpp>

namespace isotick::colony {
namespace {

bool has_no_default(const Shape& field) {
  return field.kind == ShapeKind::Entity ||
         (field.kind == ShapeKind::Tuple && field.name == "Tile");
}

Result<> write_setting(const Shape& field, const Value& value, ByteWriter& out) {
  const bool is_lone = field.kind == ShapeKind::List && value.as<Value::List>() == nullptr;
  if (is_lone) return write_value(field, Value{Value::List{value}}, out);
  return write_value(field, value, out);
}

}  // namespace

const Setting* Section::find(std::string_view key) const {
  const auto found = std::find_if(settings.begin(), settings.end(),
                                  [key](const Setting& setting) { return setting.key == key; });
  return found == settings.end() ? nullptr : &*found;
}

Setting* Section::find(std::string_view key) {
  return const_cast<Setting*>(std::as_const(*this).find(key));
}

std::string Section::place(std::size_t at_line) const {
  return printable(file) + ":" + std::to_string(at_line);
}

Error Section::error(std::string_view key, std::string message) const {
  const Setting* setting = find(key);
  return Error{std::move(message)}.at(place(setting != nullptr ? setting->line : line));
}

Result<> Section::require(std::string_view key) const {
  if (find(key) != nullptr) return {};
  return error(key, "this " + name + " needs " + in_quotes(key));
}

Result<> Section::allow_only(std::initializer_list<const Shape*> shapes,
                             std::span<const std::string_view> others) const {
  const auto for_each_known = [&](const auto& visit) {
    for (const std::string_view key : others) visit(key);
    for (const Shape* shape : shapes) {
      for (const Shape& field : shape->parts) visit(field.field);
    }
  };

  for (const Setting& setting : settings) {
    bool is_known = false;
    for_each_known([&](std::string_view key) { is_known |= is_same_word(key, setting.key); });
    if (is_known) continue;

    std::vector<std::string_view> known;
    for_each_known([&](std::string_view key) { known.push_back(key); });
    return error(setting.key, unknown_word("key", setting.key, known));
  }
  return {};
}

Result<Bytes> Section::pick(const Shape& shape) const {
  constexpr std::size_t usual_bytes = 32;

  Bytes bytes;
  bytes.reserve(usual_bytes);
  ByteWriter out{bytes};
  if (shape.parts.empty()) ISOTICK_TRY(write_value(shape, Value{Value::Record{}}, out));

  for (const Shape& field : shape.parts) {
    const std::string key = lower_case(field.field);
    if (has_no_default(field)) ISOTICK_TRY(require(key));

    const Setting* setting = find(key);
    if (setting == nullptr) {
      out.put_bytes(field.initial);
    } else if (const Result<> written = write_setting(field, setting->value, out); !written) {
      return error(key, written.error().at(key).message);
    }
  }
  return bytes;
}

}  // namespace isotick::colony
