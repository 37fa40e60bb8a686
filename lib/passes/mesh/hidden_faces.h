#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

struct HiddenFaceOptions {
    float unitsPerMetre = 100;
};

/// Drops faces that cannot be seen from outside the mesh, nor from any space within it that could hold a
/// camera. In a mesh that moves, they must be hidden in every pose.
bool dropHiddenFaces(Mesh& mesh, const HiddenFaceOptions& options);

/// Makes double-sided faces one-sided where their backs cannot be seen from any such place.
bool cullUnseenBacks(Mesh& mesh, const HiddenFaceOptions& options);

}  // namespace n64opt::passes
