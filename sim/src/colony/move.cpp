#include <isotick/colony/move.hpp>
#include <isotick/jobs/jobs.hpp>

namespace isotick::colony {
namespace {

/// On a worker whose trip is a `Move`.
struct OrderedToMove {};
ISOTICK_FIELDS(OrderedToMove);

Result<> start_move(World& world, const Sender& sender, const Move& move) {
  const auto* walker = world.find<path::Walker>(move.worker);
  const auto* position = world.find<path::Position>(move.worker);
  if (!world.has<jobs::Worker>(move.worker) || walker == nullptr || position == nullptr) {
    return Error{"there is no worker " + to_string(move.worker)};
  }

  const auto* owned = world.find<Owned>(move.worker);
  if ((owned != nullptr ? owned->owner : Owner{}) != sender.owner) {
    return Error{"worker " + to_string(move.worker) + " belongs to another owner"};
  }

  const std::optional<terrain::Tile> goal =
      path::nearest_reachable(world, position->tile, move.to, walker->movement_class);
  if (!goal) return Error{"worker " + to_string(move.worker) + " has nowhere to stand"};

  // A game's observers run within each of these calls, and may destroy the worker.
  world.emit(MoveOrdered{move.worker, move.to, *goal});
  jobs::interrupt(world, move.worker);
  if (world.has<path::Walker>(move.worker)) path::walk_to(world, move.worker, *goal);
  if (world.has<path::Trip>(move.worker)) world.add(move.worker, OrderedToMove{});
  return {};
}

/// False if the trip that ended was not a `Move`.
bool end_move(World& world, Entity worker) {
  if (!world.has<OrderedToMove>(worker)) return false;

  world.remove<OrderedToMove>(worker);
  jobs::resume(world, worker);
  return true;
}

}  // namespace

void add_move_order(Rules& rules) {
  rules.component<OrderedToMove>("ordered_to_move", AddedBy::RulesOnly);
  rules.command<Move>("move", start_move);
  rules.event<MoveOrdered>("move_ordered");
  rules.event<WorkerArrived>("worker_arrived");

  rules.on_event<path::WalkStarted>([](World& world, const path::WalkStarted& started) {
    world.remove<OrderedToMove>(started.walker);
  });
  rules.on_event<path::WalkFailed>(
      [](World& world, const path::WalkFailed& failed) { end_move(world, failed.walker); });
  rules.on_event<path::Arrived>([](World& world, const path::Arrived& arrived) {
    if (end_move(world, arrived.walker)) world.emit(WorkerArrived{arrived.walker, arrived.at});
  });
}

}  // namespace isotick::colony
