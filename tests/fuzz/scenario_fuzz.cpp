#include <regex>

#include <isotick/core/text.hpp>

#include "colony.hpp"
#include "seeds.hpp"

using namespace isotick;

std::vector<Bytes> fuzz::seeds() {
  std::vector<Bytes> texts;
  for (const char* name : {"bots.toml", "orders.toml", "workshop.toml"}) {
    const std::string text = *read_text_file(golden_file(name), colony::max_scenario_bytes);
    texts.emplace_back(text.begin(), text.end());
  }
  return texts;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text{text_of({data, size})};

  // A huge world is only slow, and "file" would have the fuzzer read whatever path it made up.
  static const std::regex unwanted{"file|[0-9_]{4}|0x|size.*[0-9]{3}", std::regex::icase};
  if (std::regex_search(text, unwanted)) return 0;

  Result<Scenario> scenario = colony::parse_scenario(fuzz::colony_rules(), text);
  if (scenario) fuzz::expect_sound(fuzz::play(std::move(*scenario), 10).simulation());
  return 0;
}
