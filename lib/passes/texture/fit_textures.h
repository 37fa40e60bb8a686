#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

struct TextureOptions {
    bool mipmaps = false;
    int mostBytes = kTmemBytes;
};

/// Gives each material that has an image, and no texture yet, a texture that fits TMEM.
void fitTextures(Mesh& mesh, const TextureOptions& options);

}  // namespace n64opt::passes
