// What must hold of an asset between any two passes.
#pragma once

#include <optional>
#include <string>

#include "lib/scene/level.h"
#include "lib/scene/model.h"

namespace n64opt {

// Each gives the first fault that it finds. A `legal` mesh must also be one that a target can compile.

[[nodiscard]] std::optional<std::string> faultIn(const Mesh& mesh, bool legal);
[[nodiscard]] std::optional<std::string> faultIn(const Model& model);
[[nodiscard]] std::optional<std::string> faultIn(const Level& level, bool legal);

}  // namespace n64opt
