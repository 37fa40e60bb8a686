#pragma once

#include <stdexcept>

namespace n64opt::project {

/// Thrown for a request that cannot be met, although the files are sound.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace n64opt::project
