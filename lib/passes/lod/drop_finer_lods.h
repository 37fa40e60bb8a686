#pragma once

#include "lib/passes/lod/lod_draft.h"

namespace n64opt::passes {

/// Where a model is never seen large, makes its full mesh the coarsest one that will do. Returns whether
/// there is such a mesh.
bool dropFinerLods(LodDraft& draft);

}  // namespace n64opt::passes
