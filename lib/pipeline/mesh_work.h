// Passes on one mesh are tried on a copy, which is simulated and kept if it pays.
#pragma once

#include <optional>
#include <span>

#include "lib/pipeline/pass.h"

namespace n64opt::pipeline {

enum class MeshUse : std::uint8_t { StillModel, MovingModel, Level, GeneratedLod };

struct MeshWork {
    static constexpr PassReport::Scope kScope = PassReport::Scope::Mesh;

    Mesh& mesh;
    MeshUse use;
    Box bounds;
    double pixels = judge::kQuotedPixels;  ///< The size that it is measured at.
    std::span<const Light> lights = {};
    std::optional<Grid> grid = {};  ///< One that it must share with other meshes.
    bool paintedElsewhere = false;  ///< As in `passes::ShadingOptions`.
    float metre = 1;                ///< The smallest space that could hold a camera is about this wide.
    bool legal = false;             ///< A target can compile it.

    // What trials remember.
    bool strict = false;                      ///< Keep nothing that would leave the mesh behind `first`.
    std::optional<Measurement> current = {};  ///< Measured when first needed.
    std::optional<Measurement> first = {};

    /// Whether the passes so far have left either processor with more to do.
    [[nodiscard]] bool fellBehind() const;
};

[[nodiscard]] Measurement measure(const Mesh& mesh, const MeshWork& work, const targets::Target& target);

/// A pass that is tried may leave materials without textures, and corners off the grid.
void tryPass(const Pass<MeshWork>& pass, MeshWork& work, const PassContext& context, PassReport& report);

[[nodiscard]] std::optional<std::string> faultIn(const MeshWork& work);

}  // namespace n64opt::pipeline
