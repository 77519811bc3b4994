#include "json.hpp"

#include <nlohmann/json.hpp>

namespace isotick::cli {
namespace {

/// Writes as it goes, since a document of a million routes would be large and slow to build.
struct JsonWriter {
  std::string text;

  void operator()(std::monostate /*nothing*/) { text += "null"; }
  void operator()(bool flag) { text += flag ? "true" : "false"; }
  void operator()(std::int64_t number) { text += std::to_string(number); }
  void operator()(std::uint64_t number) { text += std::to_string(number); }
  void operator()(Fixed number) { text += to_string(number); }
  void operator()(Entity entity) { text += entity ? to_string(entity) : "null"; }

  void operator()(const std::string& words) {
    text += nlohmann::json(words).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  }

  void operator()(const Value::List& list) {
    text += '[';
    for (const Value& element : list) {
      if (&element != list.data()) text += ',';
      std::visit(*this, element.data);
    }
    text += ']';
  }

  void operator()(const Value::Record& record) {
    text += '{';
    for (const NamedValue& field : record) {
      if (&field != record.data()) text += ',';
      (*this)(field.name);
      text += ':';
      std::visit(*this, field.value.data);
    }
    text += '}';
  }
};

}  // namespace

std::string to_json(const Value& value) {
  JsonWriter writer;
  std::visit(writer, value.data);
  return std::move(writer.text);
}

}  // namespace isotick::cli
