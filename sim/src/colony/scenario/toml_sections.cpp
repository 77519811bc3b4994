#include <algorithm>

#include <fmt/core.h>
#include <toml++/toml.h>

#include <isotick/core/text.hpp>

#include "section.hpp"
#include "toml_pieces.hpp"

namespace isotick::colony {
namespace {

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

/// Puts the settings in the order written. TOML itself tells `at` from `AT`, and we do not.
Result<> put_in_order(Section& section) {
  std::vector<Setting>& settings = section.settings;

  std::sort(settings.begin(), settings.end(), [](const Setting& a, const Setting& b) {
    return std::tie(a.key, b.line) < std::tie(b.key, a.line);
  });
  const auto twice =
      std::adjacent_find(settings.begin(), settings.end(),
                         [](const auto& a, const auto& b) { return a.key == b.key; });
  if (twice != settings.end()) {
    return section.error(twice->key, in_quotes(twice->key) + " is given twice");
  }

  std::sort(settings.begin(), settings.end(), [](const Setting& a, const Setting& b) {
    return std::tie(a.line, a.key) < std::tie(b.line, b.key);
  });
  return {};
}

/// What an editor did to a line that does not parse, which toml++ would put less plainly.
std::optional<std::string> fault_in_saving(std::string_view text) {
  if (!is_utf8(text)) return "the file is not UTF-8, here or just after; save it as UTF-8";

  const bool has_lone_returns =
      text.find('\r') != std::string_view::npos && text.find('\n') == std::string_view::npos;
  if (has_lone_returns) return "the lines end in CR alone; save the file with LF or CRLF";
  return std::nullopt;
}

/// Adds the keys and tables of one piece to a file's sections.
class PieceReader {
 public:
  PieceReader(const TomlPiece& piece, std::vector<Section>& sections)
      : piece_{piece}, sections_{sections} {}

  Result<> read() {
    const Result<toml::table> root = parse();
    ISOTICK_TRY(root);

    const std::ptrdiff_t first = std::ssize(sections_);
    for (const auto& [key, node] : *root) ISOTICK_TRY(add_top_level(key.str(), node));

    std::stable_sort(sections_.begin() + first, sections_.end(),
                     [](const Section& a, const Section& b) { return a.line < b.line; });
    return {};
  }

 private:
  [[nodiscard]] Result<toml::table> parse() const try {
    return toml::parse(piece_.text);
  } catch (const toml::parse_error& error) {
    return Error{fault_in_saving(piece_.text).value_or(printable(error.description()))}.at(
        sections_.front().place(line_of(error.source())));
  }

  Result<> add_top_level(std::string_view key, const toml::node& node) {
    if (const toml::table* table = node.as_table()) return add_section(key, *table);
    if (!node.is_array_of_tables()) return add_setting(sections_.front(), key, node);

    for (const toml::node& table : *node.as_array()) {
      ISOTICK_TRY(add_section(key, *table.as_table()));
    }
    return {};
  }

  Result<> add_section(std::string_view name, const toml::table& table) {
    Section section{sections_.front().file, lower_case(name), line_of(table.source())};
    section.settings.reserve(table.size());
    for (const auto& [key, node] : table) ISOTICK_TRY(add_setting(section, key.str(), node));
    ISOTICK_TRY(put_in_order(section));

    sections_.push_back(std::move(section));
    return {};
  }

  Result<> add_setting(Section& section, std::string_view key, const toml::node& node) const {
    const std::uint32_t line = line_of(node.source());
    Result<Value> value = value_of_node(node);
    if (!value) return value.error().at(section.place(line));

    section.settings.push_back({lower_case(key), line, std::move(*value)});
    if (!node.is_array() || !node.is_homogeneous(toml::node_type::string)) return {};

    for (const toml::node& text : *node.as_array()) {
      section.settings.back().text_lines.push_back(piece_.lines_before +
                                                   first_line_of_text(*text.as_string()));
    }
    return {};
  }

  [[nodiscard]] std::uint32_t line_of(const toml::source_region& source) const {
    return piece_.lines_before + source.begin.line;
  }

  const TomlPiece& piece_;
  std::vector<Section>& sections_;
};

}  // namespace

Result<std::vector<Section>> parse_sections(std::string_view text, std::string_view file) {
  std::vector<Section> sections{{.file = file, .line = 1}};

  const Result<std::vector<TomlPiece>> pieces = split_toml(text, sections.front());
  ISOTICK_TRY(pieces);
  for (const TomlPiece& piece : *pieces) ISOTICK_TRY(PieceReader(piece, sections).read());

  ISOTICK_TRY(put_in_order(sections.front()));
  return sections;
}

}  // namespace isotick::colony
