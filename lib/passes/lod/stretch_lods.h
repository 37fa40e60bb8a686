#pragma once

#include "lib/passes/lod/lod_draft.h"

namespace n64opt::passes {

/// Uses each generated LOD up to the largest size at which it still looks the same, short of the one before.
/// Returns whether any grew.
bool stretchLods(LodDraft& draft);

}  // namespace n64opt::passes
