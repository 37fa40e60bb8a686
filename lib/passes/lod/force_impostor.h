#pragma once

#include "lib/base/diagnostics.h"
#include "lib/passes/lod/lod_draft.h"

namespace n64opt::passes {

/// Gives the model the best impostor that can be had at this size, whatever its error. Returns whether it
/// could.
bool forceImpostor(LodDraft& draft, double pixels, Diagnostics& diagnostics);

}  // namespace n64opt::passes
