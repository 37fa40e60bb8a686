#pragma once

#include "lib/passes/lod/reference.h"

namespace n64opt::passes {

struct ImpostorOptions {
    double pixels = 0;
    std::size_t mostBytes = 0;
    bool forced = false;  ///< If none looks the same, take the nearest.
};

/// The smallest impostor that looks like the reference at a size, from every direction that it covers.
[[nodiscard]] std::optional<Impostor> findImpostor(const Reference& reference,
                                                   const ImpostorOptions& options);

}  // namespace n64opt::passes
