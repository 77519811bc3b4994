#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include <isotick/path/queries.hpp>

#include "path/network.hpp"
#include "path/searcher.hpp"

namespace isotick::path::detail {

/// What a game has registered for the queries.
struct QuerySettings {
  std::vector<std::vector<KindWeight>> classes;
  std::uint64_t table_bytes = default_table_bytes;
};

/// The world's cache for queries: a network for each class in use, and a searcher for each query
/// that is running. Tables are built and evicted only between queries, so searches take no lock.
class Navigator {
 public:
  explicit Navigator(const World& world);

  [[nodiscard]] terrain::Ground ground(MovementClass movement) const;

  /// Up to date with the terrain.
  Network& network(MovementClass movement) {
    Class& wanted = class_of(movement);
    if (!wanted.network.is_current(*terrain_)) catch_up(wanted);
    return wanted.network;
  }

  /// Never while a query runs.
  void build_tables(MovementClass movement);

  [[nodiscard]] std::uint64_t table_bytes();

 private:
  friend class Lease;

  struct Class {
    terrain::TileTable table;
    Network network;
  };

  [[nodiscard]] Class& class_of(MovementClass movement) const {
    const auto index = static_cast<std::size_t>(movement);
    ISOTICK_ASSERT(index < classes_.size(), "these rules have no such movement class");
    return *classes_[index];
  }

  void catch_up(Class& stale);
  [[nodiscard]] std::uint64_t bytes_held() const;
  [[nodiscard]] bool has_room(std::uint64_t bytes) const {
    return bytes_held() + bytes <= most_bytes_;
  }
  bool make_room(std::size_t bytes);
  void add_landmark(Network& network, Searcher& searcher) const;

  std::unique_ptr<Searcher> lend();
  void take_back(std::unique_ptr<Searcher> searcher, Network& network);

  const terrain::Terrain* terrain_;
  std::uint64_t most_bytes_;
  std::vector<std::unique_ptr<Class>> classes_;

  std::mutex mutex_;
  std::size_t searchers_lent_ = 0;
  std::uint64_t table_searches_ = 0;
  std::vector<std::unique_ptr<Searcher>> idle_searchers_;
};

/// A current network and a searcher of one's own, for the length of a query.
class Lease {
 public:
  Lease(const World& world, MovementClass movement);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  [[nodiscard]] const Network& network() const { return *network_; }
  [[nodiscard]] Searcher& searcher() const { return *searcher_; }

 private:
  Navigator* navigator_;
  Network* network_;
  std::unique_ptr<Searcher> searcher_;
};

[[nodiscard]] inline const Network& network_of(const World& world, MovementClass movement) {
  return world.cache<Navigator>().network(movement);
}

}  // namespace isotick::path::detail
