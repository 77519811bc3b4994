// Checks that this build computes what every other does.

#include <cstdio>

#include <isotick/colony/colony.hpp>
#include <isotick/core/text.hpp>
#include <isotick/replay/verify.hpp>

#include "outcomes.hpp"

namespace isotick::golden {
namespace {

using Arguments = std::span<const std::string>;

constexpr std::uint64_t max_hashes_bytes = 1 << 20;

Result<> check_hashes(const std::string& folder) {
  const Result<std::string> pinned = read_text_file(folder + "/hashes.txt", max_hashes_bytes);
  const Result<std::vector<std::string>> lines = outcomes(folder);
  ISOTICK_TRY(pinned);
  ISOTICK_TRY(lines);

  std::string differences;
  for (const std::string& line : *lines) {
    if (pinned->find(line) == std::string::npos) differences += "\n  " + line;
  }
  if (!differences.empty()) {
    return Error{
        "these are not in hashes.txt:" + differences +
            "\nIf outcomes were meant to change, raise the rules version and run ./dev golden",
        Fault::Desync};
  }

  std::printf("%d golden hashes match\n", static_cast<int>(lines->size()));
  return {};
}

Result<> update_hashes(const std::string& folder) {
  const Result<std::vector<std::string>> lines = outcomes(folder);
  ISOTICK_TRY(lines);

  std::string text;
  for (const std::string& line : *lines) text += line + "\n";
  return replay::write_file(folder + "/hashes.txt", bytes_of(text), replay::Overwrite::Allow);
}

Result<> record_replay(const std::string& scenario, const std::string& path) {
  const Result<replay::SharedStorage> file = replay::create_file(path, replay::Overwrite::Allow);
  ISOTICK_TRY(file);
  ISOTICK_TRY(play(scenario, *file));
  return {};
}

Result<> verify_replays(Arguments paths) {
  for (const std::string& path : paths) {
    const Result<replay::Replay> opened = replay::Replay::open(path);
    ISOTICK_TRY(opened);
    ISOTICK_TRY(opened->check_undamaged());

    const Result<replay::Verdict> verdict = replay::verify(colony::rules(), *opened);
    ISOTICK_TRY(verdict);
    if (!verdict->mismatches.empty()) {
      return Error{verdict->mismatches.front().message, Fault::Desync}.at(path);
    }
    if (!verdict->ok() || !opened->ends_cleanly()) return Error{"it is not whole"}.at(path);
  }

  std::printf("%d replays verify\n", static_cast<int>(paths.size()));
  return {};
}

Result<> run_task(Arguments words) {
  if (words.size() == 2 && words[0] == "check") return check_hashes(words[1]);
  if (words.size() == 2 && words[0] == "update") return update_hashes(words[1]);
  if (words.size() == 3 && words[0] == "record") return record_replay(words[1], words[2]);
  if (words.size() >= 2 && words[0] == "verify") return verify_replays(words.subspan(1));
  return Error{"usage: check FOLDER | update FOLDER | record SCENARIO REPLAY | verify REPLAY..."};
}

}  // namespace
}  // namespace isotick::golden

int main(int argc, char** argv) {
  const std::vector<std::string> words(argv + 1, argv + argc);
  const isotick::Result<> done = isotick::golden::run_task(words);
  if (done) return 0;

  std::fprintf(stderr, "%s\n", done.error().message.c_str());
  return static_cast<int>(done.error().fault);
}
