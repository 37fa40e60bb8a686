// A mesh, compiled and put in front of the camera.
#pragma once

#include <span>
#include <vector>

#include "lib/targets/f3dex/simulate/frame.h"
#include "lib/targets/f3dex/simulate/model_runtime.h"
#include "lib/scene/scene.h"

namespace n64opt::judge {

/// Means over a set of directions, at one size.
struct Cost {
    double rsp = 0;
    double rdp = 0;
    double larger = 0;  ///< Of the two, in each view: the cost that converters are compared by.
    double verticesLoaded = 0;
    std::vector<rcp::Problem> problems;
};

/// One number to choose between two ways of drawing a thing. The processor that limits counts most. The
/// other counts too, since a game may load it with something else, and so does memory.
[[nodiscard]] double priceOf(const Cost& cost, std::size_t bytes);

/// A list that can be priced and photographed from any side. It does not own its bytes.
struct Subject {
    AssetBytes asset;
    std::uint32_t entry;
    Box bounds;
    std::optional<RuntimeOffsets> runtime = {};  ///< With these, the runtime draws it, and `entry` is unused.
    std::optional<std::size_t> level = {};       ///< For the runtime to draw at any size.
    const Poses* poses = nullptr;  ///< With these, it is a posed list, of vertices on this grid.
    Grid grid = {};
    Rgba background = kBackground;

    [[nodiscard]] Drawing drawingFor(const Camera& camera) const;
    [[nodiscard]] Cost cost(double pixels, std::span<const Direction> directions = kStandardDirections) const;
    /// The part of the screen that it can cover, drawn `supersample` times too large and filtered down.
    [[nodiscard]] Image picture(double pixels, Direction direction, int supersample) const;
};

/// The side of `Subject::picture`.
[[nodiscard]] int pictureSize(double pixels);

class Specimen {
public:
    Specimen(const Mesh& mesh, const gbi::Microcode& microcode, const Box& bounds);
    Specimen(const Impostor& impostor, const gbi::Microcode& microcode, const Box& bounds);

    [[nodiscard]] Subject subject() const {
        return {{bytes_, microcode_}, entry_, bounds_, runtime_, 1, poses_.get(), grid_};
    }
    [[nodiscard]] std::size_t bytes() const { return bytes_.size(); }

private:
    const gbi::Microcode* microcode_;
    Box bounds_;
    Bytes bytes_;
    std::uint32_t entry_ = 0;
    std::optional<RuntimeOffsets> runtime_;
    std::shared_ptr<const Poses> poses_;
    Grid grid_;
};

}  // namespace n64opt::judge
