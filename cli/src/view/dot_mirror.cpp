#include "view/dot_mirror.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "view/values.hpp"

namespace isotick::cli::view {

std::optional<Value> DotMirror::update(const Picture& picture, const MapMirror& map,
                                       const Look& look) {
  Box box;
  if (look.afar && picture.map) {
    box.left = std::max(look.least.x, 0);
    box.top = std::max(look.least.y, 0);
    box.width = std::max(std::min(look.most.x + 1, picture.map->size.x) - box.left, 0);
    box.height = std::max(std::min(look.most.y + 1, picture.map->size.y) - box.top, 0);
  }

  Value::Record update;
  if (std::exchange(box_, box) != box) {
    sent_ = next_ = {std::vector<std::uint8_t>(static_cast<std::size_t>(box.width) * box.height)};
    update.push_back({"box", list_of(std::array{box.left, box.top, box.width, box.height})});
  }

  paint(picture, map);
  Value::List changes = take_changes();
  if (update.empty() && changes.empty()) return std::nullopt;

  update.push_back({"changes", {std::move(changes)}});
  return record(std::move(update));
}

std::uint8_t DotMirror::dot_of(const Picture::Thing& thing) {
  if (thing.alert) return AlertDot;

  const int colour = thing.owner ? static_cast<int>(*thing.owner) % 8 : 8;
  const Dot first = thing.glyph == Picture::Glyph::Walker ? FirstWalker : FirstFaint;
  return static_cast<std::uint8_t>(first + colour);
}

void DotMirror::paint(const Picture& picture, const MapMirror& map) {
  for (const Picture::Thing& thing : picture.things) {
    const std::int64_t x = thing.at.x.round() - box_.left;
    const std::int64_t y = thing.at.y.round() - box_.top;
    if (x < 0 || y < 0 || x >= box_.width || y >= box_.height) continue;

    const auto place = static_cast<std::uint32_t>(y * box_.width + x);
    std::uint8_t& dot = next_.dots[place];
    if (dot >= dot_of(thing)) continue;

    // The ground that is seen is itself one level down.
    const std::optional<std::uint8_t> level = map.level_at(static_cast<std::int32_t>(box_.left + x),
                                                           static_cast<std::int32_t>(box_.top + y));
    if (!level || thing.at.z.round() + 1 < *level) continue;

    if (dot == NoDot) next_.places.push_back(place);
    dot = dot_of(thing);
  }
}

Value::List DotMirror::take_changes() {
  Value::List changes;
  for (const std::uint32_t place : next_.places) {
    const std::uint8_t dot = next_.dots[place];
    if (dot != sent_.dots[place]) changes.push_back(shown(place << 5 | dot));
  }
  for (const std::uint32_t place : sent_.places) {
    if (next_.dots[place] == NoDot) changes.push_back(shown(place << 5 | NoDot));
    sent_.dots[place] = NoDot;
  }

  sent_.places.clear();
  std::swap(sent_, next_);
  return changes;
}

}  // namespace isotick::cli::view
