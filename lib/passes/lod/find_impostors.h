#pragma once

#include "lib/passes/lod/lod_draft.h"

namespace n64opt::passes {

/// Finds an impostor for each size, from the smallest up, until none looks the same. Returns whether it found
/// any.
bool findImpostors(LodDraft& draft);

}  // namespace n64opt::passes
