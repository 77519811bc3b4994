#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include <isotick/core/saved_state.hpp>
#include <isotick/core/text.hpp>
#include <isotick/replay/playback.hpp>

#include "subcommands.hpp"

namespace isotick::cli {
namespace {

constexpr std::size_t default_entities_alike = 50;
constexpr std::size_t default_value_width = 400;

/// A grid's extent, and how many cells hold each value.
Value sum_up_grid(const Section& grid) {
  std::array<std::uint64_t, 256> counts{};
  for (const std::uint8_t cell : grid.bytes) ++counts[cell];

  Value::Record cells;
  for (std::size_t number = 0; number < counts.size(); ++number) {
    if (counts[number] == 0) continue;

    const auto cell = static_cast<std::uint8_t>(number);
    const Value value = to_value(grid.shape, {&cell, 1});
    const auto* name = value.as<std::string>();
    cells.push_back({name != nullptr ? *name : to_string(value), integer_value(counts[number])});
  }

  Value::List extent;
  for (const std::uint32_t side : grid.extent) extent.push_back(integer_value(side));
  return {Value::Record{{"extent", {std::move(extent)}}, {"cells", {std::move(cells)}}}};
}

/// Goes through a state's entities by ascending index, and decodes only those that are asked for.
class EntityCursor {
 public:
  /// The sections of the components that an entity has.
  using Kind = std::vector<const Section*>;

  explicit EntityCursor(const SavedState& saved) {
    for (const Section& section : saved.sections()) {
      if (section.kind == SectionKind::Rows) tables_.push_back({&section, RowCursor{&section}});
    }
    advance();
  }

  /// None once there are no more.
  [[nodiscard]] Entity entity() const { return entity_; }
  [[nodiscard]] const Kind& kind() const { return kind_; }

  [[nodiscard]] Value::Record components() const {
    Value::Record components;
    for (const auto& [section, rows] : tables_) {
      if (rows.entity() != entity_) continue;
      components.push_back({section->name, to_value(section->shape, rows.bytes())});
    }
    return components;
  }

  void advance() {
    Entity next;
    for (auto& [section, rows] : tables_) {
      if (rows.entity() == entity_) rows.advance();
      next = std::min(next, rows.entity());
    }
    entity_ = next;

    kind_.clear();
    for (const auto& [section, rows] : tables_) {
      if (rows.entity() == entity_) kind_.push_back(section);
    }
  }

 private:
  struct Table {
    const Section* section;
    RowCursor rows;
  };

  std::vector<Table> tables_;
  Entity entity_;
  Kind kind_;
};

Result<const Section*> find_component(const SavedState& saved, const std::string& name) {
  std::vector<std::string_view> known;
  for (const Section& section : saved.sections()) {
    if (section.kind != SectionKind::Rows) continue;
    if (is_same_word(section.name, name)) return &section;
    known.push_back(section.name);
  }
  return Error{unknown_word("component", name, known)};
}

class Inspect final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "inspect"; }
  [[nodiscard]] std::string summary() const override { return "Show the state at a replay's tick"; }

  void declare(Flags& flags) override {
    flags.add("replay", path_, "A replay, a save or a desync report");
    flags.add("--tick", tick_, {}, "The tick to show (default: its last)");
    flags.add("--entity", entity_, {0, UINT64_MAX}, "Show only the entity with this id");
    flags.add("--with", with_, "Show only the entities with this component");
    flags.add("--all", shows_all_, "Show every entity, and cut no value short");
  }

