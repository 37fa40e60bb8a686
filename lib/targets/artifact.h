// An asset as a target compiled it. It can be simulated from a view, sized and written, and keeps its bytes
// to itself.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lib/scene/level.h"
#include "lib/scene/model.h"
#include "lib/targets/frame.h"
#include "lib/targets/layout.h"
#include "lib/targets/packaging.h"
#include "lib/targets/view.h"

namespace n64opt::targets {

/// What an artifact can draw.
struct Contents {
    struct Lod {
        std::size_t triangles = 0;
        double maxPixels = 0;  ///< Or 0, for any size.
        bool impostor = false;
    };
    struct Level {
        float nearPlane = 0;
        std::vector<Viewpoint> viewpoints;
    };

    Box bounds;
    glm::dmat4 sourceToModel{1};
    std::vector<Lod> lods;  ///< From the full mesh down. A level has one.
    std::optional<Level> level;
    std::vector<std::string> clips;
};

/// In bytes.
struct Size {
    std::size_t binary = 0;
    std::size_t textures = 0;  ///< The part of that which is texels and palettes.
    std::size_t clips = 0;     ///< These are in a binary of their own.
};

class Artifact {
public:
    virtual ~Artifact() = default;

    [[nodiscard]] virtual const Contents& contents() const = 0;
    [[nodiscard]] virtual Size size() const = 0;

    [[nodiscard]] virtual std::unique_ptr<Frame> modelFrame(const ModelView& view) const = 0;
    /// These two are only for a level. The second is the `work` of the first, and much quicker to find.
    [[nodiscard]] virtual std::unique_ptr<Frame> levelFrame(const LevelView& view) const = 0;
    [[nodiscard]] virtual RuntimeWork runtimeWork(const LevelView& view) const = 0;

    /// As if it had been built with this. The copy can be simulated, and not written.
    [[nodiscard]] virtual std::unique_ptr<Artifact> withAntialiasing(Antialiasing antialiasing) const = 0;

    [[nodiscard]] virtual const Layout& layout() const = 0;
    /// Its commands as text: all of them, or those that the list at `entry` reaches.
    [[nodiscard]] virtual std::string listing(std::optional<std::uint32_t> entry) const = 0;

    // The rest is only for an artifact that was compiled, and not loaded.

    /// What a game needs of the model or the level that it was compiled from. The manifest is not among
    /// these.
    [[nodiscard]] virtual Files files(const Packaging& packaging, const Model& model) const = 0;
    [[nodiscard]] virtual Files files(const Packaging& packaging, const Level& level) const = 0;
    /// The names that those files give the game's linker.
    [[nodiscard]] virtual std::vector<std::string> symbols(const Packaging& packaging) const = 0;
};

}  // namespace n64opt::targets
