#pragma once

#include <array>
#include <optional>

#include "lib/rdp/memory.h"
#include "lib/targets/f3dex/gbi/microcode.h"

namespace n64opt::f3dex {

/// A graphics task: the microcode, and what it finds in memory.
struct Task {
    const gbi::Microcode* microcode = &gbi::kF3dex2;
    rdp::Memory memory;
    std::array<std::uint32_t, 16> segments{};
    std::uint32_t entry = 0;  ///< Segmented.

    /// Segmented addresses of two commands: the figures run from the first up to the second.
    struct Window {
        std::uint32_t from;
        std::uint32_t to;
    };
    std::optional<Window> measured;
};

}  // namespace n64opt::f3dex
