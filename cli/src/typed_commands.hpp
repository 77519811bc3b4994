#pragma once

#include <memory>
#include <string_view>

#include <isotick/cli/subcommand.hpp>
#include <isotick/net/session.hpp>

#include "named_files.hpp"

namespace isotick::cli {

/// What `/save` may write over.
struct SaveRules {
  NamedFiles in_use;  ///< Never these.
  bool replaces_others = false;
};

/// Lines on standard input: chat, or commands such as `/pause`.
class TypedCommands {
 public:
  /// Starts to read, on a thread that lasts until the input or the process ends.
  explicit TypedCommands(SaveRules saving);

  /// Does what has been typed since the last call. Never blocks.
  void obey(net::Session& session, Console& console);

 private:
  struct Lines;

  std::shared_ptr<Lines> lines_;
  SaveRules saving_;
};

}  // namespace isotick::cli
