#include <isotick/core/text.hpp>
#include <isotick/jobs/jobs.hpp>
#include <isotick/terrain/generator.hpp>
#include <isotick/terrain/map_file.hpp>

#include "tables.hpp"

namespace isotick::colony {
namespace {

struct TerrainKeys {
  std::vector<std::string> levels;
  std::string file;
  std::array<std::int64_t, 3> size{};
};
ISOTICK_FIELDS(TerrainKeys, levels, file, size);

struct NameKey {
  std::string name;
};
ISOTICK_FIELDS(NameKey, name);

std::string path_beside(std::string_view neighbour, const std::string& path) {
  const bool has_drive = path.size() > 1 && path[1] == ':';
  if (path.starts_with('/') || path.starts_with('\\') || has_drive) return path;
  return std::string{neighbour.substr(0, neighbour.find_last_of("/\\") + 1)} + path;
}

Result<terrain::Grid> grid_of_terrain(Draft& draft, const Section& section) {
  const Result<TerrainKeys> keys = section.read<TerrainKeys>();
  ISOTICK_TRY(keys);
  if (section.settings.size() != 1) {
    return section.error("", R"(the terrain needs exactly one of "levels", "file" and "size")");
  }

  const Setting& source = section.settings.front();
  const terrain::TileTable& table = terrain::tile_table(draft.world.rules());

  if (source.key == "file") {
    const std::string& path =
        draft.scenario.files.emplace_back(path_beside(section.file, keys->file));
    return section.at("file", terrain::read_map(path, table));
  }

  if (source.key == "levels") {
    return terrain::parse_levels(keys->levels, table, [&](std::size_t level, std::size_t line) {
      const bool is_listed = level < source.text_lines.size();
      return section.place(is_listed ? source.text_lines[level] + line : source.line);
    });
  }

  const auto [width, height, depth] = keys->size;
  const Result<terrain::Size> size =
      section.at("size", terrain::checked_size(width, height, depth));
  ISOTICK_TRY(size);
  return terrain::generate(*size, draft.scenario.settings.seed);
}

Result<std::string> name_of_content(const Section& section) {
  ISOTICK_TRY(section.require("name"));
  const Result<NameKey> key = section.pick<NameKey>();
  ISOTICK_TRY(key);
  return key->name;
}

/// What is no name is left for the check of types to refuse.
Result<> respell_items(const World& world, Value& names) {
  if (auto* list = std::get_if<Value::List>(&names.data)) {
    for (Value& name : *list) ISOTICK_TRY(respell_items(world, name));
  }

  if (auto* name = std::get_if<std::string>(&names.data)) {
    const Result<jobs::ItemKind> kind = jobs::item_named(world, *name);
    ISOTICK_TRY(kind);
    *name = kind->text;
  }
  return {};
}

}  // namespace

Result<> resolve_items(const World& world, Section& section, std::string_view key) {
  Setting* setting = section.find(key);
  if (setting == nullptr) return {};
  return section.at(key, respell_items(world, setting->value));
}

Result<> resolve_amounts(const World& world, Section& section, std::string_view key) {
  Setting* setting = section.find(key);
  if (setting == nullptr) return {};

  const auto* counts = setting->value.as<Value::Record>();
  if (counts == nullptr) {
    return section.error(key, in_quotes(key) + " takes kinds and counts, such as { log = 2 }");
  }

  Value::List amounts;
  for (const auto& [name, count] : *counts) {
    Value kind{name};
    ISOTICK_TRY(section.at(key, respell_items(world, kind)));
    amounts.push_back({Value::Record{{"kind", kind}, {"count", count}}});
  }
  setting->value = {std::move(amounts)};
  return {};
}

Result<> read_terrain(Draft& draft, Section& section) {
  Result<terrain::Grid> grid = grid_of_terrain(draft, section);
  ISOTICK_TRY(grid);

  terrain::set_map(draft.world, std::move(*grid));
  return {};
}

Result<> read_job_assignment(Draft& draft, Section& section) {
  const Shape& shape = draft.world.rules().shape_of<jobs::JobAssignment>();
  const Result<jobs::JobAssignment> settings = section.read<jobs::JobAssignment>(shape);
  ISOTICK_TRY(settings);

  return section.at("", jobs::configure(draft.world, *settings));
}

Result<> read_walking(Draft& draft, Section& section) {
  const Result<path::WalkSettings> settings = section.read<path::WalkSettings>();
  ISOTICK_TRY(settings);
  if (settings->search_budget == 0) {
    return section.error("search_budget", "search_budget must be at least 1");
  }

  draft.world.edit_singleton<path::WalkSettings>() = *settings;
  return {};
}

Result<> read_item_kind(Draft& draft, Section& section) {
  ISOTICK_TRY(section.allow_only({&shape_of<NameKey>()}));
  const Result<std::string> name = name_of_content(section);
  ISOTICK_TRY(name);

  ISOTICK_TRY(section.at("name", jobs::declare_item(draft.world, *name)));
  return {};
}

Result<> read_recipe(Draft& draft, Section& section) {
  ISOTICK_TRY(section.allow_only({&shape_of<NameKey>(), &shape_of<jobs::Recipe>()}));
  ISOTICK_TRY(resolve_amounts(draft.world, section, "inputs"));
  ISOTICK_TRY(resolve_amounts(draft.world, section, "outputs"));

  const Result<std::string> name = name_of_content(section);
  const Result<jobs::Recipe> recipe = section.pick<jobs::Recipe>();
  ISOTICK_TRY(name);
  ISOTICK_TRY(recipe);

  ISOTICK_TRY(section.at("name", jobs::declare_recipe(draft.world, *name, *recipe)));
  return {};
}

}  // namespace isotick::colony
