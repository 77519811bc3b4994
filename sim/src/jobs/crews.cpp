#include "jobs/crews.hpp"

namespace isotick::jobs {

std::optional<Crews::Card> Crews::card_of(const World& world, Entity entity) {
  const Worker* worker = find_placed<Worker>(world, entity);
  if (worker == nullptr) return std::nullopt;

  const Tile tile = tile_of(world, entity);
  const bool is_idle = is_free(world, worker->role);
  const bool is_working = !is_idle && worker->role != Role::Interrupted;
  const bool is_walking = world.has<path::Trip>(entity);

  return Card{.turf = {owner_of(world, entity), region_at(world, tile)},
              .qualifications = worker->qualifications,
              .tile = is_idle ? tile : Tile{},
              .is_idle = is_idle,
              .is_busy = is_working || is_walking,
              .is_roaming = is_walking && (is_idle || walks_otherwise(world, entity))};
}

bool Crews::refile(const World& world, Entity entity) {
  const Card* filed = cards_.find(entity);
  if (filed == nullptr && !world.has<Worker>(entity)) return false;

  const std::optional<Card> before = filed != nullptr ? std::optional{*filed} : std::nullopt;
  const std::optional<Card> after = card_of(world, entity);
  if (before == after) return false;

  if (before) withdraw(entity, *before);
  if (after) {
    cards_.put(entity, *after);
    file(entity, *after);
  } else {
    cards_.erase(entity);
  }

  // Last, so that a squad of one does not come and go with each change to its worker.
  if (before) drop_squad_if_empty(*before);
  return before && after && before->turf != after->turf;
}

void Crews::file(Entity worker, const Card& card) {
  const auto [entry, is_new] = crews_[card.turf].try_emplace(card.qualifications);
  if (is_new) changed_.push_back(card.turf);

  Squad& squad = entry->second;
  ++squad.size;
  if (card.is_busy) ++busy_;
  if (card.is_roaming) roaming_.insert(worker);
  if (!card.is_idle) return;

  squad.idle.insert({card.tile, worker});
  squad.idle_by_id.insert(worker);
}

void Crews::withdraw(Entity worker, const Card& card) {
  Squad& squad = crews_[card.turf][card.qualifications];
  --squad.size;
  if (card.is_busy) --busy_;
  if (card.is_roaming) roaming_.erase(worker);
  if (!card.is_idle) return;

  squad.idle.erase({card.tile, worker});
  squad.idle_by_id.erase(worker);
}

void Crews::drop_squad_if_empty(const Card& card) {
  Crew& crew = crews_[card.turf];
  if (crew[card.qualifications].size > 0) return;

  crew.erase(card.qualifications);
  if (crew.empty()) crews_.erase(card.turf);
  changed_.push_back(card.turf);
}

std::vector<Entity> Crews::misfiled(const World& world) const {
  std::vector<Entity> workers;
  for (const auto row : world.each<Worker>()) {
    const Card* card = cards_.find(row.entity);
    const auto* position = world.find<path::Position>(row.entity);
    if (card == nullptr || position == nullptr) continue;

    if (region_at(world, position->tile) != card->turf.region) workers.push_back(row.entity);
  }
  return workers;
}

const Crew* Crews::find(Turf turf) const {
  const auto crew = crews_.find(turf);
  return crew != crews_.end() ? &crew->second : nullptr;
}

std::uint32_t Crews::head_count(Turf turf) const {
  std::uint32_t count = 0;
  if (const Crew* crew = find(turf)) {
    for (const auto& [qualifications, squad] : *crew) count += squad.size;
  }
  return count;
}

std::uint64_t qualifications_of(const Crew* crew) {
  std::uint64_t kinds = 0;
  if (crew != nullptr) {
    for (const auto& [qualifications, squad] : *crew) kinds |= qualifications;
  }
  return kinds;
}

std::vector<Entity> Crews::idle(Owner owner) const {
  std::vector<Entity> workers;
  for (auto crew = crews_.lower_bound({owner, {}});
       crew != crews_.end() && crew->first.owner == owner; ++crew) {
    for (const auto& [qualifications, squad] : crew->second) {
      workers.insert(workers.end(), squad.idle_by_id.begin(), squad.idle_by_id.end());
    }
  }

  sort_by_id(workers);
  return workers;
}

}  // namespace isotick::jobs
