#include <fmt/core.h>

#include <isotick/core/text.hpp>
#include <isotick/world/rules.hpp>

#include "world/registry.hpp"

namespace isotick {
namespace {

Result<std::unique_ptr<Simulation>> as_simulation(Result<std::unique_ptr<World>> world) {
  if (!world) return world.error();
  return std::unique_ptr<Simulation>{*std::move(world)};
}

}  // namespace

Rules::Rules(std::string name, std::uint32_t version) : registry_{std::make_shared<Registry>()} {
  registry_->identity = {std::move(name), version, {}};
  add_area("world", 1);

  component<detail::EntitySlot, Edits::Few>("entity");
  singleton<Clock>("clock");
  singleton<RandomStreams>("random");
  component<Owned>("owned");

  event<OrderApplied>("order_applied");
  event<OrderRejected>("order_rejected", LogLevel::Warning);
  event<PlayerJoined>("player_joined");
  event<PlayerLeft>("player_left");
}

Rules::Registry& Rules::open_registry() {
  ISOTICK_ASSERT(!registry_->is_closed,
                 "these rules are in use; register everything before making a world from them");
  return *registry_;
}

const Rules::Registry& Rules::closed_registry() const {
  const std::lock_guard lock{registry_->closing};
  if (!registry_->is_closed) registry_->close();
  return *registry_;
}

void Rules::add_store(std::string name, std::size_t slot, const Shape* shape, bool is_table,
                      MakeStore make, AddedBy added_by) {
  Registry& registry = open_registry();
  registry.claim(fmt::format("the component or singleton {}", in_quotes(name)));
  registry.claim_type(slot, (is_table ? "component " : "singleton ") + name);
  registry.stores.push_back({std::move(name), slot, shape, is_table, make, added_by});
}

void Rules::add_command(std::string name, const Shape& shape, ApplyCommand apply) {
  Registry& registry = open_registry();
  registry.claim("command " + in_quotes(name));
  registry.claim("the command struct " + shape.name);
  registry.command_types.push_back({std::move(name), shape});
  registry.commands.push_back(std::move(apply));
}

void Rules::add_event(std::string name, std::size_t slot, const Shape& shape, LogLevel level,
                      MakeEventList make) {
  Registry& registry = open_registry();
  ISOTICK_ASSERT(shape.kind == ShapeKind::Struct, "an event must be a struct with ISOTICK_FIELDS");
  registry.claim("event " + in_quotes(name));
  registry.claim_type(slot, "event " + name);
  registry.type(slot).event = registry.events.size();
  registry.events.push_back({std::move(name), slot, &shape, level, make});
}

void Rules::system(std::string name, System run, Phase phase) {
  open_registry().claim("system " + in_quotes(name));
  registry_->systems.push_back({std::move(name), std::move(run), phase});
}

void Rules::add_observer(std::size_t slot, bool on_add, Observer observer) {
  Registry::TypeEntry& type = open_registry().type(slot);
  (on_add ? type.on_add : type.on_remove).push_back(std::move(observer));
}

void Rules::add_event_observer(std::size_t slot, EventObserver observer) {
  open_registry().type(slot).on_event.push_back(std::move(observer));
}

void Rules::on_start(std::function<Result<>(World&, const MatchSettings&)> start) {
  open_registry().starters.push_back(std::move(start));
}

void Rules::migration(std::uint32_t version, Migration migration) {
  open_registry().claim(fmt::format("the migration to version {}", version));
  ISOTICK_ASSERT(version <= registry_->identity.version,
                 fmt::format("a migration to version {} needs rules of that version", version));
  registry_->migrations.emplace(version, std::move(migration));
}

std::size_t Rules::add_kind(const Shape& shape, std::string name) {
  ISOTICK_ASSERT(
      shape.kind == ShapeKind::Integer && !shape.name.empty() && shape.enumerators.empty(),
      "a kind must be an enum declared with a bare ISOTICK_ENUM(Type)");
  open_registry().claim(shape.name + " " + in_quotes(name));

  std::vector<std::string>& names = registry_->kinds[shape.name];
  const std::uint32_t bits = std::min(8 * shape.size - (shape.is_signed ? 1 : 0), 16U);
  ISOTICK_ASSERT(names.size() >> bits == 0, fmt::format("{} has no value left", shape.name));
  names.push_back(std::move(name));
  return names.size() - 1;
}

std::span<const std::string> Rules::kind_names(const Shape& shape) const {
  const auto found = registry_->kinds.find(shape.name);
  if (found == registry_->kinds.end()) return {};
  return found->second;
}

const Shape& Rules::with_kinds(const Shape& shape) const {
  static_cast<void>(closed_registry());
  return registry_->with_kinds(shape);
}

std::shared_ptr<void>& Rules::content_holder(std::size_t slot) {
  return open_registry().type(slot).content;
}

const void* Rules::find_content(std::size_t slot) const {
  const bool is_there = slot < registry_->types.size() && registry_->types[slot].content;
  ISOTICK_ASSERT(is_there, "these rules lack an area that is in use; call its add_to(rules)");
  return registry_->types[slot].content.get();
}

void Rules::part(std::string name, std::uint64_t version) {
  open_registry().claim(name);
  registry_->identity.parts.push_back({std::move(name), version});
}

bool Rules::add_area(std::string_view name, std::uint32_t version) {
  std::string title = fmt::format("area {}", name);
  if (registry_->titles.contains(title)) return false;
  part(std::move(title), version);
  return true;
}

void Rules::check_on_load(std::string name, Check check) {
  open_registry().checks.push_back({std::move(name), std::move(check), true});
}

void Rules::invariant(std::string name, Check check) {
  open_registry().checks.push_back({std::move(name), std::move(check), false});
}

void Rules::figure(std::string name, std::function<Value(const World&)> measure) {
  open_registry().claim("figure " + in_quotes(name));
  registry_->figures.emplace_back(std::move(name), std::move(measure));
}

void Rules::sample_queries(std::function<void(const World&, Rng&)> ask) {
  open_registry().samplers.push_back(std::move(ask));
}

void Rules::desync_drill(std::function<bool(World&)> plant) {
  open_registry().plant_desync = std::move(plant);
}

void Rules::picture(std::function<void(const World&, const Look&, Picture&)> paint) {
  open_registry().painters.push_back(std::move(paint));
}

void Rules::signals(std::function<void(const World&, std::vector<Signal>&)> list) {
  open_registry().signal_listers.push_back(std::move(list));
}

void Rules::scenario_reader(
    std::function<Result<Scenario>(const Rules&, const std::string& path)> read) {
  open_registry().read_scenario = std::move(read);
}

void Rules::bot(std::function<std::unique_ptr<Bot>(Owner)> make) {
  open_registry().make_bot = std::move(make);
}

RulesIdentity Rules::identity() const {
  return closed_registry().identity;
}

std::span<const CommandType> Rules::commands() const {
  return closed_registry().command_types;
}

Result<std::unique_ptr<World>> Rules::start_world(const MatchSettings& settings) const {
  auto world = std::make_unique<World>(*this, settings.seed);
  for (const auto& starter : registry_->starters) ISOTICK_TRY(starter(*world, settings));
  return world;
}

Result<std::unique_ptr<World>> Rules::load_world(ByteView saved) const {
  auto world = std::make_unique<World>(*this);
  ISOTICK_TRY(world->load(saved));
  return world;
}

Result<std::unique_ptr<Simulation>> Rules::start(const MatchSettings& settings) const {
  if (registry_->read_scenario && registry_->starters.empty()) {
    return Error{
        fmt::format("{} needs a scenario or a replay to start from", registry_->identity.name)};
  }
  return as_simulation(start_world(settings));
}

Result<std::unique_ptr<Simulation>> Rules::load(ByteView saved) const {
  return as_simulation(load_world(saved));
}

Result<Scenario> Rules::read_scenario(const std::string& path) const {
  const auto& read = closed_registry().read_scenario;
  return read ? read(*this, path) : Game::read_scenario(path);
}

std::unique_ptr<Bot> Rules::make_bot(Owner owner) const {
  const auto& make = closed_registry().make_bot;
  return make ? make(owner) : nullptr;
}

}  // namespace isotick
