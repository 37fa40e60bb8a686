// The games that n64opt knows how to write for.
#pragma once

#include <span>

#include "formats/settings/asset_options.h"
#include "lib/scene/host.h"

namespace n64opt::formats {

struct Profile {
    std::string_view name;
    std::string_view microcode;
    Host host;
    std::vector<std::string> includes;
    std::uint32_t modelSegment;
    std::uint32_t levelSegment;
    std::optional<double> scale;
    GameCamera camera;
    std::vector<Path> marks;  ///< A checkout of it has all of these.
};

/// A fork comes after the game that it is of.
[[nodiscard]] std::span<const Profile> profiles();

void applyProfile(std::string_view name, AssetOptions& options);

}  // namespace n64opt::formats
