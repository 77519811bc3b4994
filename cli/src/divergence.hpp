#pragma once

// How `diff`, `check` and `run --reapply` show what they found.

#include <string>
#include <vector>

#include <isotick/replay/diff.hpp>

namespace isotick::cli {

void add_lines(const replay::StateDiff& diff, std::vector<std::string>& lines);
void add_lines(const replay::Divergence& divergence, std::vector<std::string>& lines);

/// The keys `differences` and `difference_count`.
void add_json(const replay::StateDiff& diff, Value::Record& json);

/// Those, with `tick`, `cause` and the rest.
void add_json(const replay::Divergence& divergence, Value::Record& json);

}  // namespace isotick::cli
