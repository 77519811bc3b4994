#include "colony/bot.hpp"

#include <algorithm>
#include <array>

#include "colony/bot_survey.hpp"

namespace isotick::colony {
namespace bot {
namespace {

/// An order that has not shown on the board after this long was lost or rejected.
constexpr Tick longest_delay = 60;

/// How long a region with nothing left to do in it is left alone.
constexpr Tick barren_ticks = 600;

constexpr std::size_t most_workers_served_a_tick = 16;

/// Each square of this many columns gets storage for what is felled and dug in it.
constexpr std::int32_t district_side = 32;
constexpr std::uint32_t depot_capacity = 100;

constexpr std::array rota{Chore::Fell, Chore::Dig, Chore::Fell, Chore::Build};

class Steward final : public Bot {
 public:
  explicit Steward(Owner owner) : owner_{owner} {}

  std::vector<Order> think(const Simulation& simulation) override {
    const World& world = World::of(simulation);
    forget_old_news(world.tick());

    const std::vector<Entity> idle = jobs::idle_workers(world, owner_);
    if (!is_short_of_work(world, idle.size())) return {};

    // Few idle workers can afford a wide look for trees, and many cannot.
    const auto columns = static_cast<std::int32_t>(std::max<std::size_t>(6, 48 / idle.size()));
    const Reach nearby{columns, 1 + columns / 4};

    std::size_t served = 0;
    for (const Entity worker : idle) {
      if (has_work_coming(world, worker)) continue;

      find_work(world, worker, nearby);
      if (++served == most_workers_served_a_tick) break;
    }
    return std::exchange(orders_, {});
  }

 private:
  struct Barren {
    Tile at;
    Tick since = 0;
  };

  void forget_old_news(Tick now) {
    if (now - forgot_at_ < longest_delay / 4) return;
    forgot_at_ = now;

    std::erase_if(recent_, [&](const auto& order) { return now - order.second > longest_delay; });
    std::erase_if(sites_, [&](const auto& site) { return !recent_.contains(site.second); });
    std::erase_if(barren_, [&](const Barren& barren) { return now - barren.since > barren_ticks; });
  }

  /// The jobs in line may all be where the idle workers cannot go, so it looks now and then anyway.
  [[nodiscard]] bool is_short_of_work(const World& world, std::size_t idle) const {
    if (idle == 0) return false;
    return jobs::workload(world, owner_).in_line < idle || world.tick() % longest_delay == 0;
  }

  /// True too where there is known to be none.
  [[nodiscard]] bool has_work_coming(const World& world, Entity worker) const {
    const Tile at = world.get<path::Position>(worker).tile;
    for (const Barren& barren : barren_) {
      if (barren.at == at || path::reachable(world, at, barren.at)) return true;
    }

    const auto site = sites_.find(worker);
    if (site == sites_.end()) return false;

    const auto* job = world.find<jobs::Job>(jobs::mark_at(world, owner_, site->second));
    if (job == nullptr) return true;
    return job->state != jobs::JobState::Claimed && job->block_reason == jobs::BlockReason::None;
  }

  void find_work(const World& world, Entity worker, Reach nearby) {
    const Tile at = world.get<path::Position>(worker).tile;
    const Survey survey{world, owner_, at, recent_};
    const terrain::Size size = terrain::of(world).size();

    const Chore turn = rota[turns_++ % rota.size()];
    if (try_chore(world, worker, survey, turn, nearby)) return;
    if (turn != Chore::Dig && try_chore(world, worker, survey, Chore::Dig, nearby)) return;

    for (Reach reach = nearby;; reach = {reach.columns * 4, size.depth}) {
      if (try_chore(world, worker, survey, Chore::Fell, reach)) return;
      if (try_chore(world, worker, survey, Chore::Dig, reach)) return;
      if (reach.columns >= std::max(size.width, size.height) && reach.levels >= size.depth) break;
    }

    if (try_chore(world, worker, survey, Chore::Build, nearby)) return;
    barren_.push_back({at, world.tick()});
  }

  bool try_chore(const World& world, Entity worker, const Survey& survey, Chore chore,
                 Reach reach) {
    const std::optional<Tile> site = survey.nearest_site(chore, reach);
    if (!site) return false;

    if (chore == Chore::Build) {
      const std::optional<jobs::Want> want = jobs::most_wanted(world, owner_, *site);
      if (!want) return false;
      give(world, Build{.at = *site, .what = want->what});
    } else {
      make_room(world, *site, world.get<path::Position>(worker).tile);
      chore == Chore::Fell ? give(world, Fell{*site}) : give(world, Dig{*site});
    }

    recent_[*site] = world.tick();
    sites_[worker] = *site;
    return true;
  }

  /// Sees that there is storage for what `site` will yield.
  void make_room(const World& world, Tile site, Tile worker_at) {
    std::uint32_t& room = room_[{site.x / district_side, site.y / district_side}];

    if (room == 0 && can_take_depot(world, worker_at)) {
      give(world, PlaceStorage{.at = worker_at, .capacity = depot_capacity});
      recent_[worker_at] = world.tick();
      room = depot_capacity;
    }
    if (room > 0) --room;
  }

  [[nodiscard]] bool can_take_depot(const World& world, Tile tile) const {
    const std::vector<Entity> things = path::things_at(world, tile);
    return !recent_.contains(tile) && std::none_of(things.begin(), things.end(), [&](Entity thing) {
      return world.has<jobs::Storage>(thing);
    });
  }

  template <class T>
  void give(const World& world, const T& command) {
    orders_.push_back(world.rules().order(command));
  }

  Owner owner_;
  std::vector<Order> orders_;
  std::size_t turns_ = 0;
  Tick forgot_at_ = 0;
  RecentOrders recent_;
  std::map<Entity, Tile> sites_;  ///< What was last ordered for each worker.
  std::vector<Barren> barren_;
  std::map<std::pair<std::int32_t, std::int32_t>, std::uint32_t> room_;  ///< By district.
};

}  // namespace
}  // namespace bot

void add_bot(Rules& rules) {
  rules.bot([](Owner owner) { return std::make_unique<bot::Steward>(owner); });
}

}  // namespace isotick::colony
