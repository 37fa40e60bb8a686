// A target is a microcode, and the game that runs it. Nothing outside this folder asks which it has.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "lib/draw/target_traits.h"
#include "lib/scene/host.h"
#include "lib/targets/artifact.h"

namespace n64opt::targets {

/// Packs the clips of one rig, and plays them as the console will.
class ClipCodec {
public:
    virtual ~ClipCodec() = default;

    /// Throws if a track has more keys than the format can count.
    [[nodiscard]] virtual Bytes packKeys(const Clip& clip) const = 0;
    /// As ready matrices, for vertices on this grid.
    [[nodiscard]] virtual Bytes packFrames(const Clip& clip, const Grid& grid) const = 0;
    [[nodiscard]] virtual std::size_t bytesAsFrames(const Clip& clip) const = 0;
    /// How packed keys move the model at a moment, as `Rig::movesOf` has it.
    [[nodiscard]] virtual std::vector<glm::dmat4> playKeys(ByteView keys, double seconds) const = 0;
};

/// An artifact as its files hold it.
struct StoredArtifact {
    Contents contents;
    Layout layout;
    Bytes binary;
    std::vector<Bytes> clips;
};

class Target {
public:
    virtual ~Target() = default;

    [[nodiscard]] virtual std::string_view name() const = 0;
    [[nodiscard]] virtual const draw::TargetTraits& traits() const = 0;

    // Meshes must be legal (lib/passes/mesh/legalize.h). These throw if the result outgrows the console.

    [[nodiscard]] virtual std::unique_ptr<Artifact> compile(const Model& model) const = 0;
    [[nodiscard]] virtual std::unique_ptr<Artifact> compile(const Level& level) const = 0;
    /// One mesh, to be measured. If it moves, it can be drawn only in a `SamplePose`.
    [[nodiscard]] virtual std::unique_ptr<Artifact> compile(const Mesh& mesh) const = 0;
    /// The rig must outlive it.
    [[nodiscard]] virtual std::unique_ptr<ClipCodec> clipCodec(const Rig& rig) const = 0;

    /// It only clears the screen.
    [[nodiscard]] virtual std::unique_ptr<Frame> emptyFrame(const FrameSetup& setup) const = 0;

    // These take anyone's bytes, and throw if they cannot be drawn safely.

    [[nodiscard]] virtual std::unique_ptr<Artifact> load(StoredArtifact stored) const = 0;
    /// A binary with no manifest. With an `entry`, it is a model that the list there draws. Without, it can
    /// only be listed.
    [[nodiscard]] virtual std::unique_ptr<Artifact> loadBinary(Bytes binary,
                                                               std::optional<std::uint32_t> entry) const = 0;
    [[nodiscard]] virtual std::unique_ptr<Frame> loadFrame(Bytes frame) const = 0;
};

}  // namespace n64opt::targets
