#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <isotick/core/simulation.hpp>
#include <isotick/world/event_list.hpp>
#include <isotick/world/table.hpp>

namespace isotick {

class Rng;
class Rules;

/// The most entities that one world holds at once.
inline constexpr std::uint32_t max_entities = 1U << 24;

/// Whose an entity is. Every world has this component.
struct Owned {
  Owner owner{};
};
ISOTICK_FIELDS(Owned, owner);

struct OrderApplied {
  PlayerId player{};
  Owner owner{};
  std::uint16_t type = 0;  ///< Counts into `Rules::commands()`.
  Bytes fields;            ///< For `decode`.
};
ISOTICK_FIELDS(OrderApplied, player, owner, type, fields);

struct OrderRejected {
  Owner owner{};
  std::string order;
  std::string reason;
};
ISOTICK_FIELDS(OrderRejected, owner, order, reason);

struct PlayerJoined {
  PlayerId player{};
  Owner owner{};
  std::string name;
};
ISOTICK_FIELDS(PlayerJoined, player, owner, name);

struct PlayerLeft {
  PlayerId player{};
  Owner owner{};
};
ISOTICK_FIELDS(PlayerLeft, player, owner);

/// All the state of one match, under some `Rules`. Using a type that the rules did not register is
/// an assertion.
///
/// Whatever is handed out for writing is marked to be hashed again. So keep no such reference from
/// one system or tick to the next, and use the const forms to read.
class World final : public Simulation {
 public:
  /// An empty world. `Rules::start` also runs the game's `on_start` functions.
  explicit World(const Rules& rules, std::uint64_t seed = 0);
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World() override;

  /// The world behind a simulation that `Rules` made.
  [[nodiscard]] static const World& of(const Simulation& simulation) {
    return static_cast<const World&>(simulation);
  }

  [[nodiscard]] const Rules& rules() const;

  /// The frames applied so far.
  [[nodiscard]] Tick tick() const;

  /// The game's own time: the frames so far that were not paused.
  [[nodiscard]] Tick time() const;

  /// Takes the lowest free index, and adds the components from left to right.
  template <class... Components>
  Entity spawn(Components... components) {
    const Entity entity = create();
    ((alive(entity) ? add(entity, std::move(components)) : void()), ...);
    return entity;
  }

  /// Safe at any moment, in a loop or an observer too. Does nothing for a stale id.
  void destroy(Entity entity);

  [[nodiscard]] bool alive(Entity entity) const {
    if (!entities_->has(entity.index)) return false;
    const detail::EntitySlot& slot = entities_->get(entity.index);
    return slot.alive && slot.generation == entity.generation;
  }

  /// Gives a live entity a component. One that it had is removed first.
  template <class T>
  void add(Entity entity, T component) {
    detail::Table<T>& rows = table<T>();
    if (!make_room(entity, detail::type_slot<T>())) return;

    rows.put(entity.index, std::move(component));
    notify_added(entity, detail::type_slot<T>());
  }

  /// Adds a component by its registered name, as a scenario file does.
  Result<> add(Entity entity, std::string_view component, const Value& fields);

  /// Does nothing if the entity lacks it.
  template <class T>
  void remove(Entity entity) {
    if (has<T>(entity)) remove(entity, detail::type_slot<T>());
  }

  template <class T>
  [[nodiscard]] ISOTICK_ALWAYS_INLINE bool has(Entity entity) const {
    return holds(table<T>(), entity);
  }

  /// Null if the id is stale or the entity lacks it. Good until that component is removed.
  template <class T>
  [[nodiscard]] const T* find(Entity entity) const {
    const detail::Table<T>& rows = table<T>();
    return holds(rows, entity) ? &rows.get(entity.index) : nullptr;
  }

  /// As `find`, where its absence is an assertion.
  template <class T>
  [[nodiscard]] const T& get(Entity entity) const {
    const detail::Table<T>& rows = table<T>();
    if (!holds(rows, entity)) fail_missing(entity, rows.shape());
    return rows.get(entity.index);
  }

  template <class T>
  T& edit(Entity entity) {
    detail::Table<T>& rows = table<T>();
    if (!holds(rows, entity)) fail_missing(entity, rows.shape());
    return rows.edit(entity.index);
  }

  /// `[entity, component]` by ascending index. The loop may spawn, destroy, add and remove. It
  /// skips what was removed, and visits what was added at a free index ahead of it.
  template <class T>
  [[nodiscard]] detail::RowRange<const T> each() const {
    return {table<T>(), *entities_};
  }

  /// As `each`, for writing.
  template <class T>
  [[nodiscard]] detail::RowRange<T> edit() {
    return {table<T>(), *entities_};
  }

  template <class T>
  [[nodiscard]] std::uint32_t count() const {
    return table<T>().count();
  }

  [[nodiscard]] bool owns(Owner owner, Entity entity) const {
    const Owned* owned = find<Owned>(entity);
    return owned != nullptr && owned->owner == owner;
  }

  template <class T>
  [[nodiscard]] const T& singleton() const {
    if constexpr (std::derived_from<T, Store>) {
      return part<T>();
    } else {
      return part<detail::SingletonStore<T>>().get();
    }
  }

