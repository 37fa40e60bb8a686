// A compiled level, as the runtime draws it.
#pragma once

#include "lib/targets/f3dex/simulate/frame.h"
#include "lib/targets/f3dex/simulate/model_runtime.h"

namespace n64opt::judge {

/// What a game would clear the screen to.
inline constexpr Rgba kLevelBackground{0, 0, 0, 255};

/// Four yaws from each viewpoint.
[[nodiscard]] std::vector<Viewpoint> standardViews(std::span<const Viewpoint> viewpoints);

/// The runtime's part in a frame.
struct RuntimeWork {
    std::uint32_t blocksDrawn = 0;
    std::uint32_t boxesTested = 0;
    std::uint32_t occluders = 0;
    double cpuMilliseconds = 0;  ///< An estimate; docs/levels.md has the method.
};

/// The processor's clocks for one frame.
struct CpuCycles {
    double executing = 0;
    double waiting = 0;  ///< If each line of the tables and of the code comes from memory once.
};

struct LevelDrawing {
    Camera camera;
    Bytes list;  ///< For `Frame::kDataSegment`.
    N64optLevelResult result{};
    CpuCycles cpu;
    RuntimeWork work;
};

/// It does not own its bytes.
struct LevelSubject {
    AssetBytes asset;
    RuntimeOffsets tables;
    Box bounds;
    float nearPlane;
    std::uint32_t flags = 0;  ///< The runtime's.

    /// Its far plane takes in the whole level.
    [[nodiscard]] Camera cameraAt(glm::dvec3 eye, glm::dvec3 target, double fieldOfView) const;
    /// 90 degrees across.
    [[nodiscard]] Camera cameraAt(const Viewpoint& viewpoint, double pitch = 0) const;

    [[nodiscard]] LevelDrawing draw(const Camera& camera) const;
    /// The figures of its task are those of the whole frame.
    [[nodiscard]] Frame frameOf(const LevelDrawing& drawing, Rgba background = kLevelBackground,
                                glm::ivec2 screen = {kScreenWidth, kScreenHeight}) const;
    [[nodiscard]] Frame frameFor(const Camera& camera, Rgba background = kLevelBackground) const {
        return frameOf(draw(camera), background);
    }
};

/// Simulated milliseconds, over a set of views.
struct LevelCost {
    double mean = 0;
    double median = 0;
    double slow = 0;  ///< 95% of the views take no longer.
    double worst = 0;
    double worstCpu = 0;
    std::vector<rcp::Problem> problems;
    Viewpoint slowView = {};
};

/// It is quicker if it need not check the texels.
[[nodiscard]] LevelCost costOf(const LevelSubject& subject, std::span<const Viewpoint> views,
                               bool checkTexels = true);
[[nodiscard]] LevelCost summarize(std::vector<double> frameMilliseconds);

}  // namespace n64opt::judge
