#include "fresh_process.hpp"

#include <array>

#include <fmt/core.h>

#include <isotick/core/text.hpp>

#include "child_process.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace isotick::cli {
namespace {

constexpr std::uint8_t dirt = 0xA5;
constexpr std::size_t max_twin_output_bytes = std::size_t{1} << 20;

std::string twin_state_path(const std::string& folder) {
  return folder + "/state";
}

// Fills blocks of many sizes, and frees every other one in a scattered order. What is allocated
// next then holds dirt, and no longer comes at rising addresses.
std::vector<Bytes> dirty_the_heap() {
#ifdef __GLIBC__
  mallopt(M_PERTURB, dirt);
#endif

  constexpr std::size_t count = 32768;
  std::vector<Bytes> blocks(count);
  for (std::size_t i = 0; i < count; ++i) blocks[i].assign(8 + i / 2 % 128 * 8, dirt);

  // An odd stride visits each index below a power of two once.
  for (std::size_t i = 0; i < count / 2; ++i) blocks[i * 7919 % (count / 2) * 2] = Bytes{};
  return blocks;
}

void dirty_the_stack() {
  std::array<volatile std::uint8_t, std::size_t{256} * 1024> stack;
  for (volatile std::uint8_t& byte : stack) byte = dirt;
}

Error failure_of_twin(int exit_code, const std::string& output_path) {
  const Result<std::string> output = read_text_file(output_path, max_twin_output_bytes);
  const std::string words = output ? output->substr(0, output->find('\n')) : "";

  // An exit code of ours is a failure to run. Any other is a crash, which this process did not
  // have.
  for (const Fault fault : {Fault::BadInput, Fault::Io}) {
    if (exit_code == static_cast<int>(fault))
      return {"the fresh process failed: " + printable(words), fault};
  }
  return {
      fmt::format("The fresh process crashed, with exit code {}. {}", exit_code, printable(words)),
      Fault::Desync};
}

}  // namespace

std::string reference_path(const std::string& folder) {
  return folder + "/reference.replay";
}

replay::TwinOutcome run_in_fresh_process(const std::string& folder,
                                         std::vector<std::string> arguments) {
  const Result<std::string> program = own_program();
  ISOTICK_TRY(program);
  arguments.insert(arguments.begin(), *program);

  const std::string output = folder + "/output";
  Result<ChildProcess> child = ChildProcess::start(std::move(arguments), output);
  ISOTICK_TRY(child);
  if (const int exit_code = child->wait(); exit_code != 0)
    return failure_of_twin(exit_code, output);

  const Result<replay::SharedStorage> file = replay::open_file(twin_state_path(folder));
  if (!file)
    return Error{"the fresh process did not play its twin: does main() pass its arguments on?"};
  const Result<Bytes> bytes = replay::read_all(**file);
  ISOTICK_TRY(bytes);
  if (bytes->empty()) return std::optional<replay::Keyframe>{};

  Result<replay::Keyframe> state = replay::decode_keyframe(*bytes);
  ISOTICK_TRY(state);
  return std::optional{std::move(*state)};
}

Result<> serve_as_twin(const Game& game, const replay::Reference& reference,
                       const replay::CheckOptions& options, const std::string& folder) {
  const std::vector<Bytes> kept_blocks = dirty_the_heap();
  dirty_the_stack();

  const replay::TwinOutcome outcome =
      run_twin(game, reference, replay::Twin::FreshProcess, options);
  ISOTICK_TRY(outcome);

  const std::optional<replay::Keyframe>& state = *outcome;
  return replay::write_file(twin_state_path(folder), state ? encode_keyframe(*state) : Bytes{},
                            replay::Overwrite::Refuse);
}

}  // namespace isotick::cli
