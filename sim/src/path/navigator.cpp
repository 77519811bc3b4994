#include "path/navigator.hpp"

namespace isotick::path::detail {

Navigator::Navigator(const World& world)
    : terrain_{&terrain::of(world)}, most_bytes_{world.content<QuerySettings>().table_bytes} {
  for (const std::vector<KindWeight>& weights : world.content<QuerySettings>().classes) {
    auto added = std::make_unique<Class>();
    added->table = terrain_->table();
    for (const KindWeight& entry : weights) added->table[entry.kind].weight = entry.weight;
    classes_.push_back(std::move(added));
  }
}

terrain::Ground Navigator::ground(MovementClass movement) const {
  return terrain::Ground{terrain_->grid(), class_of(movement).table};
}

void Navigator::catch_up(Class& stale) {
  const std::lock_guard lock{mutex_};
  if (!stale.network.is_current(*terrain_)) stale.network.catch_up(*terrain_, stale.table);
}

std::uint64_t Navigator::bytes_held() const {
  std::uint64_t bytes = 0;
  for (const std::unique_ptr<Class>& each : classes_) bytes += each->network.patches.bytes();
  return bytes;
}

std::uint64_t Navigator::table_bytes() {
  const std::lock_guard lock{mutex_};
  return bytes_held();
}

bool Navigator::make_room(std::size_t bytes) {
  if (bytes > most_bytes_) return false;

  for (const std::unique_ptr<Class>& each : classes_) {
    Network& network = each->network;
    while (!has_room(bytes)) {
      if (!network.ledger.evict(network.graph, network.patches, table_searches_)) break;
    }
  }
  return has_room(bytes);
}

void Navigator::add_landmark(Network& network, Searcher& searcher) const {
  Landmarks& landmarks = network.patches.landmarks;
  if (network.patches.lanes() == 0 || landmarks.count() == Landmarks::max_count) return;
  if (has_room(Landmarks::bytes_each(network.patches))) landmarks.add(network, searcher.tables);
}

void Navigator::build_tables(MovementClass movement) {
  Network& current = network(movement);

  const std::lock_guard lock{mutex_};
  ISOTICK_ASSERT(searchers_lent_ == 0, "build_tables cannot run during a query");
  current.patches.build_all(current.graph, [&](std::size_t bytes) { return has_room(bytes); });

  const auto searcher = std::make_unique<Searcher>();
  for (std::size_t i = 0; i < Landmarks::max_count; ++i) add_landmark(current, *searcher);
}

std::unique_ptr<Searcher> Navigator::lend() {
  const std::lock_guard lock{mutex_};
  ++searchers_lent_;
  if (idle_searchers_.empty()) return std::make_unique<Searcher>();

  std::unique_ptr<Searcher> searcher = std::move(idle_searchers_.back());
  idle_searchers_.pop_back();
  return searcher;
}

void Navigator::take_back(std::unique_ptr<Searcher> searcher, Network& network) {
  const std::lock_guard lock{mutex_};
  TableUse& use = searcher->table_use;
  idle_searchers_.push_back(std::move(searcher));
  --searchers_lent_;

  const bool wants_landmark =
      !use.patches.empty() && network.patches.landmarks.earn(network, use.patches.size());
  if (wants_landmark && searchers_lent_ == 0) add_landmark(network, *idle_searchers_.back());

  if (!use.patches.empty() || !use.sampled_nodes.empty()) {
    network.ledger.record(network.graph, network.patches, use, ++table_searches_);
    use.patches.clear();
    use.sampled_nodes.clear();
  }

  if (searchers_lent_ == 0) {
    network.ledger.build_earned(
        network.graph, network.patches, [this](std::size_t bytes) { return make_room(bytes); },
        table_searches_);
  }
}

Lease::Lease(const World& world, MovementClass movement)
    : navigator_{&world.cache<Navigator>()},
      network_{&navigator_->network(movement)},
      searcher_{navigator_->lend()} {}

Lease::~Lease() {
  navigator_->take_back(std::move(searcher_), *network_);
}

}  // namespace isotick::path::detail
