#include "colony/bot.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "colony/bot_survey.hpp"

namespace isotick::colony {
namespace bot {
namespace {

/// An order that has not shown on the board after this long was lost or rejected.
constexpr Tick longest_delay = 60;

/// How long a region with nothing left to do in it is left alone.
constexpr Tick barren_ticks = 600;

/// Bounds the orders of a tick, for each 2,500 workers.
constexpr std::size_t sites_a_tick = 16;

/// Each worker is thought about at least this often.
constexpr std::size_t round_ticks = 48;

/// Each square of this many columns gets storage for what is felled and dug in it.
constexpr std::int32_t district_side = 16;
constexpr std::uint32_t depot_capacity = 50;

/// Below that of putting things away, which the worker who made them then does at once.
constexpr std::int8_t mark_priority = -1;

constexpr std::array rota{Chore::Fell, Chore::Dig, Chore::Fell, Chore::Build};

/// The job that is kept open near one worker, for when it is next free. Without one it would be
/// given whichever is left, however far away.
struct Plan {
  Entity worker;
  Tile made_at;
  std::optional<Tile> site;
  Tick trusted_until = 0;  ///< Until then, no job on the board is no cause for another plan.
};

class Steward final : public Bot {
 public:
  explicit Steward(Owner owner) : owner_{owner} {}

  std::vector<Order> think(const Simulation& simulation) override {
    const World& world = World::of(simulation);
    if (world.tick() >= stocktaking_due_) take_stock(world);
    give_up_old_marks(world);

    // Hauls pile up if a new site is always nearer, so with enough in line only the idle get one.
    const bool is_well_supplied = jobs::workload(world, owner_).in_line >= plans_.size();

    std::size_t sites_left = sites_a_tick * (1 + plans_.size() / 2501);
    std::size_t visits_left = std::min(plans_.size(), 8 + plans_.size() / round_ticks);
    for (; visits_left > 0 && sites_left > 0; --visits_left) {
      next_plan_ = (next_plan_ + 1) % plans_.size();
      Plan& plan = plans_[next_plan_];
      if (!needs_site(world, plan) || (is_well_supplied && !is_idle(world, plan))) continue;

      find_site(world, plan);
      --sites_left;
    }
    return std::exchange(orders_, {});
  }

 private:
  struct Mark {
    Tile at;
    Tick since = 0;
  };

  /// A region with nothing to do. One that has since been joined to another is no longer that.
  struct Barren {
    Tile at;
    Tick since = 0;
    std::uint32_t tiles = 0;
  };

  [[nodiscard]] static std::uint32_t tiles_around(const World& world, Tile at) {
    return path::region_size(world, path::region_of(world, at));
  }

  [[nodiscard]] static bool is_under_way(const World& world, const jobs::Job& job) {
    return job.worker || std::any_of(job.children.begin(), job.children.end(), [&](Entity child) {
             return is_under_way(world, world.get<jobs::Job>(child));
           });
  }

  /// A mark that all have passed by would rise in priority, and then fetch a worker from afar.
  void give_up_old_marks(const World& world) {
    const Tick patience = world.singleton<jobs::JobAssignment>().patience_ticks;
    const Tick longest_wait = std::max(patience, 2 * barren_ticks) - longest_delay;

    for (; !marks_.empty() && world.time() - marks_.front().since >= longest_wait;
         marks_.pop_front()) {
      const Mark& mark = marks_.front();
      const Entity entity = jobs::mark_at(world, owner_, mark.at);
      const auto* job = world.find<jobs::Job>(entity);
      const bool is_passed_by = job != nullptr && job->priority == mark_priority &&
                                job->posted_at <= mark.since + longest_delay &&
                                !is_under_way(world, *job);
      if (!is_passed_by) continue;

      // So would the materials of one that is cancelled, to be put away.
      if (jobs::delivered_materials(world, entity).empty()) {
        give(world, Cancel{mark.at});
      } else {
        give(world, SetPriority{.at = mark.at, .priority = INT8_MIN});
      }
    }
  }

  /// Gives each of the owner's workers a plan, and forgets what is out of date.
  void take_stock(const World& world) {
    const Tick now = world.tick();
    stocktaking_due_ = now + longest_delay;

    std::vector<Plan> plans;
    auto old = plans_.begin();
    for (const auto [worker, unused] : world.each<jobs::Worker>()) {
      const auto* owned = world.find<Owned>(worker);
      if ((owned != nullptr ? owned->owner : Owner{}) != owner_) continue;

      while (old != plans_.end() && old->worker < worker) ++old;
      plans.push_back(old != plans_.end() && old->worker == worker ? *old : Plan{worker});
    }
    plans_ = std::move(plans);

    std::erase_if(recent_, [&](const auto& order) { return now - order.second > longest_delay; });
    std::erase_if(barren_, [&](const Barren& barren) { return now - barren.since > barren_ticks; });
  }

