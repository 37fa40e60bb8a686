// Fast64's materials, as Blender exports them in a glTF material's `extras.f3d_mat`.
#pragma once

#include <functional>

#include "formats/read/gltf_materials.h"

namespace n64opt::formats {

using ImageByName = std::function<std::shared_ptr<const SourceImage>(const std::string& name)>;

/// Replaces what the glTF material says by what Fast64 would draw. Its combiner is worked into one texture
/// and one colour, so that every pass can work on the result.
void readFast64Material(const tinygltf::Value& f3d, const ImageByName& imageNamed, GltfMaterial& into,
                        Diagnostics& diagnostics);

}  // namespace n64opt::formats
