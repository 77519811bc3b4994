#include "view/descriptions.hpp"

#include <algorithm>

#include "view/values.hpp"

namespace isotick::cli::view {
namespace {

constexpr std::int64_t steps_per_tile = 32;
constexpr std::size_t max_inspected_text = 2000;

bool fits_one_line(const Value::List& list) {
  return list.size() <= 4 && std::all_of(list.begin(), list.end(), [](const Value& element) {
           return !element.as<Value::List>() && !element.as<Value::Record>() &&
                  !element.as<Entity>();
         });
}

class FieldTree {
 public:
  Value of_record(const Value::Record& fields) {
    return children(fields.size(),
                    [&](std::size_t i) { return node(fields[i].name, fields[i].value); });
  }

 private:
  Value of_list(const Value::List& list) {
    return children(list.size(), [&](std::size_t i) { return node(std::to_string(i), list[i]); });
  }

  Value children(std::size_t count, const std::function<Value(std::size_t)>& child) {
    Value::List nodes;
    while (nodes.size() < std::min(count, max_inspected_elements) && room_ > 0) {
      --room_;
      nodes.push_back(child(nodes.size()));
    }
    if (nodes.size() < count) {
      nodes.push_back(leaf("and", std::to_string(count - nodes.size()) + " more"));
    }
    return {std::move(nodes)};
  }

  Value node(const std::string& name, const Value& value) {
    if (const auto* fields = value.as<Value::Record>()) {
      return record({{"name", {name}}, {"children", of_record(*fields)}});
    }
    if (const auto* list = value.as<Value::List>(); list != nullptr && !fits_one_line(*list)) {
      return record({{"name", {name}}, {"children", of_list(*list)}});
    }
    if (const auto* entity = value.as<Entity>(); entity != nullptr && *entity) {
      return record({{"name", {name}}, {"entity", value}});
    }

    const auto* text = value.as<std::string>();
    return leaf(name, text != nullptr ? *text : to_string(value));
  }

  static Value leaf(const std::string& name, const std::string& text) {
    const bool is_long = text.size() > max_inspected_text;
    return record({{"name", {name}},
                   {"text", {is_long ? text.substr(0, max_inspected_text) + "..." : text}}});
  }

  std::size_t room_ = max_inspected_values;
};

}  // namespace

Value describe_map(const Picture::Map& map) {
  const auto show = [](const Picture::TileStyle& style) {
    return record({{"name", {style.name}}, {"texture", shown(style.texture)}});
  };
  return record({{"size", shown(map.size)}, {"styles", list_of(map.styles, show)}});
}

Value describe_thing(const Picture::Thing& thing) {
  return {Value::List{{thing.entity},
                      shown((thing.at.x * steps_per_tile).round()),
                      shown((thing.at.y * steps_per_tile).round()),
                      shown(thing.at.z.round()),
                      shown(thing.glyph),
                      shown(thing.owner),
                      {thing.label},
                      {thing.load},
                      shown(thing.percent),
                      shown(thing.alert)}};
}

Value describe_tool(const Picture::Tool& tool) {
  return record({{"name", {tool.name}}, {"key", {tool.key}}, {"drags", {tool.drags}}});
}

Value describe_panel(const Picture::Panel& panel) {
  const auto show = [](const Picture::Row& row) {
    return record(
        {{"entity", {row.entity}}, {"cells", list_of(row.cells)}, {"alert", {row.alert}}});
  };
  return record({{"name", {panel.name}},
                 {"columns", list_of(panel.columns)},
                 {"rows", list_of(panel.rows, show)},
                 {"matches", shown(panel.matches)}});
}

Value describe_fields(const Value::Record& fields) {
  return FieldTree{}.of_record(fields);
}

}  // namespace isotick::cli::view
