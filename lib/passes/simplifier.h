// The one file that knows which meshoptimizer the build has.
#pragma once

#include <string>

namespace n64opt::passes {

[[nodiscard]] std::string simplifierVersion();

}  // namespace n64opt::passes
