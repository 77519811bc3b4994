// Command types as the text of a .fbs file.

#include <map>

#include <fmt/core.h>

#include <isotick/core/command.hpp>

#include "core/shapes.hpp"
#include "core/table_form.hpp"

namespace isotick {
namespace {

std::string schema_word(std::string_view name) {
  std::string word{name};
  for (char& letter : word) {
    const bool is_letter = (letter | 0x20) >= 'a' && (letter | 0x20) <= 'z';
    if (!is_letter && (letter < '0' || letter > '9')) letter = '_';
  }
  return word.empty() || word.front() <= '9' ? "_" + word : word;
}

std::string integer_type(const Shape& shape) {
  return fmt::format("{}int{}", shape.is_signed ? "" : "u", 8 * shape.size);
}

class SchemaWriter {
 public:
  /// Declares all that a shape needs, and gives its type. `place` names one that has no name.
  std::string type_of(const Shape& shape, const std::string& place) {
    const std::string name = shape.name.empty() ? place : shape.name;
    switch (shape.kind) {
      case ShapeKind::Bool:
        return "bool";
      case ShapeKind::Integer:
        return shape.enumerators.empty() ? integer_type(shape) : declare_enum(shape, name);
      case ShapeKind::Fixed:
        return "int64";
      case ShapeKind::Entity:
        return "uint64";
      case ShapeKind::String:
        return "string";
      case ShapeKind::Optional:
        return type_of(shape.parts[0], place);
      case ShapeKind::Array:
      case ShapeKind::List:
        return "[" + type_of(shape.parts[0], place) + "]";
      default:
        return declare_table(shape, name);
    }
  }

  [[nodiscard]] const std::string& declarations() const { return declarations_; }

 private:
  std::string declare_enum(const Shape& shape, const std::string& name) {
    std::string body = fmt::format(" : {} {{\n", integer_type(shape));
    for (const Enumerator& enumerator : shape.enumerators) {
      body += fmt::format("  {} = {},\n", schema_word(enumerator.name), enumerator.value);
    }
    return declare("enum", name, body + "}\n");
  }

  std::string declare_table(const Shape& shape, const std::string& name) {
    const bool is_variant = shape.kind == ShapeKind::Variant;
    std::string body = is_variant ? " {  // Exactly one field is set.\n" : " {\n";

    for (const Shape& part : shape.parts) {
      const std::string type = type_of(part, name + "_" + part.field);
      body += fmt::format("  {}: {}{};\n", part.field, type, qualifier(part, is_variant));
    }
    return declare("table", name, body + "}\n");
  }

  static std::string qualifier(const Shape& part, bool may_be_absent) {
    if (part.kind == ShapeKind::Optional) return qualifier(part.parts[0], true);

    if (detail::scalar_size(part) > 0) {
      if (may_be_absent) return " = null";
      const auto absent = static_cast<std::int64_t>(detail::absent_scalar(part));
      return absent == 0 ? "" : fmt::format(" = {}", absent);
    }
    const bool may_be_empty = part.kind == ShapeKind::String || part.kind == ShapeKind::List;
    return may_be_absent || may_be_empty ? "" : " (required)";
  }

  /// Types from different namespaces may share a name, and then the later one's is lengthened.
  std::string declare(std::string_view keyword, const std::string& wanted,
                      const std::string& body) {
    for (std::string name = schema_word(wanted);; name += '_') {
      const auto [entry, is_new] = bodies_.emplace(name, body);
      if (is_new) declarations_ += fmt::format("\n{} {}{}", keyword, name, body);
      if (entry->second == body) return name;
    }
  }

  std::map<std::string, std::string> bodies_;
  std::string declarations_;
};

}  // namespace

std::string flatbuffers_schema(std::string_view game, std::span<const CommandType> types) {
  SchemaWriter writer;
  std::string index;
  for (std::size_t number = 0; number < types.size(); ++number) {
    const CommandType& type = types[number];
    const std::string root = type.shape
                                 ? writer.type_of(detail::TableForm{*type.shape}.shape(), type.name)
                                 : "the game's own bytes";
    index += fmt::format("//   {} {}: {}\n", number, schema_word(type.name), root);
  }

  return fmt::format(
      "// The commands of {0}, as printed by its `schema` subcommand.\n"
      "// An order's type number picks the root table of its payload:\n//\n{1}\n"
      "namespace {0};\n{2}",
      schema_word(game), index, writer.declarations());
}

}  // namespace isotick
