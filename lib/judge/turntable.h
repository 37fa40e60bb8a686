// A model in front of the camera, to be priced and photographed from any side.
#pragma once

#include <memory>
#include <span>

#include "lib/judge/standard_views.h"
#include "lib/targets/target.h"

namespace n64opt::judge {

using targets::kBackground;

/// Means over a set of directions, at one size.
struct Cost {
    double rsp = 0;
    double rdp = 0;
    double larger = 0;  ///< Of the two, in each view: the cost that converters are compared by.
    double verticesLoaded = 0;
    std::vector<rdp::Problem> problems;
};

struct Turntable {
    std::shared_ptr<const targets::Artifact> artifact;
    Box bounds;
    std::optional<std::size_t> lod = 0;       ///< With none, the runtime picks one for each size.
    std::shared_ptr<const Poses> poses = {};  ///< With these, it is in the pose that each direction names.
    Rgba background = kBackground;

    /// The part of the screen that it can cover. The turntable must outlive it.
    [[nodiscard]] std::unique_ptr<targets::Frame> frame(double pixels, Direction direction) const;
    [[nodiscard]] Cost cost(double pixels, std::span<const Direction> directions = kStandardDirections) const;
    /// Drawn `supersample` times too large, and filtered down.
    [[nodiscard]] Image picture(double pixels, Direction direction, int supersample) const;
    [[nodiscard]] std::size_t bytes() const { return artifact->size().binary; }
};

/// These compile one version of a model that has these bounds.
[[nodiscard]] Turntable turntableOf(const targets::Target& target, const Mesh& mesh, const Box& bounds);
[[nodiscard]] Turntable turntableOf(const targets::Target& target, const Impostor& impostor,
                                    const Box& bounds);

/// The side of `Turntable::picture`.
[[nodiscard]] int pictureSize(double pixels);

}  // namespace n64opt::judge
