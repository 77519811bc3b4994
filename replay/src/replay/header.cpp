#include <fmt/core.h>
#include <replay_generated.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/header.hpp>

#include "replay/compression.hpp"
#include "replay/flat_table.hpp"
#include "replay/tables.hpp"

namespace isotick::replay {
namespace {

constexpr std::size_t max_command_types_bytes = std::size_t{16} << 20;

}  // namespace

Header make_header(const Game& game, MatchSettings settings) {
  const std::span<const CommandType> commands = game.commands();
  return {.rules = game.identity(),
          .commands = {commands.begin(), commands.end()},
          .settings = std::move(settings),
          .build = this_build(),
          .platform = this_platform()};
}

std::string describe_builds(const Header& header) {
  return fmt::format("recorded by {} on {}; this is {} on {}", printable(header.build),
                     printable(header.platform), this_build(), this_platform());
}

Result<> check_rules(const Game& game, const Header& header) {
  const RulesIdentity ours = game.identity();
  if (ours == header.rules) return {};

  return Error{
      fmt::format("recorded under other rules: {}, and this build has {} ({}; {})",
                  printable(to_string(header.rules)), to_string(ours),
                  describe_mismatch(header.rules, "the recorded rules", ours, "this build"),
                  describe_builds(header))};
}

Bytes encode_header(const Header& header) {
  flatbuffers::FlatBufferBuilder builder;

  std::vector<flatbuffers::Offset<fbs::RulesPart>> parts;
  for (const RulesPart& part : header.rules.parts) {
    parts.push_back(fbs::CreateRulesPart(builder, builder.CreateString(part.name), part.version));
  }

  // One at a time, since the order in which arguments are evaluated would show in the bytes.
  const auto part_list = builder.CreateVector(parts);
  const auto name = builder.CreateString(header.rules.name);
  const auto commands = add_bytes(builder, compress(encode_command_types(header.commands)));
  const auto settings = add_bytes(builder, compress(encode(header.settings)));
  const auto build = builder.CreateString(header.build);
  const auto platform = builder.CreateString(header.platform);

  return finish_table(
      builder, fbs::CreateHeader(builder, name, header.rules.version, part_list, commands, settings,
                                 build, platform, header.hash_interval));
}

Result<Header> decode_header(ByteView bytes) {
  const Error malformed{"the header is malformed"};
  const Verified<fbs::Header> table{bytes};
  if (!table || table->hash_interval() == 0) return malformed;

  Header header{.rules = {table->rules_name()->str(), table->rules_version(), {}},
                .build = table->build()->str(),
                .platform = table->platform()->str(),
                .hash_interval = table->hash_interval()};

  CopyBudget budget{bytes};
  for (const fbs::RulesPart* part : *table->rules_parts()) {
    if (!budget.spend(part->name()->size())) return malformed;
    header.rules.parts.push_back({part->name()->str(), part->version()});
  }

  const Result<Bytes> types = decompress(view_of(table->command_types()), max_command_types_bytes);
  const Result<Bytes> settings = decompress(view_of(table->settings()), max_state_bytes);
  if (!types || !settings) return malformed;

  Result<std::vector<CommandType>> commands = decode_command_types(*types);
  std::optional<MatchSettings> match = decode<MatchSettings>(*settings);
  if (!commands || !match) return malformed;

  header.commands = std::move(*commands);
  header.settings = std::move(*match);
  return header;
}

Bytes encode_end(const End& end) {
  flatbuffers::FlatBufferBuilder builder;
  return finish_table(builder,
                      fbs::CreateEnd(builder, end.tick, static_cast<std::uint64_t>(end.hash)));
}

std::optional<End> decode_end(ByteView bytes) {
  const Verified<fbs::End> table{bytes};
  if (!table) return std::nullopt;
  return End{table->tick(), Hash{table->hash()}};
}

}  // namespace isotick::replay
