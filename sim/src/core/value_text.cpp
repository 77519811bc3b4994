// A Value as text, for people or as JSON.

#include <flatbuffers/util.h>

#include <isotick/core/text.hpp>
#include <isotick/core/value.hpp>

namespace isotick {
namespace {

struct Notation {
  std::string_view nothing;
  std::string_view comma;
  std::string_view colon;
  void (*add_name)(const std::string& name, std::string& text);
  void (*add_words)(const std::string& words, std::string& text);
};

void add_bare_words(const std::string& words, std::string& text) {
  text += printable(words);
}

void add_quoted_words(const std::string& words, std::string& text) {
  text += '"' + printable(words) + '"';
}

void add_json_string(const std::string& words, std::string& text) {
  const std::size_t start = text.size();
  if (flatbuffers::EscapeString(words.c_str(), words.size(), &text, false, false)) return;

  // JSON cannot hold broken UTF-8.
  text.resize(start);
  add_json_string(printable(words), text);
}

constexpr Notation people_notation{"none", ", ", ": ", add_bare_words, add_quoted_words};
constexpr Notation json_notation{"null", ",", ":", add_json_string, add_json_string};

struct ValuePrinter {
  const Notation& notation;
  std::string text;

  void operator()(std::monostate /*nothing*/) { text += notation.nothing; }
  void operator()(bool flag) { text += flag ? "true" : "false"; }
  void operator()(std::int64_t number) { text += std::to_string(number); }
  void operator()(std::uint64_t number) { text += std::to_string(number); }
  void operator()(Fixed number) { text += to_string(number); }
  void operator()(Entity entity) { entity ? (*this)(entity.id()) : (*this)(std::monostate{}); }
  void operator()(const std::string& words) { notation.add_words(words, text); }

  void operator()(const Value::List& list) {
    text += '[';
    for (const Value& element : list) {
      if (&element != list.data()) text += notation.comma;
      std::visit(*this, element.data);
    }
    text += ']';
  }

  void operator()(const Value::Record& record) {
    text += '{';
    for (const NamedValue& field : record) {
      if (&field != record.data()) text += notation.comma;
      notation.add_name(field.name, text);
      text += notation.colon;
      std::visit(*this, field.value.data);
    }
    text += '}';
  }
};

std::string in_notation(const Value& value, const Notation& notation) {
  ValuePrinter printer{notation, {}};
  std::visit(printer, value.data);
  return std::move(printer.text);
}

}  // namespace

std::string to_string(const Value& value) {
  return in_notation(value, people_notation);
}

std::string to_short_string(const Value& value, std::size_t width) {
  std::string text = to_string(value);
  const std::size_t gap = text.rfind(' ', width);
  if (text.size() > width && gap != std::string::npos) text.replace(gap, std::string::npos, " ...");
  return text;
}

std::string to_json(const Value& value) {
  return in_notation(value, json_notation);
}

}  // namespace isotick
