#pragma once

#include "lib/targets/f3dex/lists/compile.h"
#include "lib/targets/f3dex/simulate/frame.h"
#include "lib/targets/target.h"

namespace n64opt::f3dex {

/// Display lists and their data, linked at segment 6 whichever segment a game will have them at.
class Artifact : public targets::Artifact {
public:
    /// Links a program. `contents` is given its LODs here. The grid is that of the meshes that move.
    Artifact(Compiled compiled, targets::Contents contents, std::vector<Bytes> clips = {},
             const Grid& grid = {});
    /// The binary must be linked for simulation already.
    Artifact(targets::StoredArtifact stored, const gbi::Microcode& microcode);

    [[nodiscard]] const targets::Contents& contents() const override { return stored_.contents; }
    [[nodiscard]] targets::Size size() const override;
    [[nodiscard]] std::unique_ptr<targets::Frame> modelFrame(const targets::ModelView& view) const override;
    [[nodiscard]] std::unique_ptr<targets::Frame> levelFrame(const targets::LevelView& view) const override;
    [[nodiscard]] targets::RuntimeWork runtimeWork(const targets::LevelView& view) const override;
    [[nodiscard]] std::unique_ptr<targets::Artifact> withAntialiasing(
        Antialiasing antialiasing) const override;
    [[nodiscard]] const targets::Layout& layout() const override { return stored_.layout; }
    [[nodiscard]] std::string listing(std::optional<std::uint32_t> entry) const override;
    [[nodiscard]] targets::Files files(const targets::Packaging& packaging,
                                       const Model& model) const override;
    [[nodiscard]] targets::Files files(const targets::Packaging& packaging,
                                       const Level& level) const override;
    [[nodiscard]] std::vector<std::string> symbols(const targets::Packaging& packaging) const override;

    /// Throws if it was loaded.
    [[nodiscard]] const Compiled& compiled() const { return compiled_.value(); }
    [[nodiscard]] AssetBytes bytes() const { return {stored_.binary, microcode_, &materials_}; }

private:
    void indexMaterials();
    /// For a posed list to load. There are none at rest.
    [[nodiscard]] Bytes matricesFor(const targets::ModelView& view) const;
    /// NAME.c, NAME.h and NAME.bin.
    [[nodiscard]] targets::Files commonFiles(const targets::Packaging& packaging,
                                             const std::string& declarations) const;

    const gbi::Microcode* microcode_;
    targets::StoredArtifact stored_;
    MaterialNames materials_;
    std::optional<Compiled> compiled_;
    Grid grid_;
};

}  // namespace n64opt::f3dex
