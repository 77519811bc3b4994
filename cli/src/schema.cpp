#include "subcommands.hpp"

namespace isotick::cli {
namespace {

class Schema final : public Subcommand {
 public:
  [[nodiscard]] std::string name() const override { return "schema"; }

  [[nodiscard]] std::string summary() const override {
    return "Print the game's commands as a FlatBuffers .fbs file";
  }

  void declare(Flags& /*flags*/) override {}

  Result<Report> run(const Context& context) override {
    const Game& game = *context.game;
    const std::string schema = flatbuffers_schema(game.identity().name, game.commands());

    context.console.say(std::string_view{schema}.substr(0, schema.size() - 1));
    return Report{.json = {{"schema", {schema}}}};
  }
};

}  // namespace

std::unique_ptr<Subcommand> schema_subcommand() {
  return std::make_unique<Schema>();
}

}  // namespace isotick::cli
