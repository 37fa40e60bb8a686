// The passes that a preset adds, in the order that they run.
#pragma once

#include <span>
#include <string_view>

#include "lib/base/diagnostics.h"
#include "lib/pipeline/settings.h"

namespace n64opt::pipeline {

struct PassContext {
    const Settings& settings;
    const Scene& scene;
    Diagnostics& diagnostics;
};

/// When a pass's result is kept.
enum class Keep : std::uint8_t {
    IfFaster,  ///< The simulator finds it cheaper, or as cheap and smaller.
    Always,    ///< The user asked for it.
};

struct Pass {
    std::string_view name;
    std::string_view summary;
    Preset preset;  ///< The least that runs it.
    Keep keep;
    /// Returns whether it changed anything. It may leave materials without textures, and corners off the
    /// grid.
    bool (*run)(Mesh& mesh, const PassContext& context);
};

[[nodiscard]] std::span<const Pass> passTable();

}  // namespace n64opt::pipeline
