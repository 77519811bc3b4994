#include <isotick/cli/main.hpp>
#include <isotick/colony/colony.hpp>

int main(int argc, char** argv) {
  isotick::cli::Subcommands extra;
  return isotick::cli::main(isotick::colony::rules(), argc, argv, std::move(extra));
}
