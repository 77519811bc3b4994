#include "walking/field.hpp"

namespace isotick::walking_test {
namespace {

Entity add_thing(Playtest& game, Tile at) {
  return game.world().spawn(path::Position{at});
}

TEST(Falling, TakesAThingAllTheWayDown) {
  Playtest game{walking_rules(), "@\n\n.\n\n.\n\n@\n\n."};
  const Entity crate = add_thing(game, {0, 0, 4});

  terrain::set_tile(game.world(), {0, 0, 3}, TileKind::Open);
  EXPECT_EQ(tile_of(game, crate), (Tile{0, 0, 1}));
  EXPECT_THAT(path::things_at(game.world(), {0, 0, 1}), ElementsAre(crate));
  EXPECT_THAT(path::things_at(game.world(), {0, 0, 4}), IsEmpty());

  ASSERT_THAT(game.world().events<path::Displaced>(), SizeIs(1));
  EXPECT_EQ(game.world().events<path::Displaced>()[0].from, (Tile{0, 0, 4}));
}

TEST(Falling, GoesToTheNearestTileInPlaceOfATreeAWallOrWater) {
  for (const std::string under : {"T", "#", "W"}) {
    Playtest game{walking_rules(), "." + under + ".\n\n.@.\n\n..."};
    const Entity crate = add_thing(game, {1, 0, 2});

    terrain::set_tile(game.world(), {1, 0, 1}, TileKind::Open);
    EXPECT_EQ(tile_of(game, crate), (Tile{0, 0, 0})) << under;
  }
}

TEST(Falling, TopplesATreeAndLeavesRockWallsStairsAndWater) {
  Playtest game{walking_rules(), "@@@@@\n\nT@#XW"};
  for (std::int32_t x = 0; x < 5; ++x) terrain::set_tile(game.world(), {x, 0, 0}, TileKind::Open);

  EXPECT_THAT(terrain::of(game.world()).grid().tiles().subspan(5),
              ElementsAre(TileKind::Open, TileKind::Rock, TileKind::Wall, TileKind::Stairs,
                          TileKind::Water));
  ASSERT_THAT(game.world().events<path::TileFell>(), SizeIs(1));
  EXPECT_EQ(game.world().events<path::TileFell>()[0].to, (Tile{0, 0, 0}));
}

TEST(Falling, MovesThingsOutOfANewWall) {
  Playtest game{walking_rules(), "#.."};
  const Entity crate = add_thing(game, {1, 0, 0});
  const Entity walker = add_walker(game, {1, 0, 0});

  terrain::set_tile(game.world(), {1, 0, 0}, TileKind::Wall);
  EXPECT_THAT(path::things_at(game.world(), {2, 0, 0}), ElementsAre(crate, walker));
}

TEST(Falling, LandsWhatIsAddedInTheAirInRockOrOffTheMap) {
  Playtest game{walking_rules(), ".@\n\n.@\n\n.."};

  EXPECT_EQ(tile_of(game, add_thing(game, {0, 0, 2})), (Tile{0, 0, 0}));
  EXPECT_EQ(tile_of(game, add_thing(game, {1, 0, 1})), (Tile{1, 0, 2}));
  EXPECT_EQ(tile_of(game, add_thing(game, {99, -99, 99})), (Tile{1, 0, 2}));
}

TEST(Falling, LeavesAThingWhereItIsOnlyWhileThereIsNowhereToStand) {
  Playtest game{walking_rules(), ".##"};
  const Entity crate = add_thing(game, {0, 0, 0});

  terrain::set_tile(game.world(), {0, 0, 0}, TileKind::Wall);
  game.run();
  EXPECT_EQ(tile_of(game, crate), (Tile{0, 0, 0}));

  terrain::set_tile(game.world(), {2, 0, 0}, TileKind::Open);
  EXPECT_EQ(tile_of(game, crate), (Tile{2, 0, 0}));
}

TEST(Falling, LetsAWalkerGoOnFromWhereItLands) {
  Playtest game{walking_rules(), "@@@@@\n\n....."};
  const Entity walker = send_walker(game, {0, 0, 1}, {4, 0, 1});
  game.run(6);

  terrain::set_tile(game.world(), {1, 0, 0}, TileKind::Open);
  EXPECT_THAT(tiles_walked(game, walker),
              ElementsAre(Tile{1, 0, 0}, Tile{2, 0, 1}, Tile{3, 0, 1}, Tile{4, 0, 1}));
}

TEST(Falling, IsCheckedAsAnInvariant) {
  Playtest game{walking_rules(), ".#"};
  const Entity walker = add_walker(game, {0, 0, 0});

  game.world().edit<path::Position>(walker).tile = {1, 0, 0};
  const Result<> checked = game.world().check_invariants();
  ASSERT_FALSE(checked);
  EXPECT_THAT(checked.error().message, testing::HasSubstr("[1, 0, 0], inside a wall"));
}

TEST(Things, AreFoundByTileAndByAreaOnAMapWiderThanTheirIndex) {
  Rules rules{"things", 1};
  path::add_to(rules);
  World world{rules};
  terrain::set_map(world, terrain::Grid{{3000, 2, 1}});

  const Entity near = world.spawn(path::Position{{5, 1, 0}});
  const Entity far = world.spawn(path::Position{{2053, 1, 0}});
  const Entity moved = world.spawn(path::Position{{5, 1, 0}});
  EXPECT_THAT(path::things_at(world, {5, 1, 0}), ElementsAre(near, moved));

  path::place(world, moved, {6, 0, 0});
  EXPECT_THAT(path::things_at(world, {2053, 1, 0}), ElementsAre(far));
  EXPECT_THAT(path::things_in(world, {-9, -9, 6, 9}), ElementsAre(near, moved));
  EXPECT_THAT(path::things_in(world, {6, 1, 9999, 1}), ElementsAre(far));
}

}  // namespace
}  // namespace isotick::walking_test
