#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lib/rdp/meter.h"
#include "lib/rdp/rdp.h"
#include "lib/targets/f3dex/gbi/codec.h"
#include "lib/targets/f3dex/rsp/rsp_costs.h"
#include "lib/targets/f3dex/rsp/task.h"
#include "lib/targets/f3dex/rsp/vertex_unit.h"

namespace n64opt::f3dex {

/// The microcode, command by command. rsp.cpp follows the lists and books the time; rsp_state.cpp loads
/// matrices, lights and vertices; rsp_triangles.cpp culls and clips.
class Rsp {
public:
    Rsp(const Task& task, const rdp::Options& options, rdp::Rdp& rdp, rdp::Meter& meter,
        rdp::ProblemLog& problems);
    void run();

private:
    using U32 = std::uint32_t;
    enum class Overlay : std::uint8_t { Clipping, Lighting };
    /// F3DEX3 drops the loads of a material that runs twice in a row.
    enum class MaterialRun : std::uint8_t { None, First, Repeat };

    /// A place in a list, as the list was addressed and where that is.
    struct Position {
        U32 segmented;
        U32 physical;
    };

    template <class T>
    [[nodiscard]] T as(std::uint64_t word) const {
        return gbi::decodeFor<T>(microcode_.family, word);
    }

    // rsp.cpp
    [[nodiscard]] bool overTime() const;
    [[nodiscard]] bool fetch(std::uint64_t& word);
    void execute(std::uint64_t word);
    void executeRdpCommand(std::uint64_t word);
    void reject(std::uint64_t word);
    void call(const gbi::CallList& command);
    void jump(U32 address, int cycles, U32 skippedBytes = 0);
    void endList(int cycles, U32 skippedBytes = 0);
    void cullList(const gbi::CullList& command);
    void branchIfNearer(const gbi::BranchIfNearer& command);
    void startFetch(int cycles, U32 skippedBytes);
    [[nodiscard]] U32 physical(U32 address);
    [[nodiscard]] const std::uint8_t* read(U32 address, U32 bytes);
    void transfer(rdp::RspWork work, Transfer transfer);
    void needOverlay(Overlay overlay);
    void emit(U32 bytes, int flushCycles);
    void flush();
    void forward(std::uint64_t word, int cycles);

    // rsp_state.cpp
    void setMatrix(const gbi::SetMatrix& command);
    void popMatrix(const gbi::PopMatrix& command);
    void moveWord(const gbi::MoveWord& command);
    void moveMemory(const gbi::MoveMemory& command);
    void loadVertices(const gbi::LoadVertices& command);
    void chargeVertices(U32 count);
    void modifyVertex(const gbi::ModifyVertex& command);
    [[nodiscard]] Slot* loadedSlot(U32 index);

    // rsp_triangles.cpp
    void submit(const gbi::Slots& slots);
    void snake(std::uint64_t word);
    void draw(const std::array<const Slot*, 3>& corners, const Slot& provoking, rdp::RspWork work);
    void clip(const std::array<const Slot*, 3>& corners);
    [[nodiscard]] rdp::Carries carries() const;

    const Task& task_;
    const rdp::Options& options_;
    const gbi::Microcode& microcode_;
    const RspCosts costs_;
    rdp::Rdp& rdp_;
    rdp::Meter& meter_;
    rdp::ProblemLog& problems_;

    bool running_ = true;
    Position next_{};
    std::vector<Position> returns_;
    int commandsFetched_ = kCommandsPerFetch;
    std::array<U32, 16> segments_;
    U32 segmentsSet_ = 1;
    Overlay overlay_ = Overlay::Clipping;
    U32 unsentBytes_ = 0;
    bool flushedBefore_ = false;
    rdp::Count dmaFreeAt_ = 0;

    VertexUnit unit_;
    std::array<Slot, gbi::kMostVertexSlots> slots_{};
    std::vector<glm::dmat4> matrixStack_;
    gbi::SetOtherModes otherModes_;
    U32 half1_ = 0;
    std::uint64_t rectangle_ = 0;
    MaterialRun materialRun_ = MaterialRun::None;
    U32 lastMaterial_ = 0;
};

}  // namespace n64opt::f3dex
