// 300 of the sample props on a plain, drawn by the runtime.
#pragma once

#include "lib/pipeline/asset.h"
#include "lib/runtime/n64opt_runtime.h"
#include "tests/support/workspace.h"

namespace n64opt::test {

class PropScene {
public:
    PropScene();

    struct Drawn {
        Bytes list;
        N64optResult result;
    };
    /// Without `lods`, each prop is pinned to its full mesh.
    [[nodiscard]] Drawn draw(bool lods) const;
    /// The whole frame.
    [[nodiscard]] rdp::Result simulate(bool lods) const;

    /// Writes C in which `scene()` runs the runtime and `scene_bytes` is what it wrote, and returns the
    /// files. With `asBinaries` the assets are at the addresses that `draw` uses; otherwise they are NAME.c.
    [[nodiscard]] std::vector<std::string> writeSources(const Workspace& workspace, bool asBinaries) const;

    Camera camera{{0, 1000, 0}, {0, 0, -4500}, 50, 300, 30000};

private:
    struct Prop {
        std::size_t asset;
        glm::mat4 transform;
    };
    [[nodiscard]] std::uint32_t matrixAddress(std::size_t prop) const;
    [[nodiscard]] N64optAsset runtimeAsset(std::size_t asset) const;

    std::vector<pipeline::Asset> assets_;
    std::vector<Prop> props_;
    Bytes memory_;                        ///< The binaries, then the matrices.
    std::vector<std::uint32_t> offsets_;  ///< Of each binary, and of the matrices.
};

}  // namespace n64opt::test
