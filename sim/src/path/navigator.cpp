#include "path/navigator.hpp"

namespace isotick::path::detail {

Navigator::Navigator(const World& world) : terrain_{&terrain::of(world)} {
  for (const std::vector<KindWeight>& weights : world.content<QuerySettings>().classes) {
    auto added = std::make_unique<Class>();
    added->table = terrain_->table();
    for (const KindWeight& entry : weights) added->table[entry.kind].weight = entry.weight;
    classes_.push_back(std::move(added));
  }
}

Navigator::Class& Navigator::class_of(MovementClass movement) const {
  const auto index = static_cast<std::size_t>(movement);
  ISOTICK_ASSERT(index < classes_.size(), "these rules have no such movement class");
  return *classes_[index];
}

terrain::Ground Navigator::ground(MovementClass movement) const {
  return terrain::Ground{terrain_->grid(), class_of(movement).table};
}

const Network& Navigator::network(MovementClass movement) {
  Network& network = class_of(movement).network;

  if (!network.is_current(*terrain_)) {
    const std::lock_guard lock{mutex_};
    if (!network.is_current(*terrain_)) network.catch_up(*terrain_, ground(movement));
  }
  return network;
}

Lease::Lease(const World& world, MovementClass movement)
    : navigator_{&world.cache<Navigator>()}, network_{&navigator_->network(movement)} {
  const std::lock_guard lock{navigator_->mutex_};

  std::vector<std::unique_ptr<Searcher>>& idle = navigator_->idle_searchers_;
  if (idle.empty()) idle.push_back(std::make_unique<Searcher>());
  searcher_ = std::move(idle.back());
  idle.pop_back();
}

Lease::~Lease() {
  const std::lock_guard lock{navigator_->mutex_};
  navigator_->idle_searchers_.push_back(std::move(searcher_));
}

}  // namespace isotick::path::detail
