#pragma once

#include "lib/rays/tracer.h"

namespace n64opt::passes {

struct RefitOptions {
    float pixel = 1;  ///< Its width, in the model's units, at the size that the mesh is for.
    /// Corners at one point share a normal if theirs are within this many degrees. With 0, faces are flat.
    float creaseAngle = 0;
};

/// Gives each face the normals of the full mesh's surface over it and, if it has no texture, the colours.
void refitSurface(Mesh& mesh, const rays::Tracer& full, const RefitOptions& options);

}  // namespace n64opt::passes
