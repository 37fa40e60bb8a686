// Running the console's runtime for models in the tool.
#pragma once

#include <optional>

#include "lib/runtime/n64opt_runtime.h"
#include "lib/scene/camera.h"
#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/layout.h"

namespace n64opt::f3dex {

using targets::RuntimeOffsets;

struct ModelDrawing {
    gbi::CommandList commands;
    std::size_t lod = 0;
};

[[nodiscard]] N64optCamera runtimeCamera(const Camera& camera);

/// Whether the runtime can read these without leaving the binary.
[[nodiscard]] bool holdsRuntimeTables(ByteView binary, RuntimeOffsets offsets);

/// What the runtime sends for one instance whose matrix is loaded. With no `lod`, it chooses.
[[nodiscard]] ModelDrawing runtimeDrawing(ByteView binary, RuntimeOffsets offsets, const Camera& camera,
                                          std::optional<std::size_t> lod = {});

}  // namespace n64opt::f3dex
