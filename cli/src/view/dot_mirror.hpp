#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "view/map_mirror.hpp"

namespace isotick::cli::view {

/// From afar a tab holds all things as one image, of a dot a tile. It is sent the dots that differ.
class DotMirror {
 public:
  /// The page's `dots`, unless nothing differs. `box` is the image's left, top, width and height,
  /// and comes when the image starts afresh. Each of `changes` is a place in the image, counted row
  /// by row, above five bits of `Dot`.
  [[nodiscard]] std::optional<Value> update(const Picture& picture, const MapMirror& map,
                                            const Look& look);

 private:
  /// Of the things on one tile, the highest is shown. Each range has a dot for each of eight
  /// colours of owners, and then one for no owner.
  enum Dot : std::uint8_t { NoDot = 0, FirstFaint = 1, FirstWalker = 10, AlertDot = 19 };

  struct Box {
    std::int32_t left = 0;
    std::int32_t top = 0;
    std::int32_t width = 0;
    std::int32_t height = 0;

    bool operator==(const Box&) const = default;
  };

  struct Image {
    std::vector<std::uint8_t> dots;
    std::vector<std::uint32_t> places;  ///< Those with a dot.
  };

  static std::uint8_t dot_of(const Picture::Thing& thing);
  void paint(const Picture& picture, const MapMirror& map);
  Value::List take_changes();

  Box box_;
  Image sent_;
  Image next_;
};

}  // namespace isotick::cli::view
