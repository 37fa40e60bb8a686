#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

struct FoldOptions {
    /// Fold a face only along with all that share its corners. That folds fewer, and splits no vertex.
    bool wholeIslands = false;
};

/// Takes the texture off faces on which it is one colour, and gives them that colour. An unlit face may also
/// show an even gradient, since each of its corners has a colour. Textures that the game swaps are left
/// alone.
bool foldFlatTextures(Mesh& mesh, const FoldOptions& options);

}  // namespace n64opt::passes
