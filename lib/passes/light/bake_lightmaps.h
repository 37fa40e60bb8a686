// A map's lightmaps, as vertex colours. `light` is `MapData::light`.
#pragma once

#include "lib/scene/level.h"

namespace n64opt::passes {

/// Takes off the light that the map's compiler gave to corners.
void removeVertexLight(Mesh& mesh);

/// Gives each corner the light at its own point. The faces must still be those that `light` was made with.
LightError sampleLightmaps(Mesh& mesh, const Mesh& light, float metre);

/// Fits the corners' colours to the light all over the faces, and cuts the edges that gain most by it, until
/// the error is under half of what `sampleLightmaps` leaves or `mostAdded` more faces are spent.
LightError bakeLightmaps(Mesh& mesh, const Mesh& light, float metre, std::size_t mostAdded);

}  // namespace n64opt::passes
