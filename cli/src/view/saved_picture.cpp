#include "view/saved_picture.hpp"

#include <map>

#include <isotick/core/saved_state.hpp>

namespace isotick::cli::view {

Value::Record inspect_save(const Simulation& simulation, const Look& look,
                           Picture::Panel& entities) {
  const Bytes bytes = simulation.save();
  if (!SavedState::describes_itself(bytes)) {
    Value::Record fields = simulation.figures();
    fields.push_back({"hash", {to_string(simulation.hash())}});
    fields.push_back({"saved_bytes", integer_value(bytes.size())});
    return {{"state", {std::move(fields)}}};
  }

  const Result<SavedState> saved = SavedState::read(bytes);
  if (!saved) return {{"unreadable", {saved.error().message}}};

  Value::Record fields;
  std::map<Entity, std::string> components;
  for (const Section& section : saved->sections()) {
    ByteReader in{section.bytes};
    if (section.kind == SectionKind::Single && !look.selected) {
      fields.push_back({section.name, *read_value(section.shape, in)});
    }

    while (section.kind == SectionKind::Rows && !in.rest().empty()) {
      const Entity entity = Entity::from_id(in.take<std::uint64_t>());
      if (look.panel == entities.name) {
        std::string& names = components[entity];
        names += (names.empty() ? "" : ", ") + section.name;
      }

      if (entity == look.selected) {
        fields.push_back({section.name, *read_value(section.shape, in)});
      } else if (!check_value(section.shape, in)) {
        break;
      }
    }
  }

  for (const auto& entry : components) {
    entities.offer(look, [&] {
      return Picture::Row{entry.first, {to_string(entry.first), entry.second}};
    });
  }
  return fields;
}

}  // namespace isotick::cli::view
