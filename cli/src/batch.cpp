#include "batch.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <filesystem>

#include <fmt/core.h>

#include <isotick/cli/thread_pool.hpp>
#include <isotick/core/text.hpp>
#include <isotick/replay/replay.hpp>

#include "junit.hpp"
#include "named_files.hpp"
#include "paths.hpp"

namespace isotick::cli {
namespace {

struct BatchFile {
  std::string path;
  std::uintmax_t size = 0;
};

Result<> add_folder(const std::string& folder, const std::string& extension,
                    std::vector<BatchFile>& files) try {
  const auto first = static_cast<std::ptrdiff_t>(files.size());

  for (const auto& entry : std::filesystem::recursive_directory_iterator{to_path(folder)}) {
    if (!entry.is_regular_file() || to_utf8(entry.path().filename()).starts_with('.')) continue;

    // By name too, so that a replay which is damaged past knowing fails and is not passed over.
    const std::string path = to_utf8(entry.path());
    const std::string ending = lower_case(to_utf8(entry.path().extension()));
    if (ending == ".replay" || ending == extension || replay::is_replay_file(path)) {
      files.push_back({path, entry.file_size()});
    }
  }

  if (std::ssize(files) == first) {
    return Error{fmt::format("{}: holds no {} file", printable(folder), extension)};
  }
  std::sort(files.begin() + first, files.end(),
            [](const BatchFile& a, const BatchFile& b) { return a.path < b.path; });
  return {};
} catch (const std::filesystem::filesystem_error& error) {
  return Error{fmt::format("{}: cannot be read: {}", printable(folder), error.code().message())};
}

Result<std::vector<BatchFile>> list_files(const std::vector<std::string>& paths,
                                          const std::string& extension) {
  std::vector<BatchFile> files;
  for (const std::string& path : paths) {
    std::error_code error;
    if (std::filesystem::is_directory(to_path(path), error)) {
      ISOTICK_TRY(add_folder(path, extension, files));
    } else {
      const std::uintmax_t size = std::filesystem::file_size(to_path(path), error);
      files.push_back({path, error ? 0 : size});
    }
  }
  return files;
}

FileResult result_of(const Batch::Test& test, const std::string& path, const ParallelFor& pool) {
  Result<FileResult> result = test(path, pool);
  if (result) return std::move(*result);

  const Error& error = result.error();
  return {error.fault, {error.message}, {{"error", {error.message}}}};
}

// A file that outweighs a thread's share gets the whole pool, and the rest get one thread each.
std::vector<TestCase> run_tests(Console& console, const std::vector<BatchFile>& files,
                                unsigned threads, const Batch::Test& test) {
  const ParallelFor pool = thread_pool(threads);
  std::vector<TestCase> cases(files.size());
  std::atomic<std::size_t> done = 0;

  const auto run_one = [&](std::size_t index) {
    const std::string& path = files[index].path;
    console.progress(fmt::format("{} of {} done: {}", done.load(), files.size(), printable(path)));

    const auto start = std::chrono::steady_clock::now();
    FileResult result = result_of(test, path, pool);
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    cases[index] = {path, time.count(), std::move(result)};
    ++done;
  };

  std::uintmax_t total = 0;
  for (const BatchFile& file : files) total += file.size;

  std::vector<std::size_t> light;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (files[index].size > total / threads) {
      run_one(index);
    } else {
      light.push_back(index);
    }
  }
  pool(light.size(), [&](std::size_t index) { run_one(light[index]); });
  return cases;
}

Value::Record json_of(const TestCase& test) {
  Value::Record json{{"ok", {!test.result.fault}}, {"file", {test.name}}};
  json.insert(json.end(), test.result.json.begin(), test.result.json.end());
  return json;
}

Report sum_up(Console& console, const std::vector<TestCase>& cases) {
  const TestCase* gravest = &cases.front();
  std::size_t passed = 0;
  Value::List files;

  for (const TestCase& test : cases) {
    const std::optional<Fault> fault = test.result.fault;
    const bool is_logged = fault && (console.wants_json() || fault != Fault::Desync);
    for (const std::string& line : test.result.lines) {
      is_logged ? console.log(line) : console.say(line);
    }
    if (test.result.fault > gravest->result.fault) gravest = &test;
    if (!test.result.fault) ++passed;
    files.push_back({json_of(test)});
  }

  Report report{json_of(*gravest), gravest->result.fault};
  if (cases.size() > 1) {
    console.say(fmt::format("{} of {} files passed.", passed, cases.size()));
    report.json.push_back({"files", {std::move(files)}});
  }
  return report;
}

/// A scenario that could not be read may name any file, so then only an earlier report is replaced.
Result<> check_junit_file(const std::string& path, const std::vector<TestCase>& cases) {
  constexpr std::uint64_t max_report_bytes = std::uint64_t{64} << 20;

  for (const TestCase& test : cases) {
    ISOTICK_TRY(check_outputs({.outputs = {path}}, test.result.scenario_files));
  }

  const auto is_unread = [](const TestCase& test) {
    return test.result.fault > Fault::Desync && lower_case(test.name).ends_with(".toml");
  };
  const auto unread = std::find_if(cases.begin(), cases.end(), is_unread);
  std::error_code absent;
  if (unread == cases.end() || !is_regular_file(to_path(path), absent)) return {};

  const Result<std::string> old = read_text_file(path, max_report_bytes);
  if (old && (old->empty() || old->starts_with("<?xml"))) return {};
  return Error{fmt::format("{}: is not replaced, since it is no report and {} may read it",
                           printable(path), printable(unread->name))};
}

}  // namespace

void Batch::declare(Flags& flags) {
  flags.add("--threads", threads_, {1, 256}, "Threads to work on (default: every core)");
  flags.add("--junit", junit_, "Write the results to this file, as JUnit XML");
  flags.add("--force", force_, "Replace that file if it exists");
}

Result<Report> Batch::run(Console& console, const std::string& suite,
                          const std::vector<std::string>& paths, const std::string& extension,
                          const Test& test) const {
  const Result<std::vector<BatchFile>> files = list_files(paths, extension);
  ISOTICK_TRY(files);

  NamedFiles named{.outputs = {junit_}};
  named.inputs.reserve(files->size());
  for (const BatchFile& file : *files) named.inputs.emplace_back(file.path);
  ISOTICK_TRY(check_outputs(named));

  const auto overwrite = force_ ? replay::Overwrite::Allow : replay::Overwrite::Refuse;
  const Result<replay::SharedStorage> xml =
      junit_ ? replay::create_file(*junit_, overwrite) : replay::SharedStorage{};
  ISOTICK_TRY(xml);

  const auto threads = static_cast<unsigned>(threads_.value_or(core_count()));
  const std::vector<TestCase> cases = run_tests(console, *files, threads, test);
  Report report = sum_up(console, cases);

  if (*xml) {
    ISOTICK_TRY(check_junit_file(*junit_, cases));
    ISOTICK_TRY((*xml)->append(bytes_of(junit_xml(suite, cases))));
    ISOTICK_TRY((*xml)->publish());
  }
  return report;
}

}  // namespace isotick::cli
