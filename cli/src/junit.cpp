#include "junit.hpp"

#include <fmt/core.h>

#include <isotick/core/text.hpp>

namespace isotick::cli {
namespace {

std::string xml_text(std::string_view raw) {
  const std::string text = printable(raw);

  std::string escaped;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view next = std::string_view{text}.substr(i, 3);
    if (next == "\xEF\xBF\xBE" || next == "\xEF\xBF\xBF") {  // Valid UTF-8 that XML forbids.
      escaped += '?';
      i += 2;
    } else if (std::string_view{"<>&\"'"}.find(text[i]) != std::string_view::npos) {
      escaped += fmt::format("&#{};", static_cast<int>(text[i]));
    } else {
      escaped += text[i];
    }
  }
  return escaped;
}

std::string case_xml(const std::string& suite, const TestCase& test) {
  std::string text;
  for (const std::string& line : test.result.lines) text += xml_text(line) + "\n";

  std::string body = fmt::format("<system-out>{}</system-out>", text);
  if (test.result.fault) {
    body = fmt::format(R"(<{0} message="{1}">{2}</{0}>)",
                       test.result.fault == Fault::Desync ? "failure" : "error",
                       xml_text(test.result.lines.front()), text);
  }
  return fmt::format(
      "    <testcase classname=\"{}\" name=\"{}\" time=\"{:.3f}\">\n      {}\n    </testcase>\n",
      suite, xml_text(test.name), test.seconds, body);
}

}  // namespace

std::string junit_xml(const std::string& suite, std::span<const TestCase> cases) {
  int failures = 0;
  int errors = 0;
  double seconds = 0;
  std::string body;
  for (const TestCase& test : cases) {
    if (test.result.fault) ++(test.result.fault == Fault::Desync ? failures : errors);
    seconds += test.seconds;
    body += case_xml(suite, test);
  }

  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="{}" tests="{}" failures="{}" errors="{}" time="{:.3f}">
{}  </testsuite>
</testsuites>
)",
                     suite, cases.size(), failures, errors, seconds, body);
}

}  // namespace isotick::cli
