#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Keeps only the parts of images that faces show, each as finely as it needs, and puts small ones together
/// in one load. It does so only where that is as close to the source as the texture that it replaces. Tiled
/// images, and those with an ordered format or that the game swaps, stay as they are.
bool repackTextures(Mesh& mesh);

}  // namespace n64opt::passes
