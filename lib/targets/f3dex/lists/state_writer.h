#pragma once

#include <array>
#include <optional>

#include "lib/scene/host.h"
#include "lib/targets/f3dex/gbi/program.h"
#include "lib/targets/f3dex/lists/render_state.h"

namespace n64opt::f3dex {

/// Writes a list, remembering the state that it has set, so that it sends only what changes, behind the
/// shortest sync that covers it.
class StateWriter {
public:
    /// Nothing is known at the start, and the game may have just drawn something.
    StateWriter(const gbi::Microcode& microcode, const Host& host) : microcode_(&microcode), host_(host) {}

    gbi::CommandList commands;

    /// Before anything else, for a list that the game calls in this layer: leaves to the engine what it sets.
    void enterLayer(Layer layer);

    void use(const RenderState& state);
    void useGeometry(gbi::U32 geometry);
    /// For a list that moves: the matrix that vertices are loaded under. The first is pushed, for the list's
    /// end to pop, and each takes the place of the last.
    void pushBone(ClipFormat format);
    void useBone(std::uint32_t bone);
    /// A triangle or a list of them has been added to `commands`.
    void drew();

    /// A writer for a list that this one will call, perhaps many times or with the list culled: it starts
    /// with this one's state, and must `use` that state again before it ends.
    [[nodiscard]] StateWriter forSublist();
    /// For a list that follows any drawing in this state with any texture of this size and palette.
    [[nodiscard]] StateWriter withOtherTexels() const;

private:
    enum class Sync : std::uint8_t { None, Load, Tile, Pipe };

    void usePipeline(const PipelineState& state);
    void useTexture(const TextureLayout& texture, Wraps wraps);
    void transfer(const TmemTransfer& transfer);
    void setTile(const gbi::SetTile& tile);
    /// Queues a command that needs a sync before it if the resource it changes is in use.
    void change(const gbi::Command& command, Sync needed);

    const gbi::Microcode* microcode_;
    Host host_;
    gbi::U32 gamesGeometry_ = 0;
    std::optional<ClipFormat> posing_;
    std::optional<std::uint32_t> bone_;
    std::optional<gbi::U32> geometry_;
    std::optional<gbi::U32> primitiveColor_;
    std::optional<gbi::U32> high_;
    std::optional<gbi::U32> low_;
    std::optional<gbi::Combiner> combiner_;
    std::optional<gbi::SetTexture> textureOn_;
    std::optional<PipelineState> pipeline_;
    std::array<std::optional<gbi::SetTile>, 8> tiles_;
    std::array<std::optional<gbi::SetTileSize>, 8> tileSizes_;
    const TextureLayout* texelsLoaded_ = nullptr;
    std::optional<gbi::Address> paletteLoaded_;

    bool pipeBusy_ = true;
    bool tmemBusy_ = true;
    unsigned tilesBusy_ = 0xFF;
    gbi::CommandList queued_;
    Sync queuedSync_ = Sync::None;
};

}  // namespace n64opt::f3dex
