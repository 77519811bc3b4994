#include <algorithm>

#include <fmt/core.h>
#include <toml++/toml.h>

#include <isotick/core/text.hpp>

#include "section.hpp"

namespace isotick::colony {
namespace {

constexpr int max_toml_nesting = 32;

/// Where the string or comment that starts at `start` ends.
std::size_t end_of_toml_text(std::string_view text, std::size_t start) {
  const char opener = text[start];
  if (opener == '#') return std::min(text.find('\n', start), text.size());

  const std::string triple(3, opener);
  const bool is_long = text.substr(start).starts_with(triple);
  const std::string_view closer = std::string_view{triple}.substr(0, is_long ? 3 : 1);

  std::size_t at = start + closer.size();
  while (at < text.size() && !text.substr(at).starts_with(closer)) {
    at += opener == '"' && text[at] == '\\' ? 2 : 1;
  }

  // Up to two more quotes may stand just inside the closing three.
  return std::min(is_long ? text.find_first_not_of(opener, at) : at + 1, text.size());
}

/// toml++ bounds brackets but not dotted keys, and frees a tree by recursion, so a long enough
/// a.b.c would overflow the stack.
Result<> check_toml_nesting(std::string_view text, const Section& top) {
  int brackets = 0;
  int dots = 0;

  for (std::size_t at = 0; at < text.size();) {
    const char letter = text[at];
    if (letter == '[' || letter == '{') ++brackets;
    if (letter == ']' || letter == '}') --brackets;
    if (letter == '.') ++dots;
    if (letter == '\n' || letter == ',') dots = 0;

    if (brackets + dots > max_toml_nesting) {
      const std::string_view before = text.substr(0, at);
      return Error{fmt::format("this is nested past the limit of {} levels", max_toml_nesting)}.at(
          top.place(1 + std::count(before.begin(), before.end(), '\n')));
    }

    const bool starts_text = letter == '"' || letter == '\'' || letter == '#';
    at = starts_text ? end_of_toml_text(text, at) : at + 1;
  }
  return {};
}

Result<toml::table> parse_toml(std::string_view text, const Section& top) {
  ISOTICK_TRY(check_toml_nesting(text, top));
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    return Error{printable(error.description())}.at(top.place(error.source().begin.line));
  }
}

Result<Value> value_of_node(const toml::node& node);

Result<Value> value_of_array(const toml::array& array) {
  Value::List list;
  list.reserve(array.size());
  for (const toml::node& element : array) {
    Result<Value> value = value_of_node(element);
    ISOTICK_TRY(value);
    list.push_back(std::move(*value));
  }
  return Value{std::move(list)};
}

Result<Value> value_of_table(const toml::table& table) {
  Value::Record record;
  for (const auto& [key, field] : table) {
    Result<Value> value = value_of_node(field);
    ISOTICK_TRY(value);
    record.push_back({std::string{key.str()}, std::move(*value)});
  }
  return Value{std::move(record)};
}

Result<Value> value_of_node(const toml::node& node) {
  if (const auto* number = node.as_integer()) return Value{number->get()};
  if (const auto* text = node.as_string()) return Value{text->get()};
  if (const auto* flag = node.as_boolean()) return Value{flag->get()};
  if (const auto* array = node.as_array()) return value_of_array(*array);
  if (const auto* table = node.as_table()) return value_of_table(*table);
  if (!node.is_floating_point()) return Error{"a scenario has no use for dates and times"};

  // The shortest text of a double is the decimal that was written, up to 15 digits.
  const Result<Fixed> number = parse_fixed(fmt::format("{}", node.as_floating_point()->get()));
  ISOTICK_TRY(number);
  return Value{*number};
}

/// Counted back from the end, since TOML drops a line break that follows the opening quotes.
std::uint32_t first_line_of_text(const toml::value<std::string>& text) {
  const auto breaks = static_cast<std::uint32_t>(std::count(text->begin(), text->end(), '\n'));
  const toml::source_region& source = text.source();
  return source.end.line - std::min(breaks, source.end.line - source.begin.line);
}

Result<> add_setting(Section& section, std::string_view key, const toml::node& node) {
  const std::uint32_t line = node.source().begin.line;
  Result<Value> value = value_of_node(node);
  if (!value) return value.error().at(section.place(line));

  section.settings.push_back({lower_case(key), line, std::move(*value)});
  if (!node.is_array() || !node.is_homogeneous(toml::node_type::string)) return {};

  for (const toml::node& text : *node.as_array()) {
    section.settings.back().text_lines.push_back(first_line_of_text(*text.as_string()));
  }
  return {};
}

/// Puts the settings in the order written. TOML itself tells `at` from `AT`, and we do not.
Result<> put_in_order(Section& section) {
  std::vector<Setting>& settings = section.settings;

  std::stable_sort(settings.begin(), settings.end(), [](const Setting& a, const Setting& b) {
    return std::tie(a.key, b.line) < std::tie(b.key, a.line);
  });
  const auto twice =
      std::adjacent_find(settings.begin(), settings.end(),
                         [](const auto& a, const auto& b) { return a.key == b.key; });
  if (twice != settings.end()) {
    return section.error(twice->key, in_quotes(twice->key) + " is given twice");
  }

  std::stable_sort(settings.begin(), settings.end(),
                   [](const Setting& a, const Setting& b) { return a.line < b.line; });
  return {};
}

Result<> add_section(std::vector<Section>& sections, std::string_view name,
                     const toml::table& table) {
  Section section{sections.front().file, lower_case(name), table.source().begin.line};
  for (const auto& [key, node] : table) ISOTICK_TRY(add_setting(section, key.str(), node));
  ISOTICK_TRY(put_in_order(section));

  sections.push_back(std::move(section));
  return {};
}

Result<> add_top_level(std::vector<Section>& sections, std::string_view key,
                       const toml::node& node) {
  if (const toml::table* table = node.as_table()) return add_section(sections, key, *table);
  if (!node.is_array_of_tables()) return add_setting(sections.front(), key, node);

  for (const toml::node& table : *node.as_array()) {
    ISOTICK_TRY(add_section(sections, key, *table.as_table()));
  }
  return {};
}

}  // namespace

Result<std::vector<Section>> parse_sections(std::string_view text, std::string_view file) {
  std::vector<Section> sections{{.file = file, .line = 1}};

  const Result<toml::table> root = parse_toml(text, sections.front());
  ISOTICK_TRY(root);

  for (const auto& [key, node] : *root) ISOTICK_TRY(add_top_level(sections, key.str(), node));
  ISOTICK_TRY(put_in_order(sections.front()));

  std::stable_sort(sections.begin(), sections.end(),
                   [](const Section& a, const Section& b) { return a.line < b.line; });
  return sections;
}

}  // namespace isotick::colony
