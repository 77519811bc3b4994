#pragma once

#include <isotick/cli/subcommand.hpp>

namespace isotick::cli {

std::unique_ptr<Subcommand> run_subcommand();
std::unique_ptr<Subcommand> host_subcommand();
std::unique_ptr<Subcommand> join_subcommand();
std::unique_ptr<Subcommand> view_subcommand();
std::unique_ptr<Subcommand> verify_subcommand();
std::unique_ptr<Subcommand> info_subcommand();
std::unique_ptr<Subcommand> inspect_subcommand();
std::unique_ptr<Subcommand> cut_subcommand();
std::unique_ptr<Subcommand> diff_subcommand();
std::unique_ptr<Subcommand> check_subcommand();
std::unique_ptr<Subcommand> schema_subcommand();

/// Those that every game gets, in the order of `--help`.
inline Subcommands stock_subcommands() {
  Subcommands all;
  all.push_back(run_subcommand());
  all.push_back(host_subcommand());
  all.push_back(join_subcommand());
  all.push_back(view_subcommand());
  all.push_back(verify_subcommand());
  all.push_back(info_subcommand());
  all.push_back(inspect_subcommand());
  all.push_back(cut_subcommand());
  all.push_back(diff_subcommand());
  all.push_back(check_subcommand());
  all.push_back(schema_subcommand());
  return all;
}

}  // namespace isotick::cli
