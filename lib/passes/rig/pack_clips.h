#pragma once

#include "lib/targets/target.h"

namespace n64opt::passes {

/// Packs the clips of a model that moves, once its mesh has its grid. `tolerance` is how far dropping keys
/// may move a vertex, as a share of the diagonal.
void packClips(Model& model, const targets::Target& target, double tolerance);

}  // namespace n64opt::passes
