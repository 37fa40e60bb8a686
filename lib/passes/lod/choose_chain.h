#pragma once

#include "lib/passes/lod/lod_draft.h"

namespace n64opt::passes {

/// Of the LODs and the impostors that were found, gives the model those that save most and together keep to
/// the allowance. Each must save enough to earn its memory. Returns whether there were any to choose from.
bool chooseChain(LodDraft& draft);

}  // namespace n64opt::passes
