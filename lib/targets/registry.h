// The targets that there are.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "lib/scene/host.h"

namespace n64opt::targets {

class Target;

inline constexpr std::string_view kDefaultTarget = "f3dex2";

[[nodiscard]] std::vector<std::string_view> targetNames();

/// Throws if there is no target of that name.
[[nodiscard]] std::shared_ptr<const Target> makeTarget(std::string_view name, const Host& host = {});

}  // namespace n64opt::targets
