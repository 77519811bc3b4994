#include <algorithm>

#include <isotick/core/value.hpp>

namespace isotick {

const Value* Value::find(std::string_view name) const {
  const auto* record = as<Record>();
  if (record == nullptr) return nullptr;

  const auto found = std::find_if(record->begin(), record->end(),
                                  [&](const NamedValue& field) { return field.name == name; });
  return found == record->end() ? nullptr : &found->value;
}

bool Value::operator==(const Value& other) const {
  return data == other.data;
}

Value integer_value(std::uint64_t number) {
  return number <= INT64_MAX ? Value{static_cast<std::int64_t>(number)} : Value{number};
}

}  // namespace isotick
