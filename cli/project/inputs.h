#pragma once

#include <span>
#include <string>
#include <vector>

#include "formats/read/files.h"

namespace n64opt::project {

struct Input {
    formats::Path path;
    std::string name;     ///< Of its outputs.
    std::string problem;  ///< Why it cannot be built, if that is known already.
};

/// The files named, and the models in the folders named, each once. Of two that would make the same files or
/// symbols, both get a problem.
[[nodiscard]] std::vector<Input> findInputs(std::span<const std::string> arguments);

}  // namespace n64opt::project
