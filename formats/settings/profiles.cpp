#include "formats/settings/profiles.h"

#include <algorithm>

namespace n64opt::formats {

std::span<const Profile> profiles() {
    constexpr GameCamera kMarioCamera{45, 100, 20000};
    constexpr GameCamera kZeldaCamera{60, 10, 12800};
    constexpr Host kZelda{.engine = "oot", .fog = true};
    // clang-format off
    static const std::vector<Profile> kProfiles{
        {"libultra", "f3dex2", {}, {"<ultra64.h>"}, 6, 6, {}, {}, {}},
        // A model has whatever lights the one before it left, so it sets its own.
        {"sm64", "f3dex2", {.engine = "sm64", .lights = OwnLights::All, .onePrimitive = true},
         {"<ultra64.h>", "types.h"}, 6, 7, {}, kMarioCamera, {"include/sm64.h"}},
        // Here the engine sets the light's direction, and models only its colours.
        {"hackersm64", "f3dzex2", {.engine = "sm64", .lights = OwnLights::Colors},
         {"<ultra64.h>", "types.h"}, 6, 7, {}, kMarioCamera, {"include/sm64.h", "include/config/config_graphics.h"}},
        {"oot", "f3dzex2", kZelda, {"ultra64.h"}, 6, 3, 10, kZeldaCamera, {"src/code/z_room.c"}},
        {"hackeroot", "f3dex3-brw", kZelda, {"ultra64.h"}, 6, 3, 10, kZeldaCamera,
         {"src/code/z_room.c", "include/config/config_graphics.h"}},
    };
    // clang-format on
    return kProfiles;
}

void applyProfile(std::string_view name, AssetOptions& options) {
    const Profile& profile = *std::ranges::find(profiles(), name, &Profile::name);
    options.settings.target = profile.microcode;
    options.settings.host = profile.host;
    options.settings.scale = profile.scale;
    options.settings.lod.camera = profile.camera;
    options.packaging.includes = profile.includes;
    options.packaging.modelSegment = profile.modelSegment;
    options.packaging.levelSegment = profile.levelSegment;
}

}  // namespace n64opt::formats
