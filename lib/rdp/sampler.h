// The RDP's texture unit. It is all inline, being the inner loop.
#pragma once

#include <algorithm>

#include "lib/image/lanes.h"
#include "lib/rdp/tmem.h"

namespace n64opt::rdp {

/// Reads that went wrong.
namespace fault {
inline constexpr unsigned kNotLoaded = 1;
inline constexpr unsigned kWrongRow = 2;
inline constexpr unsigned kNoPalette = 4;
}  // namespace fault

/// Samples one tile.
class Sampler {
public:
    Sampler() = default;
    Sampler(const Tmem& tmem, const Tile& tile, std::uint32_t highModes)
        : tmem_(&tmem),
          s_(tile.layout.s, tile.corners.left, tile.corners.right),
          t_(tile.layout.t, tile.corners.top, tile.corners.bottom),
          firstByte_(tile.layout.tmemWord * 8),
          rowBytes_(tile.layout.rowWords * 8),
          palette_(tile.layout.palette * 16),
          size_(tile.layout.size),
          withAlpha_(tile.layout.format == ImageFormat::IntensityAlpha),
          indexed_((highModes & high::kPalette) != 0),
          greyPalette_((highModes & high::kPaletteIa16) != 0),
          filter_((highModes & high::kBilinear) != 0),
          average_((highModes & high::kAverage) != 0),
          addressMask_(indexed_ || size_ == TexelSize::Bits32 ? Tmem::kHalfBytes - 1 : kTmemBytes - 1) {}

    /// `s` and `t` are in 32nds of a texel. The filter blends the three nearest texels, not four.
    [[nodiscard]] Int4 sample(int s, int t, unsigned& faults) const {
        const Taps x = s_.locate(s);
        const Taps y = t_.locate(t);
        if (!filter_) return fetch(x.near, y.near, faults);
        const auto weighted = [&](int column, int row, int weight) {
            return weight == 0 ? Int4{} : fetch(column, row, faults) * weight;
        };
        Int4 sum;
        if (average_ && x.fraction == 16 && y.fraction == 16) {
            sum = weighted(x.near, y.near, 8) + weighted(x.far, y.near, 8) + weighted(x.near, y.far, 8) +
                  weighted(x.far, y.far, 8);
        } else if (x.fraction + y.fraction < 32) {
            sum = weighted(x.near, y.near, 32 - x.fraction - y.fraction) +
                  weighted(x.far, y.near, x.fraction) + weighted(x.near, y.far, y.fraction);
        } else {
            sum = weighted(x.far, y.far, x.fraction + y.fraction - 32) +
                  weighted(x.near, y.far, 32 - x.fraction) + weighted(x.far, y.near, 32 - y.fraction);
        }
        return (sum + 16) >> 5;
    }

    /// Copy mode neither clamps nor filters.
    [[nodiscard]] Int4 copy(int s, int t, unsigned& faults) const {
        return fetch(s_.wrap(s_.relative(s) >> 5), t_.wrap(t_.relative(t) >> 5), faults);
    }

private:
    struct Taps {
        int near;
        int far;
        int fraction;
    };

    struct Axis {
        int shiftRight = 0;
        int shiftLeft = 0;
        int origin = 0;
        int end = 0;
        int last = 0;
        int mask = -1;
        int mirrorBit = 0;
        bool clamps = true;

        Axis() = default;
        Axis(const TileAxis& axis, unsigned low, unsigned high)
            : shiftRight(axis.shift <= 10 ? static_cast<int>(axis.shift) : 0),
              shiftLeft(axis.shift <= 10 ? 0 : 16 - static_cast<int>(axis.shift)),
              origin(static_cast<int>(low) * 8),
              end(static_cast<int>(high) * 8),
              last(static_cast<int>((high / 4 - low / 4) & 0x3FFU)),
              mask(axis.mask == 0 ? -1 : (1 << std::min(axis.mask, 10U)) - 1),
              mirrorBit((axis.wrap & kTileMirror) != 0 ? mask + 1 : 0),
              clamps((axis.wrap & kTileClamp) != 0 || axis.mask == 0) {}

