#pragma once

#include "jobs/state.hpp"

namespace isotick::jobs {

/// Whether a recipe is within the limit on the items of one job.
Result<> check_recipe(const Recipe& recipe);

/// Whether a name is fit for an item kind or a recipe.
Result<> check_content_name(std::string_view name);

}  // namespace isotick::jobs
