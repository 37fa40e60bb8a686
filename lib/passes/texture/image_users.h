#pragma once

#include <vector>

#include "lib/scene/indexing.h"

namespace n64opt::passes {

/// Materials that read one image in the same way, and so can share a texture.
struct ImageUsers {
    std::vector<std::uint32_t> materials;
    std::vector<Face*> faces;
    UvBox uvBounds;
};

/// Leaves out materials with no image or no faces. The pointers last until faces are added or removed.
[[nodiscard]] std::vector<ImageUsers> usersOfImages(Mesh& mesh);

/// The places in `users.faces` of each set of faces that hang together both in space and on the image.
[[nodiscard]] Groups islandsOf(const ImageUsers& users);

}  // namespace n64opt::passes
