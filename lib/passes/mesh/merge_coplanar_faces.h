#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Whether `other` continues `face`: in its plane, with its shade, and where its texture would be. Shade
/// is interpolated without perspective, so even a steady gradient would change if its faces were merged.
[[nodiscard]] bool continuesFace(const Mesh& mesh, const Face& face, const Face& other, float flatness);

/// Removes vertices that change nothing: those inside a flat area of one shade and one texture mapping, and
/// those along a straight edge between two such areas. `viewSize` is the length that fills the screen
/// when the mesh is nearest.
bool mergeCoplanarFaces(Mesh& mesh, float viewSize);

}  // namespace n64opt::passes
