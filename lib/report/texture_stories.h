// What became of each of an asset's images.
#pragma once

#include "lib/pipeline/asset.h"

namespace n64opt::report {

struct TextureUse {
    std::shared_ptr<const Texture> texture;
    bool seeThrough = false;
    double texelsPerUnit = 0;  ///< Along the surface, on average, in game units.
};

struct TextureStory {
    std::shared_ptr<const SourceImage> before;
    std::vector<TextureUse> after;  ///< None if it became colours, or is not seen.
};

/// The largest first.
[[nodiscard]] std::vector<TextureStory> storiesOf(const Mesh& source, const Mesh& built);

[[nodiscard]] std::vector<TextureUse> textureUses(const Mesh& built);

}  // namespace n64opt::report