  Result<Report> run(const Context& context) override {
    Console& console = context.console;
    const Result<replay::Replay> file = replay::Replay::open(path_);
    ISOTICK_TRY(file);
    if (!tick_) ISOTICK_TRY(file->check_undamaged());

    const Result<replay::Keyframe> state =
        replay::state_at(*context.game, *file, tick_.value_or(file->last_tick()));
    ISOTICK_TRY(state);
    for (const Result<>& sound :
         {file->check_undamaged(), replay::check_rules(*context.game, file->header())}) {
      if (!sound) console.log(sound.error().message);
    }

    const std::string hash = to_string(state->hash);
    Report report{.json = {{"tick", integer_value(state->tick)}, {"hash", {hash}}}};
    console.say(fmt::format("{} at tick {}, with hash {}", file->name(), state->tick, hash));

    if (!SavedState::describes_itself(state->state)) {
      console.say(
          fmt::format("This game's save names no fields. It takes {} bytes.", state->state.size()));
      report.json.push_back({"bytes", integer_value(state->state.size())});
      return report;
    }

    const Result<SavedState> saved = SavedState::read(state->state);
    const Result<> shown = saved ? show(console, *saved, report) : saved.error();
    if (!shown) return shown.error().at(fmt::format("{}: tick {}", file->name(), state->tick));
    return report;
  }

 private:
  Result<> show(Console& console, const SavedState& saved, Report& report) const {
    const Result<const Section*> with = with_ ? find_component(saved, *with_) : nullptr;
    ISOTICK_TRY(with);

    if (!entity_ && !with_) {
      report.json.push_back({"singletons", {show_singletons(console, saved)}});
    }
    return show_entities(console, saved, *with, report.lists.emplace_back(JsonList{"entities"}));
  }

  Value::Record show_singletons(Console& console, const SavedState& saved) const {
    Value::Record singletons;
    for (const Section& section : saved.sections()) {
      if (section.kind == SectionKind::Rows) continue;

      const bool is_grid = section.kind == SectionKind::Grid;
      singletons.push_back(
          {section.name, is_grid ? sum_up_grid(section) : to_value(section.shape, section.bytes)});
      console.list(line_for(singletons.back()));
    }
    return singletons;
  }

  // Entities with the same components are capped together, so that workers cannot crowd out jobs.
  Result<> show_entities(Console& console, const SavedState& saved, const Section* with,
                         JsonList& json) const {
    std::map<EntityCursor::Kind, std::size_t> counts;
    bool is_found = !entity_;

    for (EntityCursor cursor{saved}; cursor.entity(); cursor.advance()) {
      if (entity_ && cursor.entity().id() != *entity_) continue;
      is_found = true;

      const EntityCursor::Kind& kind = cursor.kind();
      if (with != nullptr && std::find(kind.begin(), kind.end(), with) == kind.end()) continue;

      if (console.wants_json()) {
        json.add(
            {Value::Record{{"entity", {cursor.entity()}}, {"components", {cursor.components()}}}});
      } else if (shows_all_ || ++counts[kind] <= default_entities_alike) {
        console.list("entity " + to_string(cursor.entity()));
        for (const NamedValue& held : cursor.components()) console.list("  " + line_for(held));
      }
    }

    if (!is_found) return Error{fmt::format("there is no entity {}", *entity_)};
    for (const auto& [kind, count] : counts) count_the_rest(console, kind, count);
    return {};
  }

  static void count_the_rest(Console& console, const EntityCursor::Kind& kind, std::size_t count) {
    if (count <= default_entities_alike) return;

    std::string names;
    for (const Section* section : kind) names += " " + printable(section->name);
    console.list(
        fmt::format("and {} more with{}: see --all", count - default_entities_alike, names));
  }

  [[nodiscard]] std::string line_for(const NamedValue& named) const {
    const std::size_t width = shows_all_ || entity_ ? SIZE_MAX : default_value_width;
    return printable(named.name) + " " + to_short_string(named.value, width);
  }

  std::string path_;
  std::optional<std::uint64_t> tick_;
  std::optional<std::uint64_t> entity_;
  std::optional<std::string> with_;
  bool shows_all_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> inspect_subcommand() {
  return std::make_unique<Inspect>();
}

}  // namespace isotick::cli
