#pragma once

// What a game shows in `isotick view`. None of it is state.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <isotick/core/command.hpp>
#include <isotick/core/vector.hpp>

namespace isotick {

/// A tile of the picture. x runs right, y down and z up.
struct MapPoint {
  std::int32_t x = 0;
  std::int32_t y = 0;
  std::int32_t z = 0;

  bool operator==(const MapPoint&) const = default;
};

/// What one tab of the viewer is looking at. Draw no more than this asks for.
struct Look {
  MapPoint least;  ///< The corners of the box in view, both included.
  MapPoint most;
  Entity selected;
  bool regions = false;            ///< Whether to tint each cell by its region.
  bool afar = false;               ///< Things are dots: no fraction of a tile, label or load shows.
  std::string panel;               ///< The one whose rows are wanted, if any.
  std::string filter;              ///< For those rows.
  std::uint64_t map_revision = 0;  ///< The `Map::revision` that the tab has, or 0.

  [[nodiscard]] bool sees(MapPoint point) const {
    return least.x <= point.x && point.x <= most.x && least.y <= point.y && point.y <= most.y &&
           least.z <= point.z && point.z <= most.z;
  }
};

/// What a game draws for one `Look`. Its functions are called only before the next step.
struct Picture {
  enum class Texture : std::uint8_t { Ground, Mud, Stairs, Rock, Wall, Tree, Water, Patch, Block };

  struct TileStyle {
    std::string name;
    Texture texture = Texture::Ground;
  };

  /// What is seen in a column, looking down from the level `Look::most.z`.
  struct Cell {
    static constexpr std::uint8_t highlight = 255;

    std::uint8_t style = 0;  ///< Counts into `Map::styles`.
    std::uint8_t level = 0;
    std::uint8_t tint = 0;  ///< None, `highlight`, or a number that picks a colour.
  };

  struct Map {
    MapPoint size;
    std::vector<TileStyle> styles;
    std::function<Cell(std::int32_t x, std::int32_t y)> cell;
    bool tinted = false;  ///< Whether any cell may have a tint.

    std::uint64_t revision = 0;

    /// Since `Look::map_revision`, if that is known.
    std::optional<std::vector<MapPoint>> changed;
  };

  enum class Glyph : std::uint8_t { Other, Walker, Item, Storage, Workstation, Mark, Scaffold };

  struct Thing {
    Entity entity;
    Vec3 at;  ///< A tile's centre has whole coordinates.
    Glyph glyph = Glyph::Other;
    std::optional<Owner> owner;
    std::string label;         ///< Its kind, such as "log".
    std::string load;          ///< The kind of item that it carries or holds.
    std::uint8_t percent = 0;  ///< How far done, or how full.
    bool alert = false;

    bool operator==(const Thing&) const = default;
  };

  struct Row {
    Entity entity;
    std::vector<std::string> cells;
    bool alert = false;
  };

  /// A table beside the map. Add each to every picture, and fill the one that the look names.
  struct Panel {
    static constexpr std::size_t max_rows = 100;

    std::string name;
    std::vector<std::string> columns;
    std::vector<Row> rows;
    std::uint64_t matches = 0;  ///< Those past `max_rows` included.

    /// Counts a row whose cells hold every word of the look's filter, in any case, and keeps it if
    /// there is room. `make` is called only if that is needed.
    void offer(const Look& look, const std::function<Row()>& make);
  };

  /// A drag over the map, or a click.
  struct Gesture {
    MapPoint from;  ///< Each end is at the level that is seen there.
    MapPoint to;
    std::int32_t lowest = 0;  ///< Of the levels that are seen in the box between them.
    std::int32_t highest = 0;
    Entity selected;
  };

  struct Tool {
    std::string name;
    std::string key;    ///< Its shortcut: one letter.
    bool drags = true;  ///< If not, it takes a click. The first such tool has the right button too.
    std::function<Result<Order>(const Gesture&)> order;
  };

  std::optional<Map> map;
  std::vector<Thing> things;
  std::vector<Panel> panels;
  std::vector<Tool> tools;

  std::optional<MapPoint> focus;  ///< Where the selection is or, without one, where to look first.
  std::vector<MapPoint> route;    ///< The way ahead of the selection.
  std::optional<MapPoint> approach;
};

/// Something in the last step that the viewer must not miss, though it draws only some ticks.
struct Signal {
  enum class Kind : std::uint8_t {
    Alert,     ///< For a toast and the timeline.
    Refusal,   ///< Of an order, for its owner.
    GuardHit,  ///< For an overlay.
  };

  Kind kind = Kind::Alert;
  std::string text;
  Entity entity;
  std::optional<MapPoint> at;
  std::optional<Owner> owner;
};

}  // namespace isotick
