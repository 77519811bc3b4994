#include <isotick/terrain/generator.hpp>
#include <isotick/terrain/map_file.hpp>

#include "seeds.hpp"

using namespace isotick;

std::vector<Bytes> fuzz::seeds() {
  const std::string text = terrain::to_map_text(terrain::generate({12, 12, 3}, 1));
  return {Bytes(text.begin(), text.end())};
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text{text_of({data, size})};

  const std::vector levels{text.substr(0, size / 2), text.substr(size / 2)};
  for (const Result<terrain::Grid>& grid :
       {terrain::parse_map(text), terrain::parse_levels(levels)}) {
    if (!grid) continue;
    ISOTICK_ASSERT(*terrain::parse_map(terrain::to_map_text(*grid)) == *grid,
                   "a map changed in writing and reading");
  }
  return 0;
}
