#pragma once

// The whole of the job system, and what a game registers with it.

#include <functional>
#include <optional>
#include <string>

#include <isotick/jobs/events.hpp>
#include <isotick/path/walking.hpp>
#include <isotick/world/rules.hpp>

namespace isotick::jobs {

/// Where a worker stands to do a job.
enum class Stance : std::uint8_t { Beside, OnSite };

/// A kind of job. Each function is optional.
struct JobRules {
  std::uint32_t work_ticks = 120;
  Stance stance = Stance::Beside;

  /// Whether there is still anything to do. Asked when the site's tile changes, on arrival and at
  /// the end. A no cancels the job.
  std::function<bool(const World&, Entity job)> applies;

  /// The start condition. A no is `BlockReason::NotReady`.
  std::function<bool(const World&, Entity job)> ready;

  /// Whether `ready` is asked on every tick. If not, waiting costs nothing, and the game calls
  /// `reconsider` when the answer may have changed.
  bool polled = true;

  /// What the site's tile becomes. The board first checks that this strands nobody, and afterwards
  /// cancels the other marks on the tile.
  std::function<std::optional<terrain::TileKind>(const World&, Entity job)> leaves;

  /// Whether it opens a way, so that jobs behind it are `WaitingItsTurn`.
  bool clears = false;

  /// What it leaves on the site, or at the worker's feet if nobody could fetch it from there.
  std::function<std::vector<Amount>(const World&, Entity job)> yields;

  /// Any other effect of the work, before the tile changes and the materials are used up. An error
  /// is a failed attempt, and must have changed nothing.
  std::function<Result<>(World&, Entity job, Entity worker)> finish;
};

using Qualification = std::function<bool(const World&, Entity worker, JobKind)>;
using WorkSpeed = std::function<Fixed(const World&, Entity worker, JobKind)>;

/// How far a worker is from a tile by the game's own measure, or nothing if it cannot get there.
using DistanceFunction =
    std::function<std::optional<terrain::Cost>(const World&, Entity worker, Tile to)>;

class Registrar {
 public:
  explicit Registrar(Rules rules) : rules_{std::move(rules)} {}

  ItemKind item(std::string name);
  RecipeName recipe(std::string name, Recipe recipe);
  JobKind job(std::string name, JobRules job);
  Role role(std::string name, RoleRules role);

  /// Gives any kind a start condition, in place of the one that it had. See `JobRules::ready`.
  void start_condition(JobKind kind, std::function<bool(const World&, Entity job)> ready,
                       bool polled = true);

  /// Who may do what. By default, everyone may do everything. If `polled`, it is asked about every
  /// worker on every tick. If not, only about a worker that is woken.
  void qualification(Qualification qualified, bool polled = true);

  /// A multiple of the usual speed, asked as work starts.
  void work_speed(WorkSpeed speed);

  /// Used in place of walking distance. It is asked about `JobAssignment::nearest_workers` in a
  /// straight line, then four times as many, then all, widening only when none can get there.
  void distance(DistanceFunction distance);

  /// The role of workers that nothing else wants, in place of `Idle`. Jobs may still claim them.
  void fallback(Role role);

  /// Puts a reason on the list of alerts, or takes it off. At first only `Unreachable` is on it.
  void alert_on(BlockReason reason, bool alert = true);

 protected:
  [[nodiscard]] Rules& rules() { return rules_; }

 private:
  Rules rules_;
};

/// Adds terrain, walking and the job system, whose turn comes in `Phase::Late`. Calling it again
/// only gives the registrar.
Registrar add_to(Rules& rules);

}  // namespace isotick::jobs
