// Texture memory as the hardware lays it out: 512 words of 8 bytes, in which odd rows have their halves
// swapped.
#pragma once

#include <array>
#include <cstdint>

#include "lib/base/bytes.h"
#include "lib/rdp/commands.h"

namespace n64opt::rdp {

struct Tile {
    SetTile layout;
    Corners corners;
};

/// What one load reads from RDRAM and where it goes.
struct TmemLoad {
    TexelSize size;
    unsigned firstWord;
    unsigned rowWords;  ///< The tile's, in TMEM.
    unsigned rows;
    unsigned wordsPerRow;  ///< In RDRAM.
    std::size_t sourceStride;
    unsigned rowStep;  ///< LoadBlock has one long row, and finds the rows in it with this.
    bool block;
};

class Tmem {
public:
    static constexpr unsigned kWords = kTmemBytes / 8;
    static constexpr unsigned kHalfBytes = kTmemBytes / 2;

    /// What a word may be read as. A texel in a word loaded for the other kind of row comes out scrambled.
    enum Use : std::uint8_t { kEvenRow = 1, kOddRow = 2, kPaletteEntry = 4 };

    std::array<std::uint8_t, kTmemBytes> bytes{};
    std::array<std::uint8_t, kWords> uses{};

    /// Each returns whether the load stayed within TMEM. Bytes beyond `source` read as zero.
    [[nodiscard]] bool load(const TmemLoad& load, ByteView source);
    [[nodiscard]] bool loadPalette(unsigned firstWord, unsigned entries, ByteView source);
};

}  // namespace n64opt::rdp
