#include "seeds.hpp"

#include <cstdlib>
#include <fstream>

#include <isotick/core/hash.hpp>

[[gnu::weak]] std::vector<isotick::Bytes> isotick::fuzz::seeds() {
  return {};
}

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* corpus = std::getenv("ISOTICK_FUZZ_CORPUS");
  if (corpus == nullptr) return 0;

  for (const isotick::Bytes& seed : isotick::fuzz::seeds()) {
    const std::string path = corpus + ("/seed-" + to_string(isotick::hash_bytes(seed)));
    std::ofstream{path, std::ios::binary} << isotick::text_of(seed);
  }
  return 0;
}
