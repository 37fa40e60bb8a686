#include "lib/pipeline/pass.h"

#include <cstdlib>
#include <stdexcept>

#include <fmt/core.h>

namespace n64opt::pipeline {

bool validatesBetweenPasses() {
    static const bool kValidates = std::getenv("N64OPT_VALIDATE") != nullptr;
    return kValidates;
}

void blamePass(std::string_view name, const std::string& fault) {
    throw std::logic_error(fmt::format("after the pass {}, {}", name, fault));
}

}  // namespace n64opt::pipeline
