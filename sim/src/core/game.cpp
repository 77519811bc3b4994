#include <map>

#include <fmt/core.h>

#include <isotick/core/game.hpp>
#include <isotick/core/text.hpp>

namespace isotick {
namespace {

constexpr std::size_t max_listed_parts = 3;

using PartVersions = std::map<std::string_view, std::uint64_t>;

PartVersions versions_of(const RulesIdentity& identity) {
  PartVersions versions;
  for (const RulesPart& part : identity.parts) versions[part.name] = part.version;
  return versions;
}

std::vector<std::string> differing_parts(const PartVersions& a, std::string_view a_name,
                                         const PartVersions& b, std::string_view b_name) {
  std::vector<std::string> differences;
  for (const auto& [name, version] : a) {
    if (!b.contains(name)) {
      differences.push_back(fmt::format("{} is only in {}", printable(name), a_name));
    } else if (b.at(name) != version) {
      differences.push_back(printable(name) + " differs");
    }
  }
  for (const auto& [name, version] : b) {
    if (a.contains(name)) continue;
    differences.push_back(fmt::format("{} is only in {}", printable(name), b_name));
  }
  return differences;
}

}  // namespace

std::string to_string(const RulesIdentity& identity) {
  return fmt::format("{} rules {} (content {})", printable(identity.name), identity.version,
                     to_string(hash_bytes(encode(identity.parts))));
}

std::string describe_mismatch(const RulesIdentity& a, std::string_view a_name,
                              const RulesIdentity& b, std::string_view b_name) {
  if (a == b) return {};
  if (a.name != b.name || a.version != b.version) {
    return fmt::format("{} rules {} in {}, and {} rules {} in {}", printable(a.name), a.version,
                       a_name, printable(b.name), b.version, b_name);
  }

  const auto differences = differing_parts(versions_of(a), a_name, versions_of(b), b_name);
  if (differences.empty()) return "the same content is registered in another order";

  std::string text = differences.front();
  for (std::size_t i = 1; i < std::min(differences.size(), max_listed_parts); ++i) {
    text += ", " + differences[i];
  }
  if (differences.size() > max_listed_parts) {
    text += fmt::format(", and {} more", differences.size() - max_listed_parts);
  }
  return text;
}

Result<Scenario> Game::read_scenario(const std::string& path) const {
  return Error{fmt::format("this is not a replay, and {} has no scenario files", identity().name)}
      .at(printable(path));
}

}  // namespace isotick
