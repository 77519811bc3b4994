#pragma once

#include <map>
#include <vector>

#include "jobs/state.hpp"

namespace isotick::jobs {

/// A cache of which workers are due when, so that the others cost nothing.
class Agenda {
 public:
  explicit Agenda(const World& world);

  void note(Entity worker, Tick due_at);

  /// The workers whose time has come, by ascending id. Each is given once for each `note`.
  std::vector<Entity> take_due(const World& world);

  /// The worker that a role is being asked about, and whether that role has called `hold`.
  Entity in_question;
  bool is_held = false;

 private:
  std::map<Tick, std::vector<Entity>> due_;  ///< Entries that a worker has outlived are skipped.
};

/// Gives a worker a role, and the time at which it is next due.
void assign_role(World& world, Entity worker, Role role, Tick due_at);

/// Makes a worker idle, and has it offered to every role.
void set_free(World& world, Entity worker);

}  // namespace isotick::jobs
