#pragma once

#include <span>
#include <string>

#include "lib/scene/mesh.h"

namespace n64opt::passes {

/// Marks the images that the game swaps, and shrinks huge ones once so that no pass has to scan them.
void prepareImages(Mesh& mesh, std::span<const std::string> swappedNames);

}  // namespace n64opt::passes
