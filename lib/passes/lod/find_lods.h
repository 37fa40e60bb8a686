#pragma once

#include "lib/passes/lod/lod_draft.h"

namespace n64opt::passes {

/// Finds the cheapest mesh for each size, down to a forced impostor. Returns whether it found any.
bool findLods(LodDraft& draft);

}  // namespace n64opt::passes
