#pragma once

#include "lib/rays/lighting.h"

namespace n64opt::passes {

/// Multiplies light, with shadows and ambient occlusion, into the colours of every material that is not unlit
/// already, and turns lighting off. A texture that is mapped once over few faces takes the light itself.
/// Otherwise corners do, and large faces are cut where that would lose a shadow.
void bakeLighting(Mesh& mesh, const rays::LightRig& rig);

}  // namespace n64opt::passes
