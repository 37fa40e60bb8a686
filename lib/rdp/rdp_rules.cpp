#include "lib/rdp/rdp_rules.h"

#include <fmt/core.h>

namespace n64opt::rdp {
namespace {

void checkHangs(const RdpState& state, ProblemLog& problems) {
    const TexelSize size = state.colorImage.size;
    if (state.cycleType() == high::kFill) {
        const bool writesDepth = state.low(low::kDepthUpdate) && !state.low(low::kPrimitiveDepth);
        if (state.low(low::kImageRead | low::kDepthCompare) || writesDepth) {
            problems.report(Rule::Hang, "fill mode hangs with a render mode that reads the image or uses Z");
        }
        if (size == TexelSize::Bits4) problems.report(Rule::Hang, "fill mode hangs on a 4-bit image");
    } else if (state.cycleType() == high::kCopy) {
        if (size == TexelSize::Bits32) problems.report(Rule::Hang, "copy mode hangs on a 32-bit image");
        if (state.scissor.left != 0)
            problems.report(Rule::Hang, "copy mode hangs unless the scissor's left edge is 0");
    }
}

void checkCombiner(const RdpState& state, const Carries& carries, ProblemLog& problems) {
    const auto hazard = [&](bool present, std::string_view message) {
        if (present) problems.report(Rule::CombinerHazard, message);
    };
    const CombinerCycle& first = state.combiner[state.twoCycle() ? 0 : 1];
    const CombinerCycle& last = state.combiner[1];
    hazard(first.reads(CombinerInput::Combined),
           "COMBINED in the first or only cycle reads the previous pixel");
    if (state.twoCycle()) {
        hazard(last.reads(CombinerInput::Texel1), "TEXEL1 in the second cycle reads the next pixel's texel");
        // Only a first cycle that subtracts or adds can leave the range that the multiplier takes.
        const auto overflows = [](const Equation& e) {
            return e[2] != CombinerInput::Zero ? e[1] != e[3] : e[3] == CombinerInput::One;
        };
        hazard((last.color[2] == CombinerInput::Combined && overflows(first.color)) ||
                   (last.alpha[2] == CombinerInput::Combined && overflows(first.alpha)),
               "COMBINED as the multiplier turns negative from 256 up");
    } else {
        hazard(first.reads(CombinerInput::Texel1), "TEXEL1 in one-cycle mode reads the next pixel's TEXEL0");
        hazard(state.combiner[0] != last,
               "one-cycle mode runs the combiner's second slot, which differs from the first");
        hazard(state.high(high::kMipmaps) && carries.maxMip > 0, "mip-maps need two-cycle mode");
    }
    const bool textured = state.readsTexture(0) || state.readsTexture(1);
    hazard(textured && !carries.texture,
           "the combiner reads a texel, and the primitive has no texture coordinates");
    hazard(state.combines(CombinerInput::Shade) && !carries.shade,
           "the combiner reads the shade, and the primitive has none");
    hazard(state.usesDepth() && !carries.depth && !state.low(low::kPrimitiveDepth),
           "the render mode uses Z, and the primitive has none");
}

void checkTile(const RdpState& state, const SetTile& tile, ProblemLog& problems) {
    const bool indexed = tile.format == ImageFormat::Indexed;
    if (indexed != state.high(high::kPalette)) {
        problems.report(Rule::TileSetup, indexed ? "a CI texture needs palette mode on"
                                                 : "palette mode is on, and the texture is not CI");
    }
    if (tile.format == ImageFormat::Yuv) {
        problems.report(Rule::NotSimulated, "the simulator does not convert YUV textures");
    } else if (!state.bypasses() && !state.high(4U << 9U)) {
        problems.report(Rule::TileSetup, "texels are converted as if they were YUV; set G_TC_FILT");
    }
    if ((indexed || tile.size == TexelSize::Bits32) && tile.tmemWord >= Tmem::kWords / 2) {
        problems.report(Rule::TmemOverflow, "CI and RGBA32 textures must start in the lower half of TMEM");
    }
}

}  // namespace

void SyncTracker::changingPipeline() {
    if (pipe_) problems_.report(Rule::MissingSync, "needs a pipe sync after the drawing before it");
    pipe_ = false;
}

void SyncTracker::changingTile(unsigned tile) {
    if ((tiles_ >> tile & 1U) != 0)
        problems_.report(Rule::MissingSync,
                         fmt::format("needs a tile sync after the drawing that used tile {}", tile));
    tiles_ &= ~(1U << tile);
}

void SyncTracker::loadingTmem() {
    if (tmem_) problems_.report(Rule::MissingSync, "needs a load sync after the textured drawing before it");
    tmem_ = false;
}

unsigned tilesUsed(const RdpState& state, const Carries& carries) {
    unsigned fromFirst = (state.readsTexture(0) ? 1U : 0U) | (state.readsTexture(1) ? 2U : 0U);
    if (fromFirst != 0 && state.twoCycle() && state.high(high::kMipmaps)) {
        fromFirst = (2U << (carries.maxMip + (state.high(high::kDetail) ? 1 : 0))) - 1;
    }
    return (fromFirst << carries.tile | fromFirst >> (8 - carries.tile)) & 0xFFU;
}

void checkDrawing(const RdpState& state, const Carries& carries, ProblemLog& problems) {
    checkHangs(state, problems);
    if (!state.bypasses()) checkCombiner(state, carries, problems);
    if (!state.bypasses() && state.high(high::kChromaKey))
        problems.report(Rule::NotSimulated, "the simulator does not key by colour");
    const unsigned tiles = carries.texture ? tilesUsed(state, carries) : 0;
    for (unsigned tile = 0; tile < 8; ++tile) {
        if ((tiles >> tile & 1U) != 0) checkTile(state, state.tiles[tile].layout, problems);
    }
}

void checkRowStep(unsigned rowStep, unsigned words, ProblemLog& problems) {
    if (rowStep == 0) return;
    // The command does not hold the width, so any width that gives this step will do.
    bool anyWidth = false;
    for (unsigned width = (2048 + rowStep - 1) / rowStep;
         width <= Tmem::kWords && blockRowStep(width) == rowStep; ++width) {
        if (blockLoadIsExact(width, words)) return;
        anyWidth = true;
    }
    if (anyWidth)
        problems.report(Rule::LoadBlockWidth, "LoadBlock loses count of rows of this width; use LoadTile");
}

}  // namespace n64opt::rdp
