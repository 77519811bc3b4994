#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/core/game.hpp>
#include <isotick/world/world.hpp>

namespace isotick {

/// Who gave an order, as the host stamped it.
struct Sender {
  PlayerId player{};
  Owner owner{};
};

/// Systems run after the tick's commands, phase by phase, and within a phase as registered.
enum class Phase : std::uint8_t { Early, Update, Late };

/// Whether a component may be added by name, as a scenario file does. One that its systems keep in
/// step with others may not.
enum class AddedBy : std::uint8_t { Anyone, RulesOnly };

/// What a save from before some version needs, beyond matching fields and kinds by name.
struct Migration {
  /// A kind that is gone may be renamed to one that takes its place.
  std::vector<Rename> renames;

  /// Runs once all that has a place is loaded. It may read the rest from `old`.
  std::function<Result<>(World& world, const SavedState& old)> convert;
};

/// What a game registers. Copies share one registry, which is closed once a world or the identity
/// has been made from it. Registering after that, or using a name twice, is an assertion.
class Rules final : public Game {
 public:
  using System = std::function<void(World&)>;
  using Observer = std::function<void(World&, Entity)>;
  using Check = std::function<Result<>(const World&)>;

  /// Raise `version` with every change that alters outcomes.
  Rules(std::string name, std::uint32_t version);

  /// Saves know a component by `name`, and its fields by theirs.
  template <class T, Edits edits = Edits::Many>
  void component(std::string name, AddedBy added_by = AddedBy::Anyone) {
    add_store(
        std::move(name), detail::type_slot<T>(), &isotick::shape_of<T>(), true,
        [](const Rules& rules) { return hold<detail::Table<T>>(rules.shape_of<T>(), edits); },
        added_by);
  }

  /// One value for the whole world: a struct with a field list, or a `Store` made as `T{rules}`.
  template <class T>
  void singleton(std::string name) {
    if constexpr (std::derived_from<T, Store>) {
      add_store(std::move(name), detail::type_slot<T>(), nullptr, false,
                [](const Rules& rules) { return hold<T>(rules); });
    } else {
      using Single = detail::SingletonStore<T>;
      add_store(std::move(name), detail::type_slot<Single>(), &isotick::shape_of<T>(), false,
                [](const Rules& rules) { return hold<Single>(rules.shape_of<T>()); });
    }
  }

  /// `apply` checks the order and carries it out. If it returns an error it must have changed
  /// nothing, and the message becomes the reason of an `OrderRejected`.
  template <class T>
  void command(std::string name, std::function<Result<>(World&, const Sender&, const T&)> apply) {
    add_command(std::move(name), isotick::shape_of<T>(),
                [apply = std::move(apply)](World& world, const Sender& sender, ByteView bytes) {
                  return apply(world, sender, *decode<T>(bytes));
                });
  }

  template <class T>
  void event(std::string name, LogLevel level = LogLevel::Info) {
    add_event(std::move(name), detail::type_slot<detail::EventList<T>>(), isotick::shape_of<T>(),
              level, []() -> std::unique_ptr<detail::EventListBase> {
                return std::make_unique<detail::EventList<T>>();
              });
  }

  void system(std::string name, System run, Phase phase = Phase::Update);

  /// Called just after the component is added. Loading a save calls no observer.
  template <class T>
  void on_add(Observer observer) {
    add_observer(detail::type_slot<T>(), true, std::move(observer));
  }

  /// Called just before it is removed, while the entity still has all its components.
  template <class T>
  void on_remove(Observer observer) {
    add_observer(detail::type_slot<T>(), false, std::move(observer));
  }

  /// Called as the event is emitted, in the order registered.
  template <class T>
  void on_event(std::function<void(World&, const T&)> observer) {
    add_event_observer(detail::type_slot<detail::EventList<T>>(),
                       [observer = std::move(observer)](World& world, const void* event) {
                         observer(world, *static_cast<const T*>(event));
                       });
  }

  /// Builds the first state from the match's settings.
  void on_start(std::function<Result<>(World&, const MatchSettings&)> start);

  /// Applies to saves from rules older than `version`, after the migrations to lower versions.
  void migration(std::uint32_t version, Migration migration);

  /// Adds the next value, from 0 up, to an enum declared with a bare `ISOTICK_ENUM(T)`: an item
  /// kind, say. Saves know it by `name`.
  template <class T>
  T kind(std::string name) {
    return static_cast<T>(add_kind(isotick::shape_of<T>(), std::move(name)));
  }

