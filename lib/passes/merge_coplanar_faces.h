#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Removes vertices that change nothing: those inside a flat area of one shade and one texture mapping, and
/// those along a straight edge between two such areas.
bool mergeCoplanarFaces(Mesh& mesh);

}  // namespace n64opt::passes
