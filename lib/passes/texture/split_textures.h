#pragma once

#include "lib/base/diagnostics.h"
#include "lib/scene/scene.h"

namespace n64opt::passes {

struct SplitOptions {
    int bytesPerImage = kTmemBytes;
};

/// Where an image had to shrink to fit TMEM, gives it up to one load for each 4 KB allowed, and cuts the
/// faces that cross from one piece to the next.
bool splitTextures(Mesh& mesh, const SplitOptions& options, Diagnostics& diagnostics);

}  // namespace n64opt::passes
