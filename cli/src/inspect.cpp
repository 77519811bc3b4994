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
    ByteReader in{{&cell, 1}};
    const Value value = *read_value(grid.shape, in);
    const auto* name = value.as<std::string>();
    cells.push_back({name != nullptr ? *name : to_string(value), integer_value(counts[number])});
  }

  Value::List extent;
  for (const std::uint32_t side : grid.extent) extent.push_back(integer_value(side));
  return {Value::Record{{"extent", {std::move(extent)}}, {"cells", {std::move(cells)}}}};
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
    const Result<> shown = saved ? show(console, *saved, report.json) : saved.error();
    if (!shown) return shown.error().at(fmt::format("{}: tick {}", file->name(), state->tick));
    return report;
  }

 private:
  using Entities = std::map<Entity, Value::Record>;

  Result<> show(Console& console, const SavedState& saved, Value::Record& json) const {
    Result<Entities> entities = gather_entities(saved);
    ISOTICK_TRY(entities);

    if (!entity_ && !with_) json.push_back({"singletons", {show_singletons(console, saved)}});
    json.push_back({"entities", {show_entities(console, *entities)}});
    return {};
  }

  Result<Entities> gather_entities(const SavedState& saved) const {
    Entities entities;
    std::vector<std::string_view> components;

    for (const Section& section : saved.sections()) {
      if (section.kind != SectionKind::Rows) continue;
      components.push_back(section.name);

      for (ByteReader in{section.bytes}; !in.rest().empty();) {
        const Entity entity = Entity::from_id(in.take<std::uint64_t>());
        if (entity_ && entity.id() != *entity_) {
          ISOTICK_TRY(check_value(section.shape, in));
        } else {
          entities[entity].push_back({section.name, *read_value(section.shape, in)});
        }
      }
    }

    if (entity_ && entities.empty()) return Error{fmt::format("there is no entity {}", *entity_)};
    if (!with_) return entities;

    if (std::find(components.begin(), components.end(), *with_) == components.end()) {
      return Error{unknown_word("component", *with_, components)};
    }
    std::erase_if(entities, [this](const auto& entry) {
      return std::none_of(entry.second.begin(), entry.second.end(),
                          [this](const NamedValue& held) { return held.name == *with_; });
    });
    return entities;
  }

  Value::Record show_singletons(Console& console, const SavedState& saved) const {
    Value::Record singletons;
    for (const Section& section : saved.sections()) {
      if (section.kind == SectionKind::Rows) continue;

      ByteReader in{section.bytes};
      const bool is_grid = section.kind == SectionKind::Grid;
      singletons.push_back(
          {section.name, is_grid ? sum_up_grid(section) : *read_value(section.shape, in)});
      console.say(line_for(singletons.back()));
    }
    return singletons;
  }

  // Entities with the same components are capped together, so that workers cannot crowd out jobs.
  Value::List show_entities(Console& console, Entities& entities) const {
    std::map<std::string, std::size_t> counts;
    Value::List listed;

    for (auto& [entity, components] : entities) {
      if (console.wants_json()) {
        listed.push_back(
            {Value::Record{{"entity", {entity}}, {"components", {std::move(components)}}}});
        continue;
      }

      std::string kind;
      for (const NamedValue& held : components) kind += " " + printable(held.name);
      if (++counts[kind] > default_entities_alike && !shows_all_) continue;

      console.say("entity " + to_string(entity));
      for (const NamedValue& held : components) console.say("  " + line_for(held));
    }

    for (const auto& [kind, count] : counts) {
      if (count <= default_entities_alike || shows_all_) continue;
      console.say(
          fmt::format("and {} more with{}: see --all", count - default_entities_alike, kind));
    }
    return listed;
  }

  [[nodiscard]] std::string line_for(const NamedValue& named) const {
    std::string text = to_string(named.value);
    const std::size_t gap = text.rfind(' ', default_value_width);
    if (text.size() > default_value_width && gap != std::string::npos && !shows_all_ && !entity_) {
      text.replace(gap, std::string::npos, " ...");
    }
    return printable(named.name) + " " + text;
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
