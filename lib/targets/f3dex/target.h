// F3DEX2, F3DZEX2 and F3DEX3, as targets.
#pragma once

#include "lib/scene/host.h"
#include "lib/targets/target.h"

namespace n64opt::f3dex {

[[nodiscard]] std::vector<std::string_view> targetNames();

/// The name must be one of those.
[[nodiscard]] std::shared_ptr<const targets::Target> makeTarget(std::string_view name, const Host& host);

}  // namespace n64opt::f3dex
