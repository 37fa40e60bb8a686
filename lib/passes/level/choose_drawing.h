#pragma once

#include "lib/passes/level/level_draft.h"

namespace n64opt::passes {

/// Gives a level the clip ratio and the bands that suit most, for the passes that price it before
/// `chooseDrawing`.
void drawAsUsual(LevelDraft& draft);

/// Has the simulator choose among the partitions, the clip ratios and the orders of drawing, one after
/// another.
void chooseDrawing(LevelDraft& draft);

}  // namespace n64opt::passes
