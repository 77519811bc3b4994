#include "jobs/catalogue.hpp"

#include <array>

#include <isotick/core/text.hpp>

namespace isotick::jobs {
namespace {

constexpr std::size_t max_name_bytes = 64;

std::array<const Catalogue*, 2> catalogues_of(const World& world) {
  return {&content_of(world).catalogue, &world.singleton<Catalogue>()};
}

std::vector<std::string_view> item_names(const World& world) {
  std::vector<std::string_view> names;
  for (const Catalogue* catalogue : catalogues_of(world)) {
    for (const ItemKind& kind : catalogue->items) names.emplace_back(kind.text);
  }
  return names;
}

std::vector<std::string_view> recipe_names(const World& world) {
  std::vector<std::string_view> names;
  for (const Catalogue* catalogue : catalogues_of(world)) {
    for (const auto& [name, recipe] : catalogue->recipes) names.emplace_back(name.text);
  }
  return names;
}

std::optional<std::string_view> spelling_of(std::string_view name,
                                            const std::vector<std::string_view>& known) {
  for (const std::string_view candidate : known) {
    if (is_same_word(candidate, name)) return candidate;
  }
  return std::nullopt;
}

template <class Found>
Result<Found> look_up_name(std::string_view what, std::string_view name,
                           const std::vector<std::string_view>& known) {
  if (const auto spelling = spelling_of(name, known)) return Found{std::string{*spelling}};
  return Error{unknown_word(what, name, known)};
}

std::uint64_t total_of(const std::vector<Amount>& amounts) {
  std::uint64_t total = 0;
  for (const Amount& amount : amounts) total += amount.count;
  return total;
}

}  // namespace

Result<> check_recipe(const Recipe& recipe) {
  if (std::max(total_of(recipe.inputs), total_of(recipe.outputs)) <= max_items_per_job) return {};
  return Error{"a recipe uses and makes at most " + std::to_string(max_items_per_job) + " items"};
}

Result<> check_content_name(std::string_view name) {
  if (!name.empty() && name.size() <= max_name_bytes && is_utf8(name)) return {};
  return Error{"the name " + in_quotes(name) + " must be 1 to " + std::to_string(max_name_bytes) +
               " bytes of UTF-8"};
}

Result<ItemKind> declare_item(World& world, std::string_view name) {
  ISOTICK_TRY(check_content_name(name));
  if (spelling_of(name, item_names(world))) {
    return Error{"there is an item " + in_quotes(name) + " already"};
  }

  return *world.edit_singleton<Catalogue>().items.insert({std::string{name}}).first;
}

Result<RecipeName> declare_recipe(World& world, std::string_view name, Recipe recipe) {
  ISOTICK_TRY(check_content_name(name));
  ISOTICK_TRY(check_recipe(recipe));
  if (spelling_of(name, recipe_names(world))) {
    return Error{"there is a recipe " + in_quotes(name) + " already"};
  }

  for (std::vector<Amount>* amounts : {&recipe.inputs, &recipe.outputs}) {
    for (Amount& amount : *amounts) {
      const Result<ItemKind> kind = item_named(world, amount.kind.text);
      if (!kind) return kind.error();
      amount.kind = *kind;
    }
  }

  RecipeName declared{std::string{name}};
  world.edit_singleton<Catalogue>().recipes.emplace(declared, std::move(recipe));
  return declared;
}

Result<ItemKind> item_named(const World& world, std::string_view name) {
  ItemKind as_written{std::string{name}};
  for (const Catalogue* catalogue : catalogues_of(world)) {
    if (catalogue->items.contains(as_written)) return as_written;
  }
  return look_up_name<ItemKind>("item", name, item_names(world));
}

Result<RecipeName> recipe_named(const World& world, std::string_view name) {
  RecipeName as_written{std::string{name}};
  if (find_recipe(world, as_written) != nullptr) return as_written;
  return look_up_name<RecipeName>("recipe", name, recipe_names(world));
}

const Recipe* find_recipe(const World& world, const RecipeName& name) {
  for (const Catalogue* catalogue : catalogues_of(world)) {
    const auto found = catalogue->recipes.find(name);
    if (found != catalogue->recipes.end()) return &found->second;
  }
  return nullptr;
}

std::map<ItemKind, std::uint32_t> count_items(const World& world) {
  std::map<ItemKind, std::uint32_t> counts;
  for (const Catalogue* catalogue : catalogues_of(world)) {
    for (const ItemKind& kind : catalogue->items) counts[kind] = 0;
  }
  for (const auto row : world.each<Item>()) ++counts[row.value.kind];
  return counts;
}

}  // namespace isotick::jobs
