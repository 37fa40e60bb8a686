#pragma once

#include "lib/scene/level.h"

namespace n64opt::passes {

/// Gives a block fewer faces for a distance, where that saves enough within the level's size. Its open edges
/// stay, so no crack opens to its neighbours, whichever version they draw.
void addDistantFaces(std::span<Block> blocks, const Mesh& mesh);

}  // namespace n64opt::passes
