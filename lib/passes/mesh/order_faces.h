// The order of a mesh's connected pieces. One list serves every direction, so "in front" means "further out":
// what faces outwards from far from the centre is in front whenever it is not culled (Sander, Nehab and
// Barczak, "Fast triangle reordering for vertex locality and reduced overdraw", 2007).
#pragma once

#include "lib/scene/scene.h"

namespace n64opt::passes {

/// Outer pieces first, so that the pixels of inner ones fail the Z test and are never written.
bool orderOpaqueFaces(Mesh& mesh);

/// Inner pieces first, so that outer ones blend over them.
bool orderTranslucentFaces(Mesh& mesh);

}  // namespace n64opt::passes
