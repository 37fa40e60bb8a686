#pragma once

#include "lib/base/diagnostics.h"
#include "lib/passes/lod/lod_draft.h"

namespace n64opt::passes {

/// Gives each of the artist's own LODs the largest size at which it looks like the full mesh.
void useArtistLods(LodDraft& draft, Diagnostics& diagnostics);

}  // namespace n64opt::passes
