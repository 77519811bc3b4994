#pragma once

#include <cstdint>
#include <vector>

#include <isotick/core/rng.hpp>
#include <isotick/core/vector.hpp>

namespace isotick::terrain {

/// Perlin noise over a map, one row at a time. Values lie around 0, mostly within 0.5 of it.
class Noise {
 public:
  /// Each octave after the first has half the wavelength and half the weight.
  Noise(Rng rng, std::int32_t width, std::int32_t wavelength, int octaves);

  void move_to_row(std::int32_t y);

  [[nodiscard]] Fixed operator[](std::int32_t x) const { return row_[x]; }

 private:
  struct Octave {
    Rng corners;
    std::int32_t wavelength = 0;

    /// Keeps the lattice, on which Perlin noise is 0, apart from that of other octaves.
    std::int32_t shift_x = 0;
    std::int32_t shift_y = 0;

    std::vector<Vec2> gradients;
    std::vector<Fixed> fades;  ///< For each tile across a cell.
  };

  /// What the two corners on one side of a cell give along a row: a straight line.
  struct Side {
    Fixed value;
    Fixed slope;
  };

  static Side side_of(const Octave& octave, std::int32_t cell_x, std::int32_t y);
  void add_octave(const Octave& octave, std::int32_t y);

  std::vector<Octave> octaves_;
  std::vector<Fixed> row_;
};

}  // namespace isotick::terrain