  /// The names of those values, in order.
  template <class T>
  [[nodiscard]] std::span<const std::string> kinds() const {
    return kind_names(isotick::shape_of<T>());
  }

  /// A type's shape, with the registered kinds as its enumerators. Closes the registry.
  template <class T>
  [[nodiscard]] const Shape& shape_of() const {
    return with_kinds(isotick::shape_of<T>());
  }

  /// What an area keeps of its registrations, such as recipes. It starts as `T{}`, is not state,
  /// and is read through `World::content`. Put whatever in it alters outcomes into a `part`.
  template <class T>
  T& content() {
    std::shared_ptr<void>& held = content_holder(detail::type_slot<T>());
    if (!held) held = std::make_shared<T>();
    return *static_cast<T*>(held.get());
  }

  template <class T>
  [[nodiscard]] const T& content() const {
    return *static_cast<const T*>(find_content(detail::type_slot<T>()));
  }

  /// Adds to the identity, so that peers and replays that differ in it are told so.
  void part(std::string name, std::uint64_t version);

  /// For an area's `add_to`: adds the area to the identity, or says false if it is there already.
  bool add_area(std::string_view name, std::uint32_t version);

  /// Must hold for a save to load, so that a hostile one cannot crash the next tick.
  void check_on_load(std::string name, Check check);

  /// Must hold after every tick of a `Playtest`, as must each `check_on_load`.
  void invariant(std::string name, Check check);

  /// A total for `run` to print.
  void figure(std::string name, std::function<Value(const World&)> measure);

  /// Asks what a game's interface would ask, so that `check` can catch a reader that writes.
  void sample_queries(std::function<void(const World&, Rng&)> ask);

  /// Changes one harmless field for the desync drill, or says false if there is none to change.
  void desync_drill(std::function<bool(World&)> plant);

  /// Each adds to what the viewer shows, after those registered before it. See picture.hpp.
  void picture(std::function<void(const World&, const Look&, Picture&)> paint);
  void signals(std::function<void(const World&, std::vector<Signal>&)> list);

  /// Each replaces the one before.
  void scenario_reader(std::function<Result<Scenario>(const Rules&, const std::string& path)> read);
  void bot(std::function<std::unique_ptr<Bot>(Owner)> make);

  [[nodiscard]] RulesIdentity identity() const override;
  Result<std::unique_ptr<Simulation>> start(const MatchSettings& settings) const override;
  Result<std::unique_ptr<Simulation>> load(ByteView saved) const override;
  [[nodiscard]] std::span<const CommandType> commands() const override;
  Result<Scenario> read_scenario(const std::string& path) const override;
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Owner owner) const override;

  /// As `start` and `load`, for a caller that wants the `World`.
  Result<std::unique_ptr<World>> start_world(const MatchSettings& settings) const;
  Result<std::unique_ptr<World>> load_world(ByteView saved) const;

 private:
  friend class World;
  struct Registry;

  /// A store, and its address as its own type.
  struct HeldStore {
    std::unique_ptr<Store> store;
    void* address;
  };

  template <class T, class... Arguments>
  static HeldStore hold(const Arguments&... arguments) {
    auto store = std::make_unique<T>(arguments...);
    void* address = store.get();
    return {std::move(store), address};
  }

  using MakeStore = HeldStore (*)(const Rules&);
  using MakeEventList = std::unique_ptr<detail::EventListBase> (*)();
  using ApplyCommand = std::function<Result<>(World&, const Sender&, ByteView)>;
  using EventObserver = std::function<void(World&, const void*)>;

  void add_store(std::string name, std::size_t slot, const Shape* shape, bool is_table,
                 MakeStore make, AddedBy added_by = AddedBy::RulesOnly);
  void add_command(std::string name, const Shape& shape, ApplyCommand apply);
  void add_event(std::string name, std::size_t slot, const Shape& shape, LogLevel level,
                 MakeEventList make);
  void add_observer(std::size_t slot, bool on_add, Observer observer);
  void add_event_observer(std::size_t slot, EventObserver observer);
  std::size_t add_kind(const Shape& shape, std::string name);
  [[nodiscard]] std::span<const std::string> kind_names(const Shape& shape) const;
  [[nodiscard]] const Shape& with_kinds(const Shape& shape) const;
  std::shared_ptr<void>& content_holder(std::size_t slot);
  [[nodiscard]] const void* find_content(std::size_t slot) const;

  [[nodiscard]] Registry& open_registry();
  [[nodiscard]] const Registry& closed_registry() const;

  std::shared_ptr<Registry> registry_;
};

}  // namespace isotick
