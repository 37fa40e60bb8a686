#include "lib/targets/f3dex/lists/state_writer.h"

#include <algorithm>
#include <utility>

#include "lib/targets/f3dex/engines/engine.h"
#include "lib/targets/f3dex/lists/rig_tables.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;

constexpr MoveWord kForgetLastMaterial{MoveWord::Effects, 0x16, ~0U};

/// Records the new value, and returns whether it is new.
template <class T>
bool update(std::optional<T>& known, const T& value) {
    return std::exchange(known, value) != value;
}

SetMatrix boneMatrix(std::uint32_t bone, U32 flags) {
    return {{segmented(kPoseSegment, bone * Matrix::kBytes)}, flags};
}

}  // namespace

void StateWriter::enterLayer(Layer layer) {
    if (!engineOf(host_).setsLayerModes()) return;
    low_ = restingState(host_, layer).pipeline.low;
    gamesGeometry_ = geometry::kDepth;
}

void StateWriter::use(const RenderState& state) {
    if (update(pipeline_, state.pipeline)) usePipeline(state.pipeline);
    useGeometry(state.geometry);
    if (state.primitiveColor && update(primitiveColor_, *state.primitiveColor))
        commands.emplace_back(SetPrimitiveColor{*state.primitiveColor});
}

void StateWriter::useGeometry(U32 geometry) {
    const U32 changed = geometry_ ? *geometry_ ^ geometry : ownedGeometryBits(*microcode_) & ~gamesGeometry_;
    geometry_ = geometry;
    if (changed != 0) commands.emplace_back(SetGeometryMode{changed & ~geometry, changed & geometry});
}

void StateWriter::pushBone(ClipFormat format) {
    posing_ = format;
    bone_ = 0;
    commands.emplace_back(
        boneMatrix(0, SetMatrix::kPush | (format == ClipFormat::Keys ? SetMatrix::kLoad : 0)));
}

void StateWriter::useBone(std::uint32_t bone) {
    if (!posing_ || !update(bone_, bone)) return;
    // The runtime has multiplied the model's own matrix into those of keys. Ready frames are without it.
    if (posing_ == ClipFormat::Frames) commands.emplace_back(PopMatrix{});
    commands.emplace_back(
        boneMatrix(bone, posing_ == ClipFormat::Keys ? SetMatrix::kLoad : SetMatrix::kPush));
}

void StateWriter::drew() {
    pipeBusy_ = true;
    if (pipeline_ && pipeline_->texture != nullptr) {
        tmemBusy_ = true;
        tilesBusy_ |= (1U << pipeline_->texture->tiles.size()) - 1;
    }
}

StateWriter StateWriter::forSublist() {
    // What the sublist may leave different is unknown, to it and to this list.
    drew();
    bone_.reset();
    primitiveColor_.reset();
    tiles_ = {};
    tileSizes_ = {};
    paletteLoaded_.reset();
    texelsLoaded_ = nullptr;
    tmemBusy_ = true;
    tilesBusy_ = 0xFF;
    StateWriter writer = *this;
    writer.commands.clear();
    return writer;
}

StateWriter StateWriter::withOtherTexels() const {
    StateWriter writer = *this;
    writer.drew();
    writer.pipeline_.reset();
    writer.texelsLoaded_ = nullptr;
    writer.commands.clear();
    return writer;
}

void StateWriter::change(const Command& command, Sync needed) {
    queued_.push_back(command);
    queuedSync_ = std::max(queuedSync_, needed);
}

void StateWriter::usePipeline(const PipelineState& state) {
    const Sync pipe = pipeBusy_ ? Sync::Pipe : Sync::None;
    if (update(high_, state.high)) change(ownedHighModes(host_, state.high), pipe);
    if (update(low_, state.low)) change(SetLowModes{0, 32, state.low}, pipe);
    if (update(combiner_, state.combiner)) change(SetCombiner{state.combiner}, pipe);
    SetTexture textureOn{.on = state.textureOn};
    if (state.texture != nullptr) {
        textureOn.maxMip = static_cast<U32>(state.texture->tiles.size() - 1);
        useTexture(*state.texture, state.wraps);
    }
    if (update(textureOn_, textureOn)) change(textureOn, Sync::None);

    if (queuedSync_ == Sync::Pipe) commands.emplace_back(PipeSync{});
    if (queuedSync_ == Sync::Tile) commands.emplace_back(TileSync{});
    if (queuedSync_ == Sync::Load) commands.emplace_back(LoadSync{});
    if (queuedSync_ >= Sync::Pipe) pipeBusy_ = false;
    if (queuedSync_ >= Sync::Tile) tilesBusy_ = 0;
    if (queuedSync_ >= Sync::Load) tmemBusy_ = false;
    commands.insert(commands.end(), queued_.begin(), queued_.end());
    queued_.clear();
    queuedSync_ = Sync::None;
}

void StateWriter::useTexture(const TextureLayout& texture, Wraps wraps) {
    // F3DEX3 skips the loads of a list that it has just run, though the game may have changed the segment.
    if (texture.throughSegment && microcode_->isF3dex3() && texelsLoaded_ != &texture)
        change(kForgetLastMaterial, Sync::None);
    if (texture.palette && update(paletteLoaded_, texture.palette->image.address)) transfer(*texture.palette);
    if (std::exchange(texelsLoaded_, &texture) != &texture) {
        for (const TmemTransfer& mip : texture.texels) transfer(mip);
        if (!texture.palette) paletteLoaded_.reset();  // It may have reached the upper half.
    }
    for (std::size_t mip = 0; mip < texture.tiles.size(); ++mip) {
        setTile(wrappedTile(texture, mip, wraps));
        if (update(tileSizes_[mip], texture.sizes[mip]))
            change(texture.sizes[mip], (tilesBusy_ >> mip & 1U) != 0 ? Sync::Tile : Sync::None);
    }
}

void StateWriter::transfer(const TmemTransfer& transfer) {
    // The load before this one may still be using the tile, if it is in the same change.
    const bool tileInUse = std::ranges::any_of(queued_, [&](const Command& command) {
        return std::holds_alternative<LoadBlock>(command) || std::holds_alternative<LoadTile>(command);
    });
    if (tileInUse) change(TileSync{}, Sync::None);
    change(transfer.image, Sync::None);
    setTile(transfer.tile);
    change(transfer.load, tmemBusy_ ? Sync::Load : Sync::None);
}

void StateWriter::setTile(const SetTile& tile) {
    if (update(tiles_[tile.tile], tile))
        change(tile, (tilesBusy_ >> tile.tile & 1U) != 0 ? Sync::Tile : Sync::None);
}

}  // namespace n64opt::f3dex
