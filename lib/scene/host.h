// The game that draws an asset: what it sets up for a list, and what it expects back.
#pragma once

#include <cstdint>

#include "lib/base/names.h"

namespace n64opt {

/// What a lit list sets: nothing, the colours of one light and the ambient, or that light's direction too.
enum class OwnLights : std::uint8_t { None, Colors, All };
inline constexpr EnumNames<OwnLights, 3> kOwnLightsNames{{"none", "colors", "all"}};

struct Host {
    /// Names the state that the game keeps between its lists, and how it calls them. Each target has its
    /// engines.
    std::string_view engine = "libultra";
    OwnLights lights = OwnLights::None;
    bool fog = false;           ///< Lists blend in the fog whose colour and range the game has set.
    bool restore = true;        ///< Lists leave the engine's state behind.
    bool onePrimitive = false;  ///< That state has the slower pipeline mode, which lists turn off meanwhile.
};

/// One white light from above, in front and to the right, and half as much ambient light.
struct StandardLight {
    static constexpr std::uint8_t kAmbient = 127;
    static constexpr std::uint8_t kDirect = 255;
    static constexpr std::int8_t kDirection = 73;  ///< Along each axis, of 127.
};

}  // namespace n64opt
