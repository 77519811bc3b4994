#include <isotick/jobs/workers.hpp>
#include <isotick/testkit/playtest.hpp>

namespace isotick::testkit {

Entity Playtest::add_worker(terrain::Tile at, Owner owner) {
  return jobs::spawn_worker(world(), owner, at);
}

jobs::Job Playtest::only_job() {
  const std::uint32_t count = world().count<jobs::Job>();
  if (count == 1) return (*world().each<jobs::Job>().begin()).value;

  fail("the board holds " + std::to_string(count) + " jobs, where one was expected");
  return {};
}

std::uint32_t Playtest::count_items(std::string_view kind) {
  const Result<jobs::ItemKind> known = jobs::item_named(world(), kind);
  if (known) return jobs::count_items(world())[*known];

  fail(known.error().message);
  return 0;
}

}  // namespace isotick::testkit
