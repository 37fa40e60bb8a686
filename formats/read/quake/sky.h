#pragma once

#include "formats/read/quake/shader_library.h"
#include "lib/scene/mesh.h"

namespace n64opt::formats::quake {

/// A sky shader's box and its layers of cloud, painted on the tiles of a cube, as `Level::sky` holds them.
[[nodiscard]] Mesh paintSky(const Shader& shader, ShaderLibrary& library);

}  // namespace n64opt::formats::quake
