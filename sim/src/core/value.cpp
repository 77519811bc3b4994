#include <algorithm>

#include <isotick/core/text.hpp>
#include <isotick/core/value.hpp>

namespace isotick {
namespace {

struct ValuePrinter {
  std::string text;

  void operator()(std::monostate /*nothing*/) { text += "none"; }
  void operator()(bool flag) { text += flag ? "true" : "false"; }
  void operator()(std::int64_t number) { text += std::to_string(number); }
  void operator()(std::uint64_t number) { text += std::to_string(number); }
  void operator()(Fixed number) { text += to_string(number); }
  void operator()(Entity entity) { text += to_string(entity); }
  void operator()(const std::string& words) { text += '"' + printable(words) + '"'; }

  void operator()(const Value::List& list) {
    text += '[';
    for (const Value& element : list) {
      if (&element != list.data()) text += ", ";
      std::visit(*this, element.data);
    }
    text += ']';
  }

  void operator()(const Value::Record& record) {
    text += '{';
    for (const NamedValue& field : record) {
      if (&field != record.data()) text += ", ";
      text += printable(field.name) + ": ";
      std::visit(*this, field.value.data);
    }
    text += '}';
  }
};

}  // namespace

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

std::string to_string(const Value& value) {
  ValuePrinter printer;
  std::visit(printer, value.data);
  return std::move(printer.text);
}

}  // namespace isotick
