#include "lib/targets/f3dex/lists/lights.h"

namespace n64opt::f3dex {

void setLights(OwnLights which, gbi::CommandList& list, gbi::Program& program) {
    using namespace gbi;
    constexpr std::uint8_t kOn = StandardLight::kDirect;
    constexpr std::uint8_t kDim = StandardLight::kAmbient;
    constexpr std::uint8_t kAlong = StandardLight::kDirection;
    const bool f3dex3 = program.microcode->isF3dex3();
    const U32 stride = f3dex3 ? 16 : 24;
    if (which == OwnLights::Colors) {
        // A light holds its colour twice.
        for (const U32 offset : {0U, 4U, stride, stride + 4})
            list.emplace_back(
                MoveWord{MoveWord::LightColor, offset, (offset < stride ? kOn : kDim) * 0x01010100U});
    }
    if (which != OwnLights::All) return;
    const Address lights = program.findOrAdd(
        {"lights", Bytes{kOn,  kOn,  kOn,  0, kOn,  kOn,  kOn,  0, kAlong, kAlong, kAlong, 0, 0, 0, 0, 0,
                         kDim, kDim, kDim, 0, kDim, kDim, kDim, 0, 0,      0,      0,      0, 0, 0, 0, 0}});
    const U32 first = f3dex3 ? 16 : 48;
    list.emplace_back(MoveWord{MoveWord::LightCount, 0, stride});
    list.emplace_back(MoveMemory{lights, 16, MoveMemory::Lights, first});
    list.emplace_back(MoveMemory{lights.plus(16), f3dex3 ? 8U : 16U, MoveMemory::Lights, first + stride});
}

}  // namespace n64opt::f3dex
