// The bits of the RSP's geometry mode.
#pragma once

#include <cstdint>

namespace n64opt::gbi::geometry {

inline constexpr std::uint32_t kDepth = 0x1;
inline constexpr std::uint32_t kShade = 0x4;
inline constexpr std::uint32_t kCullFront = 0x200;
inline constexpr std::uint32_t kCullBack = 0x400;
inline constexpr std::uint32_t kPackedNormals = 0x800;  // F3DEX3 only
inline constexpr std::uint32_t kFog = 0x10000;
inline constexpr std::uint32_t kLighting = 0x20000;
inline constexpr std::uint32_t kTextureGen = 0x40000;
inline constexpr std::uint32_t kTextureGenLinear = 0x80000;
inline constexpr std::uint32_t kSmooth = 0x200000;
inline constexpr std::uint32_t kPointLights = 0x400000;  // F3DZEX2 only
/// F3DEX3's attribute offsets, ambient occlusion, light to alpha, specular light and Fresnel.
inline constexpr std::uint32_t kF3dex3Effects = 0xF180;
inline constexpr std::uint32_t kAll = 0xFFFFFF;

}  // namespace n64opt::gbi::geometry
