#include "formats/read/fast64_render_mode.h"

#include <array>
#include <optional>
#include <span>

namespace n64opt::formats {
namespace {

using enum SurfaceKind;
using tinygltf::Value;

// Blender stores a menu's choice by its place in the menu. These give what each choice draws.
using Choice = std::optional<SurfaceKind>;
/// A mode that only fogs or passes on, and leaves the surface to the other cycle.
constexpr Choice kNeither;

constexpr std::array<Choice, 8> kSm64Layers{Opaque, Opaque,      Decal, Opaque,
                                            Cutout, Translucent, Decal, Translucent};
constexpr std::array<Choice, 3> kOotLayers{Opaque, Translucent, Opaque};
// Each of these begins with the modes of those eight layers.
constexpr std::array<Choice, 20> kFirstCycleModes{
    Opaque,   Opaque,      Decal,    Opaque, Cutout, Translucent, Decal, Translucent, kNeither,    kNeither,
    kNeither, Translucent, kNeither, Opaque, Decal,  Translucent, Decal, Opaque,      Translucent, Cutout};
constexpr std::array<Choice, 18> kSecondCycleModes{
    Opaque,   Opaque, Decal, Opaque,      Cutout, Translucent, Decal, Translucent, Translucent,
    kNeither, Opaque, Decal, Translucent, Decal,  Translucent, Decal, Cutout,      Opaque};

Choice chosenFrom(std::span<const Choice> menu, int index) {
    return index >= 0 && index < std::ssize(menu) ? menu[index] : kNeither;
}

/// A material has a layer for each game, of which the artist has set at most one.
Choice kindOfLayer(const Value& layers) {
    const Choice sm64 = chosenFrom(kSm64Layers, settingOf(layers, "sm64", 1));
    return sm64 != Opaque ? sm64 : chosenFrom(kOotLayers, settingOf(layers, "oot", 0));
}

SurfaceKind kindOfFlags(const Value& rdp) {
    constexpr int kDecalZMode = 3;
    if (settingOf(rdp, "zmode", 0) == kDecalZMode) return Decal;
    if (settingOf(rdp, "force_bl", 0) != 0 && settingOf(rdp, "im_rd", 0) != 0) return Translucent;
    return settingOf(rdp, "cvg_x_alpha", 0) != 0 ? Cutout : Opaque;
}

Choice kindOfPresets(const Value& rdp) {
    const Choice first = chosenFrom(kFirstCycleModes, settingOf(rdp, "rendermode_preset_cycle_1", 1));
    const Choice second = chosenFrom(kSecondCycleModes, settingOf(rdp, "rendermode_preset_cycle_2", 1));
    const bool twoCycles = settingOf(rdp, "g_mdsft_cycletype", 0) == 1;
    return !first || (second && twoCycles) ? second : first;
}

}  // namespace

SurfaceKind surfaceKindOf(const Value& f3d) {
    const Value& rdp = memberOf(f3d, "rdp_settings");
    if (settingOf(rdp, "set_rendermode", 0) == 0)
        return kindOfLayer(memberOf(f3d, "draw_layer")).value_or(Opaque);
    if (settingOf(rdp, "rendermode_advanced_enabled", 0) != 0) return kindOfFlags(rdp);
    return kindOfPresets(rdp).value_or(Opaque);
}

}  // namespace n64opt::formats