        [[nodiscard]] int relative(int coordinate) const {
            return static_cast<std::int16_t>(coordinate >> shiftRight << shiftLeft) - origin;
        }
        [[nodiscard]] int wrap(int texel) const { return ((texel & mirrorBit) != 0 ? ~texel : texel) & mask; }
        [[nodiscard]] Taps locate(int coordinate) const {
            int at = relative(coordinate);
            if (clamps) at = at + origin >= end ? last * 32 : std::max(at, 0);
            return {wrap(at >> 5), wrap((at >> 5) + 1), at & 31};
        }
    };

    [[nodiscard]] static Int4 grey(unsigned intensity, unsigned alpha) {
        const int i = static_cast<int>(intensity);
        return Int4{i, i, i, static_cast<int>(alpha)};
    }
    [[nodiscard]] Int4 sixteenBits(unsigned address, bool asGrey) const {
        const int word = loadBig<std::uint16_t>(&tmem_->bytes[address]);
        if (asGrey) return grey(word >> 8, word & 0xFF);
        // Each channel is moved to the top of a byte and its bits repeated below.
        const Int4 top = ((splat(word) & Int4{0xF800, 0x7C0, 0x3E, 1}) * Int4{1, 32, 1024, 0xF800}) >> 8;
        return top | top >> 5;
    }

    [[nodiscard]] Int4 fetch(int column, int row, unsigned& faults) const {
        const auto x = static_cast<unsigned>(column);
        const auto y = static_cast<unsigned>(row) & 0xFFU;
        const unsigned offset = size_ == TexelSize::Bits4 ? x / 2 : size_ == TexelSize::Bits8 ? x : x * 2;
        const unsigned address = ((firstByte_ + y * rowBytes_ + offset) ^ (y % 2 * 4)) & addressMask_;
        const unsigned use = tmem_->uses[address / 8];
        if ((use >> (y % 2) & 1U) == 0) [[unlikely]] {
            faults |= (use & (Tmem::kEvenRow | Tmem::kOddRow)) != 0 ? fault::kWrongRow : fault::kNotLoaded;
        }
        const unsigned byte = tmem_->bytes[address];
        const unsigned nibble = x % 2 == 0 ? byte >> 4U : byte & 15U;
        if (indexed_) {
            const unsigned word = Tmem::kWords / 2 + (size_ == TexelSize::Bits4 ? palette_ + nibble : byte);
            if (tmem_->uses[word] != Tmem::kPaletteEntry) [[unlikely]]
                faults |= fault::kNoPalette;
            return sixteenBits(word * 8, greyPalette_);
        }
        switch (size_) {
            case TexelSize::Bits4:
                return withAlpha_ ? grey(widen(nibble >> 1U, 3), (nibble & 1U) * 255)
                                  : grey(nibble * 17, nibble * 17);
            case TexelSize::Bits8:
                return withAlpha_ ? grey((byte >> 4U) * 17, (byte & 15U) * 17) : grey(byte, byte);
            case TexelSize::Bits16: return sixteenBits(address, withAlpha_);
            default: {
                const std::uint8_t* low = &tmem_->bytes[address];
                return Int4{low[0], low[1], low[Tmem::kHalfBytes], low[Tmem::kHalfBytes + 1]};
            }
        }
    }

    const Tmem* tmem_ = nullptr;
    Axis s_;
    Axis t_;
    unsigned firstByte_ = 0;
    unsigned rowBytes_ = 0;
    unsigned palette_ = 0;
    TexelSize size_ = TexelSize::Bits16;
    bool withAlpha_ = false;
    bool indexed_ = false;
    bool greyPalette_ = false;
    bool filter_ = false;
    bool average_ = false;
    unsigned addressMask_ = 0;
};

}  // namespace n64opt::rdp
