#pragma once

#include <vector>

#include <isotick/core/bytes.hpp>

namespace isotick::fuzz {

/// Sound inputs to start from, which a target may define. They are made by today's code, so they
/// never go stale.
std::vector<Bytes> seeds();

}  // namespace isotick::fuzz
