#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Makes identical images one.
bool shareImages(Mesh& mesh);

/// Gives textures one palette wherever their colours all fit in it.
bool sharePalettes(Mesh& mesh);

}  // namespace n64opt::passes
