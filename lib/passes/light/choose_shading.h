#pragma once

#include "lib/base/diagnostics.h"
#include "lib/scene/scene.h"

namespace n64opt::passes {

struct ShadingOptions {
    bool lit = true;                ///< Otherwise nothing is.
    bool litColors = false;         ///< The target can light a vertex and colour it.
    bool paintedElsewhere = false;  ///< Another LOD of the model is painted, and they must all shade alike.
};

/// Whether its lit faces have vertex colours that one colour for each face could not stand for.
[[nodiscard]] bool isPainted(const Mesh& mesh);

/// Settles, for each material, between the game's lights and vertex colours. Some targets give a vertex one
/// or the other. A face of one colour keeps both, through the primitive colour; painted colours win over the
/// light.
void chooseShading(Mesh& mesh, const ShadingOptions& options, Diagnostics& diagnostics);

}  // namespace n64opt::passes
