// The `materials` of a rule.
#pragma once

#include "formats/settings/schema.h"
#include "lib/passes/extract/material_rules.h"

namespace n64opt::formats {

[[nodiscard]] Json colorSchema();
[[nodiscard]] Rgba colorIn(const Value& valid);

[[nodiscard]] Json materialRuleSchema();
[[nodiscard]] passes::MaterialRule materialRuleIn(const Value& valid);

}  // namespace n64opt::formats
