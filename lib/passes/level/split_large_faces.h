#pragma once

#include "lib/passes/level/level_draft.h"
#include "lib/scene/mesh.h"

namespace n64opt::passes {

/// Halves the faces that are larger than half a square of this side, so that less of them is clipped, or
/// drawn for the sake of one visible corner.
bool splitLargeFaces(Mesh& mesh, float side);

/// Does so to a level if that lowers the price that `fitCpu` found. Returns whether it does.
bool splitLargeFacesIfCheaper(LevelDraft& draft);

}  // namespace n64opt::passes
