// Running the console's runtime in the tool.
#pragma once

#include <optional>

#include "lib/targets/f3dex/lists/compile.h"
#include "lib/scene/camera.h"
#include "lib/runtime/n64opt_runtime.h"

namespace n64opt::judge {

/// Where in an asset's binary the runtime finds what it needs.
struct RuntimeOffsets {
    std::uint32_t table = 0;
    std::uint32_t calls = 0;
};

[[nodiscard]] inline RuntimeOffsets offsetsOf(const codegen::RuntimeTables& tables,
                                              const gbi::Binary& binary) {
    return {binary.offsetOf(tables.table), binary.offsetOf(tables.calls)};
}

[[nodiscard]] inline std::optional<RuntimeOffsets> runtimeOffsets(const codegen::Compiled& compiled,
                                                                  const gbi::Binary& binary) {
    if (!compiled.runtime) return std::nullopt;
    return offsetsOf(*compiled.runtime, binary);
}

struct Drawing {
    gbi::CommandList commands;
    std::size_t level = 0;
};

[[nodiscard]] N64optCamera runtimeCamera(const Camera& camera);

/// Whether the runtime can read these without leaving the binary.
[[nodiscard]] bool holdsRuntimeTables(ByteView binary, RuntimeOffsets offsets);

/// What the runtime sends for one instance whose matrix is loaded. With no `level`, it chooses.
[[nodiscard]] Drawing runtimeDrawing(ByteView binary, RuntimeOffsets offsets, const Camera& camera,
                                     std::optional<std::size_t> level = {});

}  // namespace n64opt::judge
