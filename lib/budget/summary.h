// What is kept of an asset to talk about it: plain figures and names. Times are simulated milliseconds.
#pragma once

#include "lib/pipeline/asset.h"

namespace n64opt::pipeline {

struct MeshSummary {
    bool impostor = false;
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    double pixels = 0;  ///< The size that its times are for: a level of detail's largest.
    double rsp = 0;
    double rdp = 0;
};

struct TextureSummary {
    std::string name;
    TextureFormat format = TextureFormat::Rgba16;
    int width = 0;
    int height = 0;
    int bytes = 0;  ///< With its palette.

    [[nodiscard]] int side() const { return std::max(width, height); }
};

/// A part or a material, and how much of something is its own.
struct Share {
    std::string name;
    double amount = 0;
};

struct MotionSummary {
    std::size_t bones = 0;
    std::size_t clips = 0;
    std::size_t clipBytes = 0;
    std::size_t bytesAsKeys = 0;
    std::size_t bytesAsFrames = 0;
    double meanSkinError = 0;
    double mostSkinError = 0;
    MeshSummary posed;
};

struct FrameSummary {
    double median = 0;
    double slow = 0;
    double worstCpu = 0;
    bool rdpLimits = false;  ///< In the slow view,
    std::string place;       ///< which is here.
};

/// Lists have the largest first.
struct Summary {
    std::vector<MeshSummary> meshes;  ///< The full one, then each level of detail.
    MeshSummary inGame;               ///< What the runtime draws at the budget's size.
    std::size_t bytes = 0;
    std::size_t textureBytes = 0;
    std::size_t distantBytes = 0;  ///< Of levels of detail and the impostor.
    Antialiasing antialiasing = Antialiasing::Full;
    std::vector<TextureSummary> textures;  ///< Of the full mesh.
    std::vector<Share> parts;              ///< In triangles.
    std::vector<Share> materials;          ///< In triangles.
    std::vector<Share>
        drawTimes;  ///< Each material's share of one view's RDP time, if the budget limits time.
    std::optional<MotionSummary> motion;
    std::optional<FrameSummary> frames;  ///< If it is a level.
    std::optional<LightError> light;
    std::vector<std::string> problems;  ///< Why its lists are not legal.
    Diagnostics diagnostics;
};

[[nodiscard]] Summary summarize(const Asset& asset, const Budget& budget);

/// Each texture once, in order of first use.
[[nodiscard]] std::vector<std::shared_ptr<const Texture>> texturesOf(const Mesh& mesh);

/// Where a view of a level is, in the source's units and axes.
[[nodiscard]] std::string placeOf(const Viewpoint& view, const Scene& scene);

}  // namespace n64opt::pipeline
