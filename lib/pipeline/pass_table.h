// The passes that change the full mesh, in the order that they run.
#pragma once

#include <span>
#include <string_view>

#include "lib/base/diagnostics.h"
#include "lib/pipeline/settings.h"

namespace n64opt::pipeline {

struct PassContext {
    const Settings& settings;
    Diagnostics& diagnostics;
    int variant;  ///< Which of the pass's ways of working to try.
};

/// When a pass's result is kept.
enum class Keep : std::uint8_t {
    IfFaster,       ///< The simulator finds it cheaper, or as cheap and smaller.
    IfCullingPays,  ///< It is cheaper over a mix of views that have all, part and none of the mesh in them.
    Always,         ///< The user asked for it, or the picture needs it.
};

struct Pass {
    std::string_view name;
    Preset preset;  ///< The least that runs it.
    Keep keep;
    int variants;
    /// Returns whether it changed anything. It may leave materials without textures, and corners off the
    /// grid.
    bool (*run)(Mesh& mesh, const PassContext& context);
};

[[nodiscard]] std::span<const Pass> passTable();

/// The steps of a level's build (level_build.cpp) that can be turned off, besides those of the table.
inline constexpr std::array<std::string_view, 4> kLevelPasses{"find-occluders", "split-large-faces",
                                                              "paint-in-order", "distant-blocks"};

}  // namespace n64opt::pipeline