  template <class T>
  T& edit_singleton() {
    if constexpr (std::derived_from<T, Store>) {
      return part<T>();
    } else {
      return part<detail::SingletonStore<T>>().edit();
    }
  }

  /// A random stream, which is state. Drawing from one never disturbs another.
  Rng& random(std::string_view stream);

  /// Records an event, and calls its observers before returning.
  template <class T>
  void emit(const T& event) {
    const T kept = event;  // `event` may be in the list that is about to grow.
    std::vector<T>& list = part<detail::EventList<T>>().events;
    list.push_back(kept);
    notify_event(detail::type_slot<detail::EventList<T>>(), list.size() - 1, &kept);
  }

  /// The events of this step so far or, between steps, of the last one. Good until another of
  /// that type is emitted.
  template <class T>
  [[nodiscard]] std::span<const T> events() const {
    return part<detail::EventList<T>>().events;
  }

  /// A cache, built now as `T{world}` if it is not there. It must be a pure function of the state.
  /// Ask once before sharing it with other threads.
  template <class T>
  [[nodiscard]] T& cache() const {
    T* built = find_cache<T>();
    return built != nullptr ? *built : build_cache<T>();
  }

  /// For keeping a cache in step with a change, without building it.
  template <class T>
  [[nodiscard]] T* cache_if_built() {
    return find_cache<T>();
  }

  /// What `Rules::content<T>()` holds.
  template <class T>
  [[nodiscard]] const T& content() const {
    return part<T>();
  }

  /// Runs `work` for each index, on the threads that the caller lent. It may only read the world.
  void parallel_for(std::size_t count, const std::function<void(std::size_t index)>& work) const;

  /// Ends the match with a result, such as "red wins". The first call counts.
  void end_match(std::string result);

  /// The first of the rules' checks and invariants that does not hold.
  Result<> check_invariants() const;

  void step(const Step& step) override;
  [[nodiscard]] Hash hash() const override;
  [[nodiscard]] Bytes save() const override;
  void save_over(Bytes& earlier) const override;
  [[nodiscard]] std::optional<std::string> outcome() const override;
  [[nodiscard]] std::vector<Event> report_events(LogLevel least) const override;
  [[nodiscard]] Value::Record figures() const override;
  bool use_threads(const ParallelFor& parallel_for) override;
  [[nodiscard]] std::optional<Hash> full_hash() const override;
  bool drop_caches() override;
  bool sample_queries(std::uint64_t seed) const override;
  bool watch_systems(const std::function<void(std::string_view name)>& after) override;
  bool plant_desync() override;
  void draw(const Look& look, Picture& picture) const override;
  void list_signals(std::vector<Signal>& signals) const override;
  [[nodiscard]] std::optional<Value::Record> inspect(Entity entity) const override;

 private:
  friend class Rules;
  struct Parts;

  template <class T, class Key = T>
  [[nodiscard]] ISOTICK_ALWAYS_INLINE T& part() const {
    const std::size_t slot = detail::slot_of<Key>.load(std::memory_order_relaxed);
    if (slot >= by_slot_.size() || by_slot_[slot] == nullptr) fail_unregistered(name_of<Key>());
    return *static_cast<T*>(by_slot_[slot]);
  }

  template <class T>
  [[nodiscard]] ISOTICK_ALWAYS_INLINE detail::Table<T>& table() const {
    return part<detail::Table<T>, T>();
  }

  [[nodiscard]] ISOTICK_ALWAYS_INLINE bool holds(const detail::TableBase& rows,
                                                 Entity entity) const {
    return rows.has(entity.index) && entities_->get(entity.index).generation == entity.generation;
  }

  template <class T>
  [[nodiscard]] ISOTICK_ALWAYS_INLINE T* find_cache() const {
    const std::size_t slot = detail::slot_of<T>.load(std::memory_order_relaxed);
    return slot < caches_.size() ? static_cast<T*>(caches_[slot].get()) : nullptr;
  }

  template <class T>
  T& build_cache() const {
    return *static_cast<T*>(keep_cache(detail::type_slot<T>(), std::make_shared<T>(*this)));
  }

  template <class T>
  static const char* name_of() {
#ifdef _MSC_VER
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
  }

  [[noreturn]] static void fail_unregistered(const char* function);
  [[noreturn]] void fail_missing(Entity entity, const Shape& component) const;

  Entity create();
  [[nodiscard]] bool make_room(Entity entity, std::size_t slot);
  void remove(Entity entity, std::size_t slot);
  void notify_added(Entity entity, std::size_t slot);
  void notify_event(std::size_t slot, std::size_t position, const void* event);
  void* keep_cache(std::size_t slot, std::shared_ptr<void> cache) const;
  void apply(const Command& command);
  Result<> load(ByteView saved);

  std::unique_ptr<Parts> parts_;
  std::vector<void*> by_slot_;
  mutable std::vector<std::shared_ptr<void>> caches_;
  detail::Table<detail::EntitySlot>* entities_ = nullptr;
};

}  // namespace isotick
