// What is kept of an asset to talk about it: plain figures and names. Times are simulated milliseconds.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lib/base/diagnostics.h"
#include "lib/scene/level.h"

namespace n64opt::budget {

struct MeshSummary {
    bool impostor = false;
    std::size_t triangles = 0;
    std::size_t vertices = 0;
    double pixels = 0;  ///< The size that its times are for: a LOD's largest.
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
    std::vector<MeshSummary> meshes;  ///< The full one, then each LOD.
    MeshSummary inGame;               ///< What the runtime draws at the budget's size.
    std::size_t bytes = 0;
    std::size_t textureBytes = 0;
    std::size_t lodBytes = 0;  ///< Of LODs and the impostor.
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

}  // namespace n64opt::budget
