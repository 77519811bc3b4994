#include <isotick/cli/main.hpp>
#include <isotick/colony/colony.hpp>

#include "demo.hpp"
#include "path.hpp"

int main(int argc, char** argv) {
  isotick::cli::Subcommands extra;
  extra.push_back(isotick::cli::demo_subcommand());
  extra.push_back(isotick::cli::path_subcommand());
  return isotick::cli::main(isotick::colony::rules(), argc, argv, std::move(extra));
}
