// The game that draws an asset: what it sets up for a list, and what it expects back.
#pragma once

#include <cstdint>

#include "lib/base/names.h"

namespace n64opt {

/// The state that a game keeps between its lists, and how it calls them.
enum class Engine : std::uint8_t {
    Libultra,  ///< A game of your own.
    Sm64,      ///< It sets the render mode and the Z-buffer for each layer, and calls a list for each.
    Oot,       ///< It calls setup list 25, and has one buffer for opaque lists and one for translucent.
};

/// What a lit list sets: nothing, the colours of one light and the ambient, or that light's direction too.
enum class OwnLights : std::uint8_t { None, Colors, All };
inline constexpr EnumNames<OwnLights, 3> kOwnLightsNames{{"none", "colors", "all"}};

struct Host {
    Engine engine = Engine::Libultra;
    OwnLights lights = OwnLights::None;
    bool fog = false;           ///< Lists blend in the fog whose colour and range the game has set.
    bool restore = true;        ///< Lists leave the engine's state behind.
    bool onePrimitive = false;  ///< That state has the slower pipeline mode, which lists turn off meanwhile.
};

/// One white light from above, in front and to the right, and half as much ambient light.
struct StageLight {
    static constexpr std::uint8_t kAmbient = 127;
    static constexpr std::uint8_t kDirect = 255;
    static constexpr std::int8_t kDirection = 73;  ///< Along each axis, of 127.
};

}  // namespace n64opt
