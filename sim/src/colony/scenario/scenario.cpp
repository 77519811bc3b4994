#include <algorithm>
#include <map>
#include <set>

#include <fmt/core.h>

#include <isotick/colony/scenario.hpp>
#include <isotick/core/text.hpp>

#include "tables.hpp"

namespace isotick::colony {
namespace {

enum class TableUse : std::uint8_t { Once, Content, WithOwner };

/// Each name is compared with all before it.
constexpr std::size_t max_content_tables = 4096;

struct TableKind {
  std::string_view name;
  TableUse use;
  Result<> (*read)(Draft&, Section&);
};

/// In the order of reading: each may refer to those above it. Workers are the first entities.
constexpr std::array<TableKind, 12> table_kinds{{
    {"terrain", TableUse::Once, read_terrain},
    {"job_assignment", TableUse::Once, read_job_assignment},
    {"walking", TableUse::Once, read_walking},
    {"item_kind", TableUse::Content, read_item_kind},
    {"recipe", TableUse::Content, read_recipe},
    {"worker", TableUse::WithOwner, read_worker},
    {"storage", TableUse::WithOwner, read_storage},
    {"workstation", TableUse::WithOwner, read_workstation},
    {"item", TableUse::WithOwner, read_item},
    {"entity", TableUse::WithOwner, read_entity},
    {"order", TableUse::WithOwner, read_order},
    {"bot", TableUse::WithOwner, read_bot},
}};

struct MatchKeys {
  std::uint64_t seed = 0;
  std::optional<Tick> ticks;
};
ISOTICK_FIELDS(MatchKeys, seed, ticks);

std::vector<std::string_view> table_names() {
  std::vector<std::string_view> names;
  names.reserve(table_kinds.size());
  for (const TableKind& kind : table_kinds) names.push_back(kind.name);
  return names;
}

const TableKind* find_table_kind(std::string_view name) {
  const auto found = std::find_if(table_kinds.begin(), table_kinds.end(),
                                  [name](const TableKind& kind) { return kind.name == name; });
  return found == table_kinds.end() ? nullptr : &*found;
}

Result<MatchKeys> read_match_keys(const Section& top) {
  for (const Setting& setting : top.settings) {
    const bool is_empty_list = setting.value == Value{Value::List{}};
    if (find_table_kind(setting.key) != nullptr && !is_empty_list) {
      return top.error(setting.key, setting.key + " is a table: write [" + setting.key +
                                        "] on a line, and its keys under it");
    }
  }

  ISOTICK_TRY(top.allow_only({&shape_of<MatchKeys>()}, table_names()));
  return top.pick<MatchKeys>();
}

/// Checks which tables there are, and gives a slot to each owner that they name.
Result<std::vector<Slot>> survey_tables(std::span<const Section> tables, std::string_view path) {
  std::map<std::string_view, std::size_t> seen;
  std::set<Owner> owners;

  for (const Section& table : tables) {
    const TableKind* kind = find_table_kind(table.name);
    if (kind == nullptr) return table.error("", unknown_word("table", table.name, table_names()));

    const std::size_t count = ++seen[kind->name];
    if (kind->use == TableUse::Once && count > 1) {
      return table.error("", "[" + table.name + "] is given twice");
    }
    if (kind->use == TableUse::Content && count > max_content_tables) {
      return table.error("", fmt::format("this is past the limit of {} [[{}]] tables",
                                         max_content_tables, table.name));
    }

    if (kind->use != TableUse::WithOwner) continue;
    const Result<OwnerKey> key = table.pick<OwnerKey>();
    ISOTICK_TRY(key);
    owners.insert(key->owner);
  }

  if (!seen.contains("terrain")) {
    return Error{R"(a scenario needs a [terrain] table, with "levels", "file" or "size")"}.at(
        printable(path));
  }

  if (owners.empty()) owners.insert(Owner{});
  std::vector<Slot> slots;
  slots.reserve(owners.size());
  for (const Owner owner : owners) slots.push_back({owner});
  return slots;
}

Result<> read_tables(World& world, Scenario& scenario, std::span<Section> tables) {
  Draft draft{world, scenario};
  draft.scatter = Rng::stream(scenario.settings.seed, "scenario");

  for (const TableKind& kind : table_kinds) {
    for (Section& table : tables) {
      if (table.name == kind.name) ISOTICK_TRY(kind.read(draft, table));
    }
  }

  std::stable_sort(scenario.orders.begin(), scenario.orders.end(),
                   [](const TimedOrder& a, const TimedOrder& b) { return a.tick < b.tick; });
  return {};
}

/// An [[entity]] may hold any values, and a state that cannot be loaded would make a useless
/// replay.
Result<> check_free_form_entities(const World& world, std::span<const Section> tables) {
  const auto is_entity = [](const Section& table) { return table.name == "entity"; };
  const auto first = std::find_if(tables.begin(), tables.end(), is_entity);
  if (first == tables.end()) return {};

  const Result<std::unique_ptr<World>> loaded = world.rules().load_world(world.save());
  if (loaded) return {};
  return first->error("", "this or a later [[entity]] makes no sense: " + loaded.error().message);
}

}  // namespace

Result<Scenario> read_scenario(const Rules& rules, const std::string& path) {
  const Result<std::string> text = read_text_file(path, max_scenario_bytes);
  ISOTICK_TRY(text);
  return parse_scenario(rules, *text, path);
}

Result<Scenario> parse_scenario(const Rules& rules, std::string_view text,
                                const std::string& path) {
  if (text.size() > max_scenario_bytes) {
    return Error{fmt::format("the text is longer than the limit of {} bytes", max_scenario_bytes)}
        .at(printable(path));
  }

  Result<std::vector<Section>> sections = parse_sections(text, path);
  ISOTICK_TRY(sections);
  const std::span<Section> tables = std::span{*sections}.subspan(1);

  const Result<MatchKeys> match = read_match_keys(sections->front());
  ISOTICK_TRY(match);
  Result<std::vector<Slot>> slots = survey_tables(tables, path);
  ISOTICK_TRY(slots);

  Scenario scenario{.settings = {.seed = match->seed, .slots = std::move(*slots)},
                    .ticks = match->ticks};
  Result<std::unique_ptr<World>> world = rules.start_world(scenario.settings);
  if (!world) return world.error().at(printable(path));

  ISOTICK_TRY(read_tables(**world, scenario, tables));
  ISOTICK_TRY(check_free_form_entities(**world, tables));

  scenario.simulation = std::move(*world);
  return scenario;
}

}  // namespace isotick::colony
