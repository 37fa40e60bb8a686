// The `budget` of a rule.
#pragma once

#include "formats/settings/schema.h"
#include "lib/budget/budget.h"

namespace n64opt::formats {

[[nodiscard]] Json budgetSchema();
[[nodiscard]] budget::Budget budgetIn(const Value& valid);

}  // namespace n64opt::formats
