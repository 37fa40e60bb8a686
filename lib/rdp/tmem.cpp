#include "lib/rdp/tmem.h"

#include <algorithm>
#include <cstring>

namespace n64opt::rdp {

bool Tmem::load(const TmemLoad& load, ByteView source) {
    // RGBA32 keeps red and green in the lower half, and blue and alpha at the same place in the upper.
    const bool split = load.size == TexelSize::Bits32;
    const unsigned limit = split ? kHalfBytes : kTmemBytes;
    bool fits = true;
    for (unsigned row = 0; row < load.rows; ++row) {
        for (unsigned word = 0; word < load.wordsPerRow; ++word) {
            std::array<std::uint8_t, 8> data{};
            const std::size_t from = row * load.sourceStride + std::size_t{word} * 8;
            if (from < source.size())
                std::memcpy(data.data(), &source[from], std::min<std::size_t>(8, source.size() - from));

            const unsigned t = load.block ? word * load.rowStep / 2048 : row;
            const unsigned unwrapped = (load.firstWord + t * load.rowWords) * 8 + word * (split ? 4 : 8);
            fits = fits && unwrapped < limit;
            const unsigned to = (unwrapped % limit) ^ (t % 2 * 4);
            // With no row step, the rows were swapped beforehand.
            const std::uint8_t use = load.block && load.rowStep == 0 ? kEvenRow | kOddRow
                                     : t % 2 == 0                    ? kEvenRow
                                                                     : kOddRow;
            uses[to / 8] = use;
            if (split) {
                const std::array halves{data[0], data[1], data[4], data[5],
                                        data[2], data[3], data[6], data[7]};
                std::memcpy(&bytes[to], halves.data(), 4);
                std::memcpy(&bytes[to + kHalfBytes], &halves[4], 4);
                uses[(to + kHalfBytes) / 8] = use;
            } else {
                std::memcpy(&bytes[to], data.data(), 4);
                std::memcpy(&bytes[to ^ 4U], &data[4], 4);
            }
        }
    }
    return fits;
}

bool Tmem::loadPalette(unsigned firstWord, unsigned entries, ByteView source) {
    for (std::size_t entry = 0; entry < entries; ++entry) {
        const std::size_t word = (firstWord + entry) % kWords;
        // Four copies, so that four texels can be looked up at once.
        for (std::size_t i = 0; i < 8; ++i) {
            const std::size_t from = entry * 2 + i % 2;
            bytes[word * 8 + i] = from < source.size() ? source[from] : 0;
        }
        uses[word] = kPaletteEntry;
    }
    return firstWord >= kWords / 2 && firstWord + entries <= kWords;
}

}  // namespace n64opt::rdp