  [[nodiscard]] bool needs_site(const World& world, Plan& plan) const {
    const auto* position = world.find<path::Position>(plan.worker);
    if (position == nullptr || !world.has<jobs::Worker>(plan.worker)) return false;

    const Entity mark = plan.site ? jobs::mark_at(world, owner_, *plan.site) : Entity{};
    const auto* job = world.find<jobs::Job>(mark);
    if (job == nullptr) return world.tick() >= plan.trusted_until;

    plan.trusted_until = 0;
    if (job->state == jobs::JobState::Claimed) return true;
    if (job->block_reason != jobs::BlockReason::None) return true;
    return is_idle(world, plan) && !path::reachable(world, position->tile, plan.made_at);
  }

  [[nodiscard]] static bool is_idle(const World& world, const Plan& plan) {
    return !world.get<jobs::Worker>(plan.worker).job;
  }

  void find_site(const World& world, Plan& plan) {
    const Tile at = world.get<path::Position>(plan.worker).tile;
    plan = {plan.worker, at, std::nullopt, world.tick() + longest_delay};

    const auto is_here = [&](const Barren& barren) {
      return path::reachable(world, at, barren.at) && tiles_around(world, at) <= barren.tiles;
    };
    if (std::any_of(barren_.begin(), barren_.end(), is_here)) return;

    // A few workers can afford a wide look for trees, and a crowd cannot.
    const auto columns =
        static_cast<std::int32_t>(std::clamp<std::size_t>(400 / plans_.size(), 6, 48));
    const Reach nearby{columns, 1 + columns / 4};
    const Survey survey{world, owner_, at, recent_};

    const Chore turn = rota[turns_++ % rota.size()];
    if (try_chore(world, plan, survey, turn, nearby)) return;
    for (const Chore other : {Chore::Dig, Chore::Fell}) {
      if (other != turn && try_chore(world, plan, survey, other, nearby)) return;
    }

    if (is_idle(world, plan) && !look_far(world, plan, survey, nearby)) {
      barren_.push_back({at, world.tick(), tiles_around(world, at)});
    }
  }

  bool look_far(const World& world, Plan& plan, const Survey& survey, Reach nearby) {
    const Reach whole{survey.columns_to_farthest_site(), terrain::of(world).size().depth};
    for (Reach reach = nearby;;
         reach = {std::min(reach.columns * 4, whole.columns), whole.levels}) {
      if (try_chore(world, plan, survey, Chore::Fell, reach)) return true;
      if (try_chore(world, plan, survey, Chore::Dig, reach)) return true;
      if (reach.columns >= whole.columns && reach.levels >= whole.levels) break;
    }
    return try_chore(world, plan, survey, Chore::Build, nearby);
  }

  bool try_chore(const World& world, Plan& plan, const Survey& survey, Chore chore, Reach reach) {
    const std::optional<Tile> site = survey.nearest_site(chore, reach);
    if (!site) return false;

    if (chore == Chore::Build) {
      const std::optional<jobs::Want> want = jobs::most_wanted(world, owner_, *site);
      if (!want) return false;
      give(world, Build{.at = *site, .what = want->what, .priority = mark_priority});
    } else {
      make_room(world, *site, plan.made_at);
      chore == Chore::Fell ? give(world, Fell{.at = *site, .priority = mark_priority})
                           : give(world, Dig{.at = *site, .priority = mark_priority});
    }

    recent_[*site] = world.tick();
    marks_.push_back({*site, world.time()});
    plan.site = site;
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
  std::vector<Plan> plans_;  ///< By worker.
  std::size_t next_plan_ = 0;
  Tick stocktaking_due_ = 0;
  RecentOrders recent_;
  std::deque<Mark> marks_;  ///< By the game's time, oldest first.
  std::vector<Barren> barren_;
  std::map<std::pair<std::int32_t, std::int32_t>, std::uint32_t> room_;  ///< By district.
};

}  // namespace
}  // namespace bot

void add_bot(Rules& rules) {
  rules.bot([](Owner owner) { return std::make_unique<bot::Steward>(owner); });
}

}  // namespace isotick::colony
