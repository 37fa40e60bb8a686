// Making levels, and looking at them from places that the build did not choose.
#pragma once

#include "formats/read/model.h"
#include "lib/pipeline/asset.h"
#include "lib/pipeline/build.h"
#include "lib/targets/f3dex/simulate/level_runtime.h"
#include "sample_data/generator/map_builder.h"
#include "tests/support/workspace.h"

namespace n64opt::test {

/// Debian's OpenArena data. Tests that need it skip without it.
inline const Path kOpenArena = "/usr/share/games/openarena/baseoa";

[[nodiscard]] formats::Reading readCourtyard();
[[nodiscard]] pipeline::Asset buildCourtyard(const pipeline::Settings& settings = {});

/// A room of the sample's textures, 512 by 512 by 128 units from the origin up, with a spawn point and a
/// lamp.
[[nodiscard]] samples::MapBuilder smallRoom();
/// Writes it as `maps/test.bsp`, and reads it over the sample's textures.
[[nodiscard]] formats::Reading readMap(const Workspace& workspace, const samples::Bsp& bsp);

/// A built level, and how the runtime is to draw it.
struct LevelViewer {
    std::shared_ptr<const targets::Artifact> artifact;
    std::uint32_t flags = 0;  ///< The runtime's.

    [[nodiscard]] Camera cameraAt(glm::dvec3 eye, glm::dvec3 target, double fieldOfView) const {
        return judge::cameraIn(*artifact, eye, target, fieldOfView);
    }
    [[nodiscard]] Camera cameraAt(const Viewpoint& viewpoint, double pitch = 0) const {
        return judge::cameraIn(*artifact, viewpoint, pitch);
    }
    [[nodiscard]] targets::LevelView viewFrom(const Camera& camera) const;
    [[nodiscard]] f3dex::LevelDrawing draw(const Camera& camera) const;
    [[nodiscard]] rdp::Result simulate(const Camera& camera,
                                       Rgba background = targets::kLevelBackground) const;
};

[[nodiscard]] LevelViewer viewerOf(const pipeline::Asset& asset);
[[nodiscard]] const Level& levelOf(const pipeline::Asset& asset);
[[nodiscard]] const MapData& mapOf(const Source& source);

struct PlayerView {
    Viewpoint viewpoint;
    double pitch;
};

/// Views from random walks that start at the map's spawn points and items. A walker keeps a player's distance
/// from the walls, and is on a floor or in the middle of a jump from one.
[[nodiscard]] std::vector<PlayerView> playerViews(const MapData& map, float metre, std::size_t count);

[[nodiscard]] Image pictureOf(const LevelViewer& subject, const Camera& camera,
                              Rgba background = targets::kLevelBackground);

/// In each view, how many pixels are wrong, by the rule of "looks the same", against the picture with these
/// flags.
[[nodiscard]] std::vector<int> pixelsChanged(const LevelViewer& subject, std::span<const PlayerView> views,
                                             std::uint32_t flags = N64OPT_NO_CULLING);

}  // namespace n64opt::test
