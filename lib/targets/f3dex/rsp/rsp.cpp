#include "lib/targets/f3dex/rsp/rsp.h"

#include <algorithm>

#include <fmt/core.h>

namespace n64opt::f3dex {
namespace {

using namespace gbi;

constexpr std::size_t kListStackDepth = 18;
/// Two seconds of a console's time: sixty times a slow frame.
constexpr Count kGiveUpAtCycles = 125'000'000;

// The assumed speed of a transfer.
constexpr int kDmaLatency = 30;
constexpr int kDmaBytesPerCycle = 4;

constexpr SetOtherModes kStartingModes{0x080CFF, 0};

}  // namespace

Rsp::Rsp(const Task& task, const Options& options, Rdp& rdp, Meter& meter, ProblemLog& problems)
    : task_(task),
      options_(options),
      microcode_(*task.microcode),
      costs_(costsOf(microcode_)),
      rdp_(rdp),
      meter_(meter),
      problems_(problems),
      segments_(task.segments),
      unit_(microcode_),
      otherModes_(kStartingModes) {
    for (std::size_t i = 0; i < segments_.size(); ++i) segmentsSet_ |= segments_[i] != 0 ? 1U << i : 0;
    unit_.magnify = options.magnify;
    if (microcode_.isF3dex3()) unit_.disableOcclusionPlane();
}

void Rsp::run() {
    problems_.running(task_.entry, 0);
    next_ = {task_.entry & ~7U, physical(task_.entry) & ~7U};
    bool measuring = false;
    std::uint64_t word = 0;
    while (running_) {
        if (task_.measured && next_.segmented == task_.measured->from && !measuring) {
            meter_.restart();
            dmaFreeAt_ = 0;
            measuring = true;
        }
        if (task_.measured && next_.segmented == task_.measured->to && measuring) meter_.stop(unsentBytes_);
        if (!fetch(word)) break;
        Figures& figures = meter_.figures;
        const Count before = figures.rsp.computeCycles;
        execute(word);
        if (options_.breakdown) {
            ++figures.byOpcode[opcodeOf(word)].count;
            figures.byOpcode[opcodeOf(word)].cycles += figures.rsp.computeCycles - before;
        }
        if (overTime()) {
            problems_.report(Rule::NeverEnds,
                             "the task is still running after two seconds; does a list loop?");
            break;
        }
    }
    meter_.stop(unsentBytes_);
}

bool Rsp::overTime() const {
    return meter_.figures.rsp.computeCycles > kGiveUpAtCycles ||
           meter_.figures.rdp.cycles > static_cast<double>(kGiveUpAtCycles * options_.magnify);
}

bool Rsp::fetch(std::uint64_t& word) {
    const ByteView bytes = task_.memory.from(next_.physical);
    if (bytes.size() < 8) {
        problems_.report(
            Rule::NeverEnds,
            fmt::format("the list runs out of the data at 0x{:08X} without an end command", next_.segmented));
        return false;
    }
    if (commandsFetched_ <= 0) startFetch(costs_.flow.refill, 0);
    --commandsFetched_;
    word = loadBig<std::uint64_t>(bytes.data());
    problems_.running(next_.segmented, word);
    next_.segmented += 8;
    next_.physical += 8;
    return true;
}

void Rsp::execute(std::uint64_t word) {
    const StateCosts& state = costs_.state;
    const auto mergeModes = [&](U32& modes, const auto& command, int cycles) {
        modes = (modes & ~command.mask()) | command.value;
        forward(encode(otherModes_, microcode_.family), cycles);
    };
    switch (opcodeOf(word)) {
        case TwoTriangles::kOpcode:
        case opcode::kQuad: {
            const auto pair = as<TwoTriangles>(word);
            meter_.rsp(RspWork::Triangles, kDispatchCycles + costs_.triangle.secondOfPair);
            submit(pair.second);
            return submit(pair.first);
        }
        case Triangle::kOpcode:
            meter_.rsp(RspWork::Triangles, kDispatchCycles);
            return submit(as<Triangle>(word).slots);
        case LoadVertices::kOpcode: return loadVertices(as<LoadVertices>(word));
        case ModifyVertex::kOpcode: return modifyVertex(as<ModifyVertex>(word));
        case CullList::kOpcode: return cullList(as<CullList>(word));
        case BranchIfNearer::kOpcode: return branchIfNearer(as<BranchIfNearer>(word));
        case CallList::kOpcode: return call(as<CallList>(word));
        case EndList::kOpcode: return endList(costs_.flow.end, as<EndList>(word).skippedBytes);
        case SetMatrix::kOpcode: return setMatrix(as<SetMatrix>(word));
        case PopMatrix::kOpcode: return popMatrix(as<PopMatrix>(word));
        case MoveWord::kOpcode: return moveWord(as<MoveWord>(word));
        case MoveMemory::kOpcode: return moveMemory(as<MoveMemory>(word));
        case RspNoOp::kOpcode: return meter_.rsp(RspWork::State, kDispatchCycles);
        case SetTexture::kOpcode:
            unit_.texture = as<SetTexture>(word);
            return meter_.rsp(RspWork::State, state.texture);
        case SetGeometryMode::kOpcode: {
            const auto change = as<SetGeometryMode>(word);
            unit_.geometryMode = (unit_.geometryMode & ~change.clear) | change.set;
            return meter_.rsp(RspWork::State, state.geometryMode);
        }
        case SetHighModes::kOpcode:
            return mergeModes(otherModes_.high, as<SetHighModes>(word), state.highModes);
        case SetLowModes::kOpcode: return mergeModes(otherModes_.low, as<SetLowModes>(word), state.lowModes);
        case SetOtherModes::kOpcode:
            otherModes_ = as<SetOtherModes>(word);
            return forward(word, state.otherModes);
        case Half1::kOpcode: half1_ = static_cast<U32>(word); return meter_.rsp(RspWork::State, state.half1);
        case TextureRectangle::kOpcode:
        case FlippedRectangle::kOpcode: rectangle_ = word; return meter_.rsp(RspWork::State, state.rectangle);
        case Half2::kOpcode:
            meter_.rsp(RspWork::State, state.half2);
            materialRun_ = MaterialRun::None;
            rdp_.textureRectangle(rectangle_, half1_, static_cast<U32>(word));
            return emit(16, costs_.output.afterCommand);
        case opcode::kSnake: return microcode_.isF3dex3() ? snake(word) : reject(word);
        case opcode::kRelativeSegment:
            if (!microcode_.isF3dex3()) return reject(word);
            meter_.rsp(RspWork::State, 9);
            return moveWord({MoveWord::Segment, as<MoveWord>(word).offset, physical(static_cast<U32>(word))});
        case opcode::kFlush:
            if (!microcode_.isF3dex3()) return reject(word);
            meter_.rsp(RspWork::Output, kDispatchCycles + costs_.output.afterCommand);
            return flush();
        default: return executeRdpCommand(word);
    }
}

void Rsp::executeRdpCommand(std::uint64_t word) {
    const StateCosts& state = costs_.state;
    switch (opcodeOf(word)) {
        case RdpNoOp::kOpcode:
        case LoadSync::kOpcode:
        case PipeSync::kOpcode:
        case TileSync::kOpcode:
        case FullSync::kOpcode: return forward(word, state.sync);
        case LoadBlock::kOpcode:
        case LoadTile::kOpcode:
        case LoadPalette::kOpcode:
            if (materialRun_ == MaterialRun::Repeat) return meter_.rsp(RspWork::State, kDispatchCycles + 4);
            return forward(word, state.load);
        case SetTextureImage::kOpcode:
        case SetColorImage::kOpcode:
        case SetDepthImage::kOpcode:
            if (microcode_.isF3dex3() && materialRun_ == MaterialRun::None) {
                materialRun_ = lastMaterial_ == next_.physical ? MaterialRun::Repeat : MaterialRun::First;
                lastMaterial_ = next_.physical;
            }
            return forward(word >> 32U << 32U | physical(static_cast<U32>(word)), state.image);
        case SetScissor::kOpcode: return forward(word, state.scissor);
        default: return opcodeOf(word) >= LoadSync::kOpcode ? forward(word, state.rdpCommand) : reject(word);
    }
}

void Rsp::reject(std::uint64_t word) {
    constexpr std::array<std::uint8_t, 4> kRealButUnmodelled{0x0A, 0xD5, 0xD6, 0xDD};
    meter_.rsp(RspWork::State, kDispatchCycles);
    if (std::ranges::count(kRealButUnmodelled, opcodeOf(word)) != 0) {
        problems_.report(Rule::NotSimulated, "the simulator skips this command");
    } else {
        problems_.report(Rule::BadCommand, fmt::format("{} has no such command", microcode_.name));
    }
}

// ---- Control flow ----

void Rsp::call(const CallList& command) {
    if (!command.branch) {
        if (returns_.size() == kListStackDepth) {
            problems_.report(Rule::ListStackOverflow, "lists nest more than 18 deep");
            running_ = false;
            return;
        }
        returns_.push_back(next_);
    }
    jump(command.address.offset, command.branch ? costs_.flow.branch : costs_.flow.call,
         command.skippedBytes);
}

void Rsp::jump(U32 address, int cycles, U32 skippedBytes) {
    if (read(address, 8) == nullptr) running_ = false;
    next_ = {address & ~7U, physical(address) & ~7U};
    materialRun_ = MaterialRun::None;
    startFetch(cycles, skippedBytes);
}

void Rsp::endList(int cycles, U32 skippedBytes) {
    materialRun_ = MaterialRun::None;
    if (!returns_.empty()) {
        next_ = returns_.back();
        returns_.pop_back();
        return startFetch(cycles, skippedBytes);
    }
    running_ = false;
    Transfer end = costs_.flow.lastEnd;
    if (unsentBytes_ == 0) end.cycles = costs_.flow.lastEndWithoutFlush;
    if (unsentBytes_ != 0 && !flushedBefore_) end.cycles += costs_.output.first;
    end.cycles += cycles - costs_.flow.end;
    transfer(RspWork::ListFlow, end);
    flush();
    if (!rdp_.finished())
        problems_.report(Rule::Hang, "the task ends without a full sync, so the game waits for ever");
}

void Rsp::cullList(const CullList& command) {
    if (command.first > command.last)
        problems_.report(Rule::VertexRange, "the range of slots runs backwards");
    unsigned beyond = outside::kFrustum;
    int cycles = 0;
    for (U32 index = command.first; index <= command.last && beyond != 0; ++index) {
        const Slot* slot = loadedSlot(index);
        beyond &= slot != nullptr ? slot->outside : 0;
        cycles += 6;
    }
    if (command.first <= command.last) static_cast<void>(loadedSlot(command.last));
    if (beyond == 0 || cycles == 0) return meter_.rsp(RspWork::ListFlow, 17 + cycles);
    endList(63 + cycles);
}

void Rsp::branchIfNearer(const BranchIfNearer& command) {
    const Slot* slot = loadedSlot(command.slot);
    double depth = 0;
    if (slot != nullptr) {
        depth = microcode_.branch == DepthTest::ClipW
                    ? std::floor(slot->clip.w)
                    : slot->screen.z * (microcode_.isF3dex3() ? 65536 : 2048);
    }
    if (slot != nullptr && depth < static_cast<std::int32_t>(command.depth))
        return jump(half1_, costs_.flow.depthBranchTaken);
    meter_.rsp(RspWork::ListFlow, costs_.flow.depthBranchNotTaken);
}

void Rsp::startFetch(int cycles, U32 skippedBytes) {
    const int skipped =
        microcode_.isF3dex3() ? std::min(static_cast<int>(skippedBytes / 8), kCommandsPerFetch - 1) : 0;
    commandsFetched_ = kCommandsPerFetch - skipped;
    transfer(RspWork::ListFlow,
             {cycles, commandsFetched_ * 8, costs_.flow.fetchWait - skipped * 8 / kDmaBytesPerCycle});
}

// ---- Memory ----

std::uint32_t Rsp::physical(U32 address) {
    const U32 segment = segmentOf(address);
    if ((segmentsSet_ >> segment & 1U) == 0)
        problems_.report(Rule::AddressRange, fmt::format("segment {} was never set", segment));
    return offsetOf(segments_[segment] + offsetOf(address));
}

const std::uint8_t* Rsp::read(U32 address, U32 bytes) {
    const U32 at = physical(address);
    if (at % 8 != 0)
        problems_.report(Rule::Misaligned,
                         "the address is not a multiple of 8, and the RSP drops its low bits");
    const ByteView data = task_.memory.from(at & ~7U);
    if (data.size() >= bytes && !data.empty()) return data.data();
    problems_.report(Rule::AddressRange,
                     fmt::format("the {} bytes at 0x{:08X} lie outside the data", bytes, address));
    return nullptr;
}

void Rsp::transfer(RspWork work, Transfer transfer) {
    RspFigures& figures = meter_.figures.rsp;
    // A flush that is still being written holds the DMA engine.
    figures.dmaWaitCycles += transfer.wait + std::max<Count>(0, dmaFreeAt_ - figures.cycles() - kDmaLatency);
    figures.dmaReadBytes += transfer.bytes;
    meter_.rsp(work, transfer.cycles);
}

void Rsp::needOverlay(Overlay overlay) {
    if (overlay == overlay_) return;
    overlay_ = overlay;
    transfer(RspWork::Overlays,
             overlay == Overlay::Clipping ? costs_.clippingOverlay : costs_.lightingOverlay);
}

// ---- Output ----

void Rsp::forward(std::uint64_t word, int cycles) {
    rdp_.execute(word);
    meter_.rsp(RspWork::State, cycles);
    emit(8, costs_.output.afterCommand);
}

void Rsp::emit(U32 bytes, int flushCycles) {
    meter_.figures.rdp.commandBytes += bytes;
    unsentBytes_ += bytes;
    if (unsentBytes_ < static_cast<U32>(costs_.output.flushAtBytes)) return;
    meter_.rsp(RspWork::Output, flushCycles + (flushedBefore_ ? 0 : costs_.output.first));
    flush();
}

void Rsp::flush() {
    RspFigures& figures = meter_.figures.rsp;
    if (options_.output != Output::Xbus) {
        figures.dmaWriteBytes += unsentBytes_;
        dmaFreeAt_ = figures.cycles() + kDmaLatency + unsentBytes_ / kDmaBytesPerCycle;
    }
    meter_.handOver(unsentBytes_);
    unsentBytes_ = 0;
    flushedBefore_ = true;
}

}  // namespace n64opt::f3dex
