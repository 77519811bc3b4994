#include "noise.hpp"

#include <algorithm>

#include <isotick/core/trig.hpp>

namespace isotick::terrain {
namespace {

constexpr int gradient_count = 32;
constexpr std::int32_t shortest_wavelength = 3;

/// Perlin's curve from 0 to 1, which is flat at both ends.
Fixed fade(Fixed t) {
  return t * t * t * (t * (t * 6 - 15) + 10);
}

}  // namespace

Noise::Noise(Rng rng, std::int32_t width, std::int32_t wavelength, int octaves) : row_(width) {
  for (int number = 0; number < octaves; ++number) {
    Octave& octave = octaves_.emplace_back();
    octave.corners = rng.branch(number);
    octave.wavelength = std::max(wavelength >> number, shortest_wavelength);
    octave.shift_x = rng.below(octave.wavelength);
    octave.shift_y = rng.below(octave.wavelength);

    const Vec2 weight{Fixed::ratio(1, 1 << number), 0};
    for (int turn = 0; turn < gradient_count; ++turn) {
      octave.gradients.push_back(rotated(weight, two_pi * turn / gradient_count));
    }
    for (std::int32_t step = 0; step < octave.wavelength; ++step) {
      octave.fades.push_back(fade(Fixed::ratio(step, octave.wavelength)));
    }
  }
}

void Noise::move_to_row(std::int32_t y) {
  std::fill(row_.begin(), row_.end(), Fixed{});
  for (const Octave& octave : octaves_) add_octave(octave, y + octave.shift_y);
}

Noise::Side Noise::side_of(const Octave& octave, std::int32_t cell_x, std::int32_t y) {
  const auto gradient = [&](std::uint64_t cell_y) {
    const std::uint64_t corner = cell_y << 32 | static_cast<std::uint64_t>(cell_x);
    return octave.gradients[octave.corners.at(corner) % gradient_count];
  };
  const Vec2 upper = gradient(y / octave.wavelength);
  const Vec2 lower = gradient(y / octave.wavelength + 1);

  const std::int32_t step = y % octave.wavelength;
  const Fixed down = Fixed::ratio(step, octave.wavelength);
  return {.value = lerp(upper.y * down, lower.y * (down - 1), octave.fades[step]),
          .slope = lerp(upper.x, lower.x, octave.fades[step]) / octave.wavelength};
}

// Along a row both sides' lines advance by addition, which leaves one multiplication a tile.
void Noise::add_octave(const Octave& octave, std::int32_t y) {
  const auto width = static_cast<std::int32_t>(row_.size());
  Side right = side_of(octave, 0, y);

  for (std::int32_t cell = 0, x = 0; x < width; ++cell) {
    const Side left = right;
    right = side_of(octave, cell + 1, y);

    std::int32_t step = cell == 0 ? octave.shift_x : 0;
    Fixed from_left = left.value + left.slope * step;
    Fixed from_right = right.value + right.slope * (step - octave.wavelength);

    for (; step < octave.wavelength && x < width; ++step, ++x) {
      row_[x] += lerp(from_left, from_right, octave.fades[step]);
      from_left += left.slope;
      from_right += right.slope;
    }
  }
}

}  // namespace isotick::terrain
