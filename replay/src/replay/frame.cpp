#include <fmt/core.h>
#include <frame_generated.h>

#include <isotick/core/text.hpp>
#include <isotick/replay/frame.hpp>

#include "replay/flat_table.hpp"
#include "replay/tables.hpp"

namespace isotick::replay {
namespace {

flatbuffers::Offset<fbs::Command> add_command(flatbuffers::FlatBufferBuilder& builder,
                                              const Command& command) {
  fbs::Action action = fbs::Action::Left;
  std::uint16_t type = 0;
  ByteView payload;
  if (const auto* order = std::get_if<Order>(&command.action)) {
    action = fbs::Action::Order;
    type = order->type;
    payload = order->payload;
  } else if (const auto* joined = std::get_if<Joined>(&command.action)) {
    action = fbs::Action::Joined;
    payload = bytes_of(joined->name);
  }

  return fbs::CreateCommand(builder, command.sequence,
                            payload.empty() ? 0 : add_bytes(builder, payload), type,
                            static_cast<std::uint16_t>(command.owner),
                            static_cast<std::uint16_t>(command.sender), action);
}

Result<Command> read_command(const fbs::Command& table, CopyBudget& budget) {
  const ByteView payload = view_of(table.payload());
  if (!budget.spend(payload.size())) return Error{"a frame's commands share their bytes"};

  Command command{PlayerId{table.sender()}, Owner{table.owner()}, table.sequence(), Left{}};
  switch (table.action()) {
    case fbs::Action::Order:
      command.action = Order{table.type(), Bytes(payload.begin(), payload.end())};
      return command;
    case fbs::Action::Joined:
      command.action = Joined{std::string{text_of(payload)}};
      return command;
    case fbs::Action::Left:
      return command;
  }
  return Error{"a frame has a command of an unknown kind"};
}

}  // namespace

Bytes encode_frame(const Frame& frame) {
  flatbuffers::FlatBufferBuilder builder;

  std::vector<flatbuffers::Offset<fbs::Command>> commands;
  commands.reserve(frame.commands.size());
  for (const Command& command : frame.commands) commands.push_back(add_command(builder, command));

  flatbuffers::Optional<std::uint64_t> hash;
  if (frame.hash) hash = static_cast<std::uint64_t>(*frame.hash);

  const auto list = commands.empty() ? 0 : builder.CreateVector(commands);
  return finish_table(builder, fbs::CreateFrame(builder, frame.tick, hash, list, frame.paused));
}

Result<Frame> decode_frame(ByteView bytes) {
  if (bytes.size() > max_frame_bytes) {
    return Error{
        fmt::format("a frame has {} bytes, and the limit is {}", bytes.size(), max_frame_bytes)};
  }
  const Verified<fbs::Frame> table{bytes};
  if (!table) return Error{"a frame is malformed"};

  Frame frame{.tick = table->tick(), .paused = table->paused()};
  if (const auto hash = table->hash()) frame.hash = Hash{*hash};
  if (table->commands() == nullptr) return frame;

  CopyBudget budget{bytes};
  frame.commands.reserve(table->commands()->size());
  for (const fbs::Command* entry : *table->commands()) {
    Result<Command> command = read_command(*entry, budget);
    ISOTICK_TRY(command);
    frame.commands.push_back(std::move(*command));
  }
  return frame;
}

std::string describe(std::span<const CommandType> types, const Command& command) {
  std::string action = "leaves";
  if (const auto* order = std::get_if<Order>(&command.action)) {
    action = isotick::describe(types, *order);
  } else if (const auto* joined = std::get_if<Joined>(&command.action)) {
    action = "joins as " + in_quotes(joined->name);
  }

  const std::string sender = command.sender == PlayerId::Host
                                 ? "the host"
                                 : fmt::format("player {}", static_cast<int>(command.sender));
  return fmt::format("{}, for owner {}: {}", sender, static_cast<int>(command.owner), action);
}

std::optional<Tick> peek_frame_tick(ByteView bytes, Census* census) {
  const Verified<fbs::Frame> table{bytes};
  if (!table) return std::nullopt;
  if (census == nullptr || table->commands() == nullptr) return table->tick();

  CopyBudget budget{bytes};
  for (const fbs::Command* command : *table->commands()) {
    const ByteView payload = view_of(command->payload());
    if (command->action() > fbs::Action::MAX || !budget.spend(payload.size())) return std::nullopt;

    ++census->commands;
    if (command->action() == fbs::Action::Order) ++census->orders_by_type[command->type()];
    if (command->action() != fbs::Action::Joined) continue;

    const PlayerId id{command->sender()};
    census->joined[id] = {id, Owner{command->owner()}, std::string{text_of(payload)}};
  }
  return table->tick();
}

}  // namespace isotick::replay
