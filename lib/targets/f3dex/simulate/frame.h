// A whole frame around an asset: what a game would send before and after drawing it.
#pragma once

#include <functional>

#include "lib/targets/f3dex/lists/rig_tables.h"
#include "lib/targets/f3dex/gbi/program.h"
#include "lib/scene/camera.h"
#include "lib/rdp/simulation.h"
#include "lib/scene/host.h"

namespace n64opt::judge {

/// Few models have this colour, so holes and outlines show against it.
inline constexpr Rgba kBackground{255, 0, 255, 255};

struct FrameSetup {
    Camera camera;
    /// A smaller frame is the middle of the screen, at the same scale.
    int width = kScreenWidth;
    int height = kScreenHeight;
    Rgba background = kBackground;
    bool measureAll = false;  ///< The figures are the whole frame's, not only the asset's.

    /// The same view, filling a screen of another resolution.
    [[nodiscard]] FrameSetup onScreenOf(glm::ivec2 size) const;
};

/// From the model's units to those that the RSP is given.
[[nodiscard]] glm::dmat4 modelViewOf(const FrameSetup& setup);

/// A binary at segment 6, and the microcode that it is for.
struct AssetBytes {
    ByteView bytes;
    const gbi::Microcode* microcode;
};

class Frame {
public:
    /// Where segment 6 lies in RDRAM, after the colour image's bank and the Z image's.
    static constexpr std::uint32_t kAssetAddress = 0x300000;

    /// Draws the list at `entry`, in the standard state (codegen/render_state.h).
    Frame(AssetBytes asset, const FrameSetup& setup, std::uint32_t entry);
    /// The same for any commands. They find `data` at `kDataSegment`.
    Frame(AssetBytes asset, const FrameSetup& setup, const gbi::CommandList& drawing, const Bytes& data = {});
    static constexpr std::uint32_t kDataSegment = codegen::kPoseSegment;

    /// The frame must outlive it.
    [[nodiscard]] rcp::Task task() const;

    /// The frame's own list and data, linked at segment 15.
    [[nodiscard]] const Bytes& bytes() const { return bytes_; }

    /// The frame and the asset as one segment 6 binary that starts at offset 0.
    [[nodiscard]] Bytes flattened() const;

private:
    AssetBytes asset_;
    Bytes bytes_;
    std::uint32_t dataAt_ = 0;
    std::optional<rcp::Task::Window> measured_;
};

/// The task for a binary that is a whole frame, starting at offset 0.
[[nodiscard]] rcp::Task wholeFrameTask(ByteView frame);

/// The box around all that a list draws, found by running it. Empty if it loads no vertex.
[[nodiscard]] Box measureBounds(AssetBytes asset, std::uint32_t entry);

}  // namespace n64opt::judge
