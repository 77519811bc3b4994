#pragma once

#include <cstdint>

#include <isotick/terrain/grid.hpp>

namespace isotick::terrain {

/// Hills, cliffs with overhangs, caves, boulders, lakes, mud and forests, as far as they fit. A
/// size and a seed give the same map on every platform. Most of its ground is one region, and
/// there is always somewhere to stand. `size` must pass `checked_size`.
[[nodiscard]] Grid generate(Size size, std::uint64_t seed);

}  // namespace isotick::terrain
