#include "lib/passes/simplifier.h"

#include <fmt/core.h>
#include <meshoptimizer.h>

namespace n64opt::passes {

std::string simplifierVersion() {
    return fmt::format("meshoptimizer {}.{}", MESHOPTIMIZER_VERSION / 1000,
                       MESHOPTIMIZER_VERSION % 1000 / 10);
}

}  // namespace n64opt::passes
