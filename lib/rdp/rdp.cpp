#include "lib/rdp/rdp.h"

#include <fmt/core.h>

#include "lib/rdp/commands.h"

namespace n64opt::rdp {
namespace {

constexpr U32 kBankBytes = 1U << 20U;
constexpr U32 kRdramBytes = 8 * kBankBytes;

std::uint8_t byteAt(std::uint64_t word, unsigned low) {
    return static_cast<std::uint8_t>(word >> low);
}

}  // namespace

Rdp::Rdp(const Memory& memory, const Options& options, Surfaces& surfaces, Meter& meter, ProblemLog& problems)
    : memory_(memory),
      options_(options),
      surfaces_(surfaces),
      meter_(meter),
      problems_(problems),
      syncs_(problems) {}

void Rdp::execute(std::uint64_t word) {
    if (finished_) problems_.report(Rule::Hang, "a command sent while the full sync runs may hang the RDP");
    if (opcodeOf(word) != FillRectangle::kOpcode && opcodeOf(word) != SetPrimitiveColor::kOpcode)
        meter_.changingState();
    switch (opcodeOf(word)) {
        case LoadSync::kOpcode: syncs_.loadSync(); return sync(clocks::kLoadSync);
        case TileSync::kOpcode: syncs_.tileSync(); return sync(clocks::kTileSync);
        case FullSync::kOpcode: finished_ = true; [[fallthrough]];
        case PipeSync::kOpcode: syncs_.pipeSync(); return sync(clocks::kPipeSync);
        case LoadBlock::kOpcode:
        case LoadTile::kOpcode: return loadTexture(word);
        case LoadPalette::kOpcode: return loadPalette(decodeAs<LoadPalette>(word));
        case FillRectangle::kOpcode: return rectangle(decodeAs<FillRectangle>(word).corners, {}, {});
        case SetPrimitiveColor::kOpcode:
            state_.primitive = decodeAs<SetPrimitiveColor>(word);
            pipeline_.setPrimitiveColor(state_.primitive);
            break;
        default: setState(word);
    }
    meter_.rdp(RdpWork::State, clocks::kCommandWord);
}

void Rdp::sync(int clocks) {
    meter_.rdp(RdpWork::Syncs, clocks);
}

void Rdp::setState(std::uint64_t word) {
    preparedFor_.reset();
    const auto color = fromRgba32(static_cast<U32>(word));
    switch (opcodeOf(word)) {
        // These need no pipe sync.
        case RdpNoOp::kOpcode: return;
        case SetPrimitiveDepth::kOpcode: state_.primitiveDepth = decodeAs<SetPrimitiveDepth>(word); return;
        case SetScissor::kOpcode: state_.scissor = decodeAs<SetScissor>(word).corners; return;
        case SetTextureImage::kOpcode: state_.textureImage = decodeAs<SetTextureImage>(word); return;
        case SetTile::kOpcode: {
            const auto layout = decodeAs<SetTile>(word);
            state_.tiles[layout.tile].layout = layout;
            return syncs_.changingTile(layout.tile);
        }
        case SetTileSize::kOpcode: {
            const auto size = decodeAs<SetTileSize>(word);
            state_.tiles[size.tile].corners = size.corners;
            return syncs_.changingTile(size.tile);
        }
        // The rest do.
        case SetOtherModes::kOpcode: state_.modes = decodeAs<SetOtherModes>(word); break;
        case SetCombiner::kOpcode: state_.combiner = unpackCombiner(word); break;
        case SetEnvironmentColor::kOpcode: state_.environment = color; break;
        case SetFogColor::kOpcode: state_.fog = color; break;
        case SetBlendColor::kOpcode: state_.blend = color; break;
        case SetFillColor::kOpcode: state_.fill = static_cast<U32>(word); break;
        case kKeyRedOpcode:
            state_.keyCenter[0] = byteAt(word, 8);
            state_.keyScale[0] = byteAt(word, 0);
            break;
        case kKeyGreenBlueOpcode:
            state_.keyCenter = {state_.keyCenter[0], byteAt(word, 24), byteAt(word, 8), 0};
            state_.keyScale = {state_.keyScale[0], byteAt(word, 16), byteAt(word, 0), 0};
            break;
        case kConvertOpcode:
            state_.k4 = static_cast<int>(word >> 9U & 0x1FFU);
            state_.k5 = static_cast<int>(word & 0x1FFU);
            break;
        default: setImage(word);
    }
    syncs_.changingPipeline();
}

void Rdp::setImage(std::uint64_t word) {
    const auto address = static_cast<U32>(word);
    if (address % 64 != 0)
        problems_.report(Rule::Misaligned, "a colour or Z image must start at a multiple of 64");
    if (address >= kRdramBytes)
        problems_.report(Rule::AddressRange, "the image lies beyond the console's 8 MB");
    if (opcodeOf(word) == SetDepthImage::kOpcode) {
        state_.depthImage = address;
        hasDepthImage_ = true;
    } else {
        state_.colorImage = decodeAs<SetColorImage>(word);
        hasColorImage_ = true;
    }
}

// ---- Loading TMEM ----

ByteView Rdp::textureBytes(std::size_t offset, std::size_t size) {
    const U32 image = state_.textureImage.address.offset;
    const U32 address = offsetOf(image + static_cast<U32>(offset));
    if (image % 64 >= 1 && image % 64 <= 7)
        problems_.report(Rule::Hang, "a load from an address of 1 to 7 modulo 64 hangs the RDP");
    if (image % 8 != 0) problems_.report(Rule::Misaligned, "the texture's address is not a multiple of 8");
    ByteView bytes = memory_.from(address);
    if (const Surface* drawn = surfaces_.holding(address);
        bytes.empty() && drawn != nullptr && options_.magnify == 1) {
        drawnTexture_ = drawn->bytes(address - drawn->address, size);
        bytes = drawnTexture_;
    }
    if (bytes.size() < size)
        problems_.report(Rule::AddressRange, fmt::format("the {} bytes to load lie outside the data", size));
    syncs_.loadingTmem();
    preparedFor_.reset();
    meter_.figures.rdp.loadedBytes += static_cast<Count>(size);
    return bytes;
}

void Rdp::loadTexture(std::uint64_t word) {
    const auto command = decodeAs<LoadTile>(word);
    const bool block = opcodeOf(word) == LoadBlock::kOpcode;
    const Corners& c = command.corners;
    const SetTextureImage& image = state_.textureImage;
    Tile& tile = state_.tiles[command.tile];
    syncs_.changingTile(command.tile);
    tile.corners = c;

    const U32 steps = block ? 1 : 4;
    const U32 left = c.left / steps;
    const U32 top = c.top / steps;
    if (c.right / steps < left || (!block && c.bottom / steps < top)) {
        return problems_.report(Rule::TileSetup, "the region to load runs backwards");
    }
    if (!block && image.size == TexelSize::Bits4)
        return problems_.report(Rule::Hang, "LoadTile from a 4-bit image hangs the RDP");
    const U32 texels = c.right / steps - left + 1;
    if (block && texels > 2048)
        return problems_.report(Rule::TmemOverflow, "LoadBlock moves 2048 texels at most");

    const U32 bits = bitsOf(image.size);
    const U32 rowBytes = (texels * bits + 7) / 8;
    const TmemLoad load{image.size,
                        tile.layout.tmemWord,
                        tile.layout.rowWords,
                        block ? 1 : c.bottom / steps - top + 1,
                        (rowBytes + 7) / 8,
                        image.width * bits / 8,
                        c.bottom,
                        block};
    if (block) checkRowStep(load.rowStep, load.wordsPerRow, problems_);
    const ByteView source = textureBytes(top * load.sourceStride + left * bits / 8,
                                         (load.rows - 1) * load.sourceStride + rowBytes);
    if (!state_.tmem.load(load, source))
        problems_.report(Rule::TmemOverflow, "the load runs past the end of TMEM and wraps");

    ++meter_.figures.rdp.textureLoads;
    meter_.rdp(RdpWork::TextureLoads, clocks::kLoad + (load.rows - 1) * clocks::kLoadPerRow +
                                          clocks::kLoadPerByte * 8 * load.rows * load.wordsPerRow);
}

void Rdp::loadPalette(const LoadPalette& command) {
    syncs_.changingTile(command.tile);
    if (command.last < command.first)
        return problems_.report(Rule::Hang, "a palette range that runs backwards hangs the RDP");
    if (state_.textureImage.size == TexelSize::Bits4)
        return problems_.report(Rule::Hang, "LoadTLUT from a 4-bit image hangs the RDP");
    const U32 entries = command.last - command.first + 1;
    const ByteView source = textureBytes(std::size_t{command.first} * 2, std::size_t{entries} * 2);
    if (!state_.tmem.loadPalette(state_.tiles[command.tile].layout.tmemWord, entries, source)) {
        problems_.report(Rule::TmemOverflow, "a palette must lie in the upper half of TMEM");
    }
    ++meter_.figures.rdp.paletteLoads;
    meter_.rdp(RdpWork::TextureLoads, clocks::kLoad + clocks::kPerPaletteEntry * entries);
}

// ---- Before drawing ----

void Rdp::mayDraw(const Carries& carries) {
    if (finished_) problems_.report(Rule::Hang, "a command sent while the full sync runs may hang the RDP");
    if (preparedFor_ != carries) prepare(carries);
    syncs_.drew(tilesInUse_);
    meter_.drawing(problems_.address());
}

void Rdp::prepare(const Carries& carries) {
    preparedFor_ = carries;
    checkDrawing(state_, carries, problems_);
    tilesInUse_ = carries.texture ? tilesUsed(state_, carries) : 0;
    if (!hasColorImage_ || (state_.usesDepth() && !hasDepthImage_)) {
        problems_.report(Rule::AddressRange,
                         hasColorImage_ ? "no Z image was set" : "no colour image was set");
    }

    // One more column and row than the scissor: the RDP walks the pixel on its edge, and covers none of it.
    const int magnify = options_.magnify;
    const int width = static_cast<int>((state_.colorImage.width - 1) % 1024 + 1) * magnify;
    const int rows = static_cast<int>((state_.scissor.bottom + 3) / 4) * magnify;
    const int reach = static_cast<int>(state_.scissor.right / 4 + 1) * magnify;
    const U32 address = state_.colorImage.address.offset;
    color_ = &surfaces_.at(address, width, rows, reach, nullptr);
    color_->size = state_.colorImage.size;
    if (options_.overdraw) color_->overdraw.resize(color_->pixels.size());
    if (!hasDepthImage_ || address != state_.depthImage) lastDrawn_ = color_;
    Surface* depth =
        state_.usesDepth() ? &surfaces_.at(state_.depthImage, width, rows, reach, color_) : nullptr;

    const RunKind kind{.twoCycle = state_.twoCycle(),
                       .colorRead = state_.low(low::kImageRead),
                       .depthRead = state_.low(low::kDepthCompare),
                       .colorWrite = true,
                       .depthWrite = state_.low(low::kDepthUpdate),
                       .depthSharesBank = address / kBankBytes == state_.depthImage / kBankBytes,
                       .video = options_.video};
    pipeline_.colors = options_.colors;
    pipeline_.configure(state_, carries, *color_, depth, runTable(kind));
}

}  // namespace n64opt::rdp
