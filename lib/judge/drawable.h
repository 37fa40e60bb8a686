// A built asset, with no more than it takes to draw it again.
#pragma once

#include "lib/report/viewing.h"

namespace n64opt::judge {

/// A clip of a `Drawable`'s, so many seconds in.
struct Moment {
    const Bytes* clip = nullptr;
    double seconds = 0;
};

struct Drawable {
    struct Level {
        std::uint32_t entry = 0;
        bool impostor = false;
    };

    /// What a level has besides.
    struct World {
        RuntimeOffsets tables;
        float nearPlane = 0;
        std::vector<Viewpoint> viewpoints;
    };

    /// What a model with a rig has besides.
    struct Motion {
        std::uint32_t rig = 0;
        std::vector<std::uint32_t> entries;  ///< Of each posed mesh.
        std::optional<RuntimeOffsets> runtime;
        std::vector<std::pair<std::string, Bytes>> clips;
    };

    const gbi::Microcode* microcode = nullptr;
    Bytes binary;  ///< At segment 6, whichever it was linked at.
    std::uint32_t entry = 0;
    glm::dmat4 sourceToModel{1};
    Box bounds;
    std::vector<Level> levels;
    std::optional<RuntimeOffsets> runtime;
    std::optional<World> world;
    std::optional<Motion> motion;
    std::map<std::uint32_t, std::string> lists;                     ///< By offset.
    std::vector<std::pair<std::uint32_t, std::uint32_t>> commands;  ///< The offset and the size of each run.
    MaterialNames materials;

    struct Framed {
        Frame frame;
        std::size_t level;
    };
    /// As a model, at this level of detail or the one that the runtime picks.
    [[nodiscard]] Framed framed(const FrameSetup& setup, std::optional<std::size_t> level = {},
                                Moment moment = {}) const;

    /// It must have a `world`.
    [[nodiscard]] LevelSubject asLevel(std::uint32_t flags = 0) const {
        return {{binary, microcode}, world->tables, bounds, world->nearPlane, flags};
    }

    /// As if it had been built with this.
    [[nodiscard]] Drawable with(Antialiasing antialiasing) const;
};

}  // namespace n64opt::judge
