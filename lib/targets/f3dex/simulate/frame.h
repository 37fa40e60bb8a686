// A whole frame around an asset: what a game would send before and after drawing it.
#pragma once

#include <functional>
#include <map>

#include "lib/rdp/simulation.h"
#include "lib/scene/camera.h"
#include "lib/scene/host.h"
#include "lib/targets/f3dex/gbi/program.h"
#include "lib/targets/f3dex/lists/rig_tables.h"
#include "lib/targets/f3dex/rsp/task.h"
#include "lib/targets/frame.h"
#include "lib/targets/view.h"

namespace n64opt::f3dex {

using targets::FrameSetup;

/// From the model's units to those that the RSP is given.
[[nodiscard]] glm::dmat4 modelViewOf(const FrameSetup& setup);

/// Materials by the offset, in segment 6, from which triangles are of that material.
using MaterialNames = std::map<std::uint32_t, std::string>;

/// A binary at segment 6, and the microcode that it is for.
struct AssetBytes {
    ByteView bytes;
    const gbi::Microcode* microcode;
    const MaterialNames* materials = nullptr;
};

class Frame : public targets::Frame {
public:
    /// Where segment 6 lies in RDRAM, after the colour image's bank and the Z image's.
    static constexpr std::uint32_t kAssetAddress = 0x300000;

    /// Draws the list at `entry`, in the standard state (lists/render_state.h).
    Frame(AssetBytes asset, const FrameSetup& setup, std::uint32_t entry);
    /// The same for any commands. They find `data` at `kDataSegment`.
    Frame(AssetBytes asset, const FrameSetup& setup, const gbi::CommandList& drawing, const Bytes& data = {});
    static constexpr std::uint32_t kDataSegment = kPoseSegment;

    [[nodiscard]] rdp::Result simulate(const rdp::Options& options) const override;
    [[nodiscard]] std::string materialAt(std::uint32_t address) const override;

    /// The frame must outlive it.
    [[nodiscard]] Task task() const;

    /// The frame's own list and data, linked at segment 15.
    [[nodiscard]] const Bytes& bytes() const { return bytes_; }

    /// The frame and the asset as one segment 6 binary that starts at offset 0.
    [[nodiscard]] Bytes asFile() const override;

private:
    AssetBytes asset_;
    Bytes bytes_;
    std::uint32_t dataAt_ = 0;
    std::optional<Task::Window> measured_;
};

/// It starts at the asset's first command.
[[nodiscard]] Task taskFor(AssetBytes asset);

/// A binary that is a whole frame, starting at offset 0.
class StoredFrame : public targets::Frame {
public:
    StoredFrame(Bytes bytes, const gbi::Microcode& microcode)
        : bytes_(std::move(bytes)), microcode_(&microcode) {}

    [[nodiscard]] rdp::Result simulate(const rdp::Options& options) const override;
    [[nodiscard]] std::string materialAt(std::uint32_t address) const override;
    [[nodiscard]] Bytes asFile() const override { return bytes_; }

private:
    Bytes bytes_;
    const gbi::Microcode* microcode_;
};

/// The box around all that a list draws, found by running it. Empty if it loads no vertex.
[[nodiscard]] Box measureBounds(AssetBytes asset, std::uint32_t entry);

}  // namespace n64opt::f3dex
