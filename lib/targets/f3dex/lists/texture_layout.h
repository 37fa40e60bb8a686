// Textures as bytes in RDRAM, and as the commands that bring them into TMEM.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "lib/image/texture.h"
#include "lib/targets/f3dex/gbi/program.h"

namespace n64opt::f3dex {

/// One transfer into TMEM.
struct TmemTransfer {
    gbi::SetTextureImage image;
    gbi::SetTile tile;
    gbi::Command load;
};

/// A texture in a program.
struct TextureLayout {
    std::vector<TmemTransfer> texels;
    std::optional<TmemTransfer> palette;
    std::vector<gbi::SetTile> tiles;  ///< One to draw with for each mip, without its wrap modes.
    std::vector<gbi::SetTileSize> sizes;
    bool throughSegment = false;
};

/// Tile `mip` of a layout, with these wrap modes.
[[nodiscard]] gbi::SetTile wrappedTile(const TextureLayout& layout, std::size_t mip, Wraps wraps);

/// Adds each texture, and each palette, to a program once.
class TextureTable {
public:
    explicit TextureTable(gbi::Program& program) : program_(program) {}

    const TextureLayout& layoutOf(const Texture& texture);
    /// Of all the texels and palettes so far.
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    gbi::Address store(const Texture& texture, std::string_view kind, Bytes data, gbi::U32 reference);

    gbi::Program& program_;
    std::map<const Texture*, TextureLayout> layouts_;
    std::map<std::string, gbi::Address> stored_;
    std::set<std::string> exportedNames_;
    std::size_t bytes_ = 0;
};

}  // namespace n64opt::f3dex
