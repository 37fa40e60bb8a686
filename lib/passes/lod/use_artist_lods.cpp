#include "lib/passes/lod/use_artist_lods.h"

#include <algorithm>

#include <fmt/core.h>

namespace n64opt::passes {

void useArtistLods(LodDraft& draft, Diagnostics& diagnostics) {
    Model& model = draft.model;
    std::vector<Mesh> meshes = std::exchange(model.artistLods, {});
    // The first may serve a little beyond the screen's height.
    double above = kScreenHeight * 1.1;
    for (Mesh& mesh : meshes) {
        // The artist wants it used, so it gets a small size even if it never looks the same.
        const std::size_t left = meshes.size() - model.lods.size();
        const double least = std::min(above / 2, kLodSizes.back() * static_cast<double>(left));
        above = largestSizeOf(mesh, draft.reference, least, above);
        if (above == least) {
            diagnostics.note(
                fmt::format("its own LOD {} does not look like the full mesh above {:.0f} pixels, so it is "
                            "used only below; --lod-tolerance allows more",
                            model.lods.size() + 1, least));
        }
        model.lods.push_back({std::move(mesh), above});
    }
}

}  // namespace n64opt::passes
