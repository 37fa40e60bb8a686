// Facts about the Nintendo 64 that every layer needs.
#pragma once

#include <cstdint>

namespace n64opt {

/// The usual resolution, which sizes on screen are quoted for.
inline constexpr int kScreenWidth = 320;
inline constexpr int kScreenHeight = 240;

/// The RDP's texture memory.
inline constexpr int kTmemBytes = 4096;
/// The RDP's texture coordinates are s10.5: this many steps to a texel.
inline constexpr int kTexelSteps = 32;

/// The RSP and the RDP share one 62.5 MHz clock.
inline constexpr double kCyclesPerMillisecond = 62500;

inline constexpr int kMegabyte = 1 << 20;
/// The console's memory, without the Expansion Pak and with it.
inline constexpr int kBaseMegabytes = 4;
inline constexpr int kExpandedMegabytes = 8;

// A segmented address has the number of one of the RSP's sixteen base addresses in its top byte.

/// The segment that assets are simulated at, and linked at unless a game needs another.
inline constexpr std::uint32_t kAssetSegment = 6;

[[nodiscard]] constexpr std::uint32_t segmented(std::uint32_t segment, std::uint32_t offset) {
    return segment << 24U | offset;
}
[[nodiscard]] constexpr std::uint32_t segmentOf(std::uint32_t address) {
    return address >> 24U & 0xFU;
}
[[nodiscard]] constexpr std::uint32_t offsetOf(std::uint32_t address) {
    return address & 0xFFFFFFU;
}

}  // namespace n64opt
