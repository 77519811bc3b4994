#pragma once

#include <string>

#include <isotick/net/lobby.hpp>
#include <isotick/replay/storage.hpp>

namespace isotick::cli {

/// A player's own secret, in a file that no other process can take up while this is held.
struct PlayerKey {
  net::Secret secret{};
  replay::SharedStorage file;
};

/// Makes the file if it is not there.
Result<PlayerKey> claim_key_file(const std::string& path);

/// The first key for this `purpose` in the user's state folder that no running process holds. So a
/// process that starts again gets its old key, and one that starts beside it gets another. Keys
/// there that nobody has claimed for 90 days are removed.
Result<PlayerKey> claim_usual_key(const std::string& purpose);

}  // namespace isotick::cli
