// Making levels, and looking at them from places that the build did not choose.
#pragma once

#include "formats/read/model.h"
#include "lib/pipeline/asset.h"
#include "sample_data/generator/map_builder.h"
#include "tests/support/workspace.h"

namespace n64opt::test {

/// Debian's OpenArena data. Tests that need it skip without it.
inline const Path kOpenArena = "/usr/share/games/openarena/baseoa";

[[nodiscard]] formats::Model readCourtyard();
[[nodiscard]] pipeline::Asset buildCourtyard(const pipeline::Settings& settings = {});

/// A room of the sample's textures, 512 by 512 by 128 units from the origin up, with a spawn point and a
/// lamp.
[[nodiscard]] samples::MapBuilder smallRoom();
/// Writes it as `maps/test.bsp`, and reads it over the sample's textures.
[[nodiscard]] formats::Model readMap(const Workspace& workspace, const samples::Bsp& bsp);

[[nodiscard]] judge::LevelSubject subjectOf(const pipeline::Asset& asset);
[[nodiscard]] const Level& levelOf(const Scene& scene);
[[nodiscard]] const MapData& mapOf(const Scene& scene);

struct PlayerView {
    Viewpoint viewpoint;
    double pitch;
};

/// Views from random walks that start at the map's spawn points and items. A walker keeps a player's distance
/// from the walls, and is on a floor or in the middle of a jump from one.
[[nodiscard]] std::vector<PlayerView> playerViews(const MapData& map, float metre, std::size_t count);

[[nodiscard]] Image pictureOf(const judge::LevelSubject& subject, const judge::Camera& camera,
                              Rgba background = judge::kLevelBackground);

/// In each view, how many pixels are wrong, by the rule of "looks the same", against the picture with these
/// flags.
[[nodiscard]] std::vector<int> pixelsChanged(const judge::LevelSubject& subject,
                                             std::span<const PlayerView> views,
                                             std::uint32_t flags = N64OPT_NO_CULLING);

}  // namespace n64opt::test
