#include "lib/targets/f3dex/lists/texture_layout.h"

#include <bit>

#include <fmt/core.h>

#include "lib/image/texels.h"
#include "lib/scene/indexing.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;

// Loads use tiles of their own, so that nothing drawn is still using them.
constexpr U32 kTexelLoadTile = 7;
constexpr U32 kPaletteLoadTile = 6;
constexpr U32 kPaletteWord = 256;

ImageFormat imageFormatOf(const FormatTraits& traits) {
    if (traits.paletteSize > 0) return ImageFormat::Indexed;
    if (!traits.grey) return ImageFormat::Rgba;
    return traits.alphaBits > 0 ? ImageFormat::IntensityAlpha : ImageFormat::Intensity;
}

TexelSize texelSizeOf(const FormatTraits& traits) {
    return static_cast<TexelSize>(std::countr_zero(static_cast<unsigned>(traits.bits)) - 2);
}

/// `rowWords` and `tmemWord` are in TMEM, where RGBA32 takes half as many.
TmemTransfer transferOf(const SetTile& drawn, U32 rowBytes, U32 rows, Address address) {
    // LoadBlock counts 2048 texels at most and LoadTile hangs on 4-bit ones, so small texels go as 16-bit.
    const TexelSize size = std::max(drawn.size, TexelSize::Bits16);
    const U32 width = rowBytes * 8 / bitsOf(size);
    const SetTile tile{
        .format = drawn.format, .size = size, .tmemWord = drawn.tmemWord, .tile = kTexelLoadTile};
    if (blockLoadIsExact(rowBytes / 8, rowBytes / 8 * rows)) {
        return {{drawn.format, size, 1, address},
                tile,
                LoadBlock{kTexelLoadTile, {0, 0, width * rows - 1, blockRowStep(rowBytes / 8)}}};
    }
    TmemTransfer transfer{{drawn.format, size, width, address},
                          tile,
                          LoadTile{kTexelLoadTile, {0, 0, (width - 1) * 4, (rows - 1) * 4}}};
    transfer.tile.rowWords = drawn.rowWords;
    return transfer;
}

}  // namespace

SetTile wrappedTile(const TextureLayout& layout, std::size_t mip, Wraps wraps) {
    const auto axis = [&](Wrap wrap, U32 span) {
        const auto shift = static_cast<U32>(mip);
        // An axis of one texel has no mask to wrap with, and nothing to wrap to.
        if (wrap == Wrap::Clamp || span == 0) return TileAxis{kTileClamp, 0, shift};
        return TileAxis{wrap == Wrap::Mirror ? kTileMirror : 0, static_cast<U32>(std::bit_width(span / 4)),
                        shift};
    };
    const Corners& corners = layout.sizes[mip].corners;
    SetTile tile = layout.tiles[mip];
    tile.s = axis(wraps[0], corners.right - corners.left);
    tile.t = axis(wraps[1], corners.bottom - corners.top);
    return tile;
}

Address TextureTable::store(const Texture& texture, std::string_view kind, Bytes data, U32 reference) {
    // One that the game swaps is its own, and is exported under its image's name.
    const std::string own =
        texture.swapped
            ? fmt::format("{}_{}", identifierOf(texture.name.substr(0, texture.name.find('.'))), kind)
            : "";
    const auto [entry, added] =
        stored_.try_emplace(own + std::to_string(reference) + std::string(data.begin(), data.end()));
    if (added) {
        bytes_ += roundUp(data.size(), 8);
        const bool exported = texture.swapped && exportedNames_.insert(own).second;
        entry->second = program_.add({exported ? own : fmt::format("{}_{}", kind, stored_.size() - 1),
                                      std::move(data), exported, reference});
    }
    return entry->second;
}

const TextureLayout& TextureTable::layoutOf(const Texture& texture) {
    const auto [entry, added] = layouts_.try_emplace(&texture);
    TextureLayout& layout = entry->second;
    if (!added) return layout;

    const FormatTraits traits = traitsOf(texture.format);
    const Swap swap = texture.swapped.value_or(Swap{});
    layout.throughSegment = swap.texels != 0 || swap.palette != 0;
    U32 tmemWord = 0;
    for (const Image& mip : texture.mips) {
        const auto index = static_cast<U32>(layout.tiles.size());
        const auto rowBytes = static_cast<U32>(traits.rowBytes(mip.width));
        const SetTile tile{imageFormatOf(traits), texelSizeOf(traits),
                           rowBytes / (traits.bits == 32 ? 16 : 8), tmemWord, index};
        // Each mip-map's half-texel offset is its own, so it is in the tiles rather than the vertices.
        const U32 offset = texture.mips.size() > 1 ? 2 : 0;
        layout.tiles.push_back(tile);
        layout.sizes.push_back(
            {index, {offset, offset, offset + (mip.width - 1U) * 4, offset + (mip.height - 1U) * 4}});
        const Address address = store(texture, kTextureFormatNames[texture.format],
                                      encodeTexels(mip, texture.format, texture.palette), swap.texels);
        layout.texels.push_back(transferOf(tile, rowBytes, mip.height, address));
        tmemWord += tile.rowWords * mip.height;
    }
    if (traits.paletteSize > 0) {
        Bytes entries;
        for (const Rgba& color : texture.palette) appendBig(entries, toRgba16(color));
        layout.palette = {{ImageFormat::Rgba, TexelSize::Bits16, 1,
                           store(texture, "palette", std::move(entries), swap.palette)},
                          {.size = TexelSize::Bits4, .tmemWord = kPaletteWord, .tile = kPaletteLoadTile},
                          LoadPalette{kPaletteLoadTile, static_cast<U32>(texture.palette.size() - 1)}};
    }
    return layout;
}

}  // namespace n64opt::f3dex
