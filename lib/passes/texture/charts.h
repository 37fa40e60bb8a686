// The pieces of an image that faces use, and how finely each must be kept.
#pragma once

#include <vector>

#include "lib/passes/texture/image_users.h"

namespace n64opt::passes {

/// A rectangle of an image, and the faces that lie in it.
struct Chart {
    /// The error, times the surface's area, of keeping so many texels along one axis.
    struct Choice {
        int texels;
        double error;
    };
    struct Member {
        Face* face;
        std::array<glm::vec2, 3>
            at;  ///< Of its corners, where the centre of the image's first pixel is (0, 0).
    };

    const Image* image = nullptr;
    Wraps wraps{};
    Bounds<glm::ivec2> box;  ///< The first and last pixel. It may reach beyond the image.
    std::vector<Member> members;
    std::array<std::vector<Choice>, 2> choices;

    /// The colour of the texel at `place` if the chart has `texels` of them, from its first pixel to its
    /// last.
    [[nodiscard]] Rgba texelAt(glm::ivec2 place, glm::ivec2 texels) const;
};

/// Faces that share corners or pixels share a chart. A chart along which the image does not change is made
/// one pixel across, so a gradient in a palette is one column however the faces on it were unwrapped. Returns
/// nothing if faces tile the image. `image` is the users' own, with plain alpha.
[[nodiscard]] std::vector<Chart> findCharts(const Image& image, Wraps wraps, const ImageUsers& users);

}  // namespace n64opt::passes
