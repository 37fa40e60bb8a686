#include "lib/targets/f3dex/target.h"

#include <fmt/core.h>

#include "lib/base/error.h"
#include "lib/targets/f3dex/artifact.h"
#include "lib/targets/f3dex/files/game_binary.h"
#include "lib/targets/f3dex/files/listing.h"
#include "lib/targets/f3dex/gbi/walk.h"
#include "lib/targets/f3dex/layout.h"
#include "lib/targets/f3dex/lists/rig_tables.h"
#include "lib/targets/f3dex/lists/traits.h"
#include "lib/targets/f3dex/simulate/posing.h"

namespace n64opt::f3dex {
namespace {

/// The runtime's own formats, from lib/runtime/n64opt_rig_table.h.
class ClipCodec : public targets::ClipCodec {
public:
    explicit ClipCodec(const Rig& rig) : rig_(rig), table_(rigTable(rig, {})) {}

    [[nodiscard]] Bytes packKeys(const Clip& clip) const override { return clipOfKeys(clip); }

    [[nodiscard]] Bytes packFrames(const Clip& clip, const Grid& grid) const override {
        return clipOfFrames(clip, rig_, grid);
    }

    [[nodiscard]] std::size_t bytesAsFrames(const Clip& clip) const override {
        return f3dex::bytesAsFrames(clip, rig_);
    }

    [[nodiscard]] std::vector<glm::dmat4> playKeys(ByteView keys, double seconds) const override {
        const Bytes matrices = posedMatrices(table_, keys, seconds, glm::dmat4(1));
        std::vector<glm::dmat4> moves(rig_.matrices.size());
        for (std::size_t i = 0; i < moves.size(); ++i)
            moves[i] = gbi::Matrix::load(&matrices[i * gbi::Matrix::kBytes]).value();
        return moves;
    }

private:
    const Rig& rig_;
    Bytes table_;
};

targets::Contents contentsOf(const Scene& scene) {
    targets::Contents contents;
    contents.bounds = scene.bounds;
    contents.sourceToModel = scene.sourceToModel;
    return contents;
}

/// The box around what a list draws. One that draws nothing gets a box to aim a camera at all the same.
Box boundsOfList(AssetBytes asset, std::uint32_t entry) {
    if (entry >= asset.bytes.size())
        throw Error(fmt::format("has {} bytes, so there is no list at offset {}", asset.bytes.size(), entry));
    const Box bounds = measureBounds(asset, entry);
    return !bounds.empty() && bounds.diagonal() >= 1 ? bounds : Box{glm::vec3(-100), glm::vec3(100)};
}

class Target : public targets::Target {
public:
    Target(const gbi::Microcode& microcode, const Host& host)
        : microcode_(microcode), host_(host), traits_(traitsFor(microcode, host)) {}

    [[nodiscard]] std::string_view name() const override { return microcode_.name; }
    [[nodiscard]] const draw::TargetTraits& traits() const override { return traits_; }

    [[nodiscard]] std::unique_ptr<targets::Artifact> compile(const Model& model) const override {
        targets::Contents contents = contentsOf(model);
        std::vector<Bytes> clips;
        if (model.motion) {
            for (const PackedClip& clip : model.motion->clips) {
                contents.clips.push_back(clip.name);
                clips.push_back(clip.bytes);
            }
        }
        return std::make_unique<Artifact>(f3dex::compile(model, microcode_, host_), std::move(contents),
                                          std::move(clips), model.mesh.grid);
    }

    [[nodiscard]] std::unique_ptr<targets::Artifact> compile(const Level& level) const override {
        targets::Contents contents = contentsOf(level);
        contents.level = {level.nearPlane(), level.viewpoints};
        return std::make_unique<Artifact>(f3dex::compile(level, microcode_, host_), std::move(contents));
    }

    [[nodiscard]] std::unique_ptr<targets::Artifact> compile(const Mesh& mesh) const override {
        return std::make_unique<Artifact>(f3dex::compile(mesh, microcode_, host_), targets::Contents{},
                                          std::vector<Bytes>{}, mesh.grid);
    }

    [[nodiscard]] std::unique_ptr<targets::ClipCodec> clipCodec(const Rig& rig) const override {
        return std::make_unique<ClipCodec>(rig);
    }

    [[nodiscard]] std::unique_ptr<targets::Frame> emptyFrame(const FrameSetup& setup) const override {
        return std::make_unique<Frame>(AssetBytes{{}, &microcode_}, setup, gbi::CommandList{});
    }

    [[nodiscard]] std::unique_ptr<targets::Artifact> load(targets::StoredArtifact stored) const override {
        linkForSimulation(stored.layout, stored.binary);
        checkTables(stored.layout, stored.binary);
        return std::make_unique<Artifact>(std::move(stored), microcode_);
    }

    [[nodiscard]] std::unique_ptr<targets::Artifact> loadBinary(
        Bytes binary, std::optional<std::uint32_t> entry) const override {
        checkSize(binary);
        targets::StoredArtifact stored;
        if (entry) {
            stored.contents.bounds = boundsOfList({binary, &microcode_}, *entry);
            stored.contents.lods.emplace_back();
            stored.layout.entries = {*entry};
        } else {
            for (const std::uint32_t offset : gbi::guessEntries(binary, kAssetSegment, microcode_.family))
                stored.layout.lists.push_back({nameOfEntry(offset), offset});
        }
        stored.binary = std::move(binary);
        return std::make_unique<Artifact>(std::move(stored), microcode_);
    }

    [[nodiscard]] std::unique_ptr<targets::Frame> loadFrame(Bytes frame) const override {
        checkSize(frame);
        return std::make_unique<StoredFrame>(std::move(frame), microcode_);
    }

private:
    static void checkSize(ByteView binary) {
        constexpr std::size_t kMostBytes = (std::size_t{1} << 24U) - Frame::kAssetAddress;
        if (binary.size() < 8) throw Error("is too short to hold a command");
        if (binary.size() > kMostBytes)
            throw Error(fmt::format("is over {} MB, more than a segment can reach", kMostBytes / kMegabyte));
    }

    const gbi::Microcode& microcode_;
    Host host_;
    draw::TargetTraits traits_;
};

}  // namespace

std::vector<std::string_view> targetNames() {
    std::vector<std::string_view> names(gbi::kMicrocodes.size());
    std::ranges::transform(gbi::kMicrocodes, names.begin(), &gbi::Microcode::name);
    return names;
}

std::shared_ptr<const targets::Target> makeTarget(std::string_view name, const Host& host) {
    return std::make_shared<Target>(*gbi::findMicrocode(name), host);
}

}  // namespace n64opt::f3dex
