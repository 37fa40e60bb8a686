// The RSP's commands that load matrices, lights and vertices.
#include <algorithm>
#include <cstring>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "lib/targets/f3dex/rsp/rsp.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;

/// The SDK's usual 1024 bytes.
constexpr std::size_t kMatrixStackDepth = 16;
constexpr int kPushWait = 10;

// Where F3DEX3 keeps what `MoveWord::Effects` can write.
constexpr U32 kHalfWord = 0x8000;
constexpr U32 kPerspNormEffect = 0x06;
constexpr U32 kLastMaterialEffect = 0x16;

}  // namespace

void Rsp::setMatrix(const SetMatrix& command) {
    const bool projection = (command.flags & SetMatrix::kProjection) != 0;
    const bool load = (command.flags & SetMatrix::kLoad) != 0;
    Transfer cost = costs_.matrix.load;
    cost.cycles += load ? 0 : costs_.matrix.multiply;
    if ((command.flags & SetMatrix::kPush) != 0 && !projection) {
        if (microcode_.isF3dex3()) needOverlay(Overlay::Lighting);
        cost.cycles += costs_.matrix.push;
        cost.wait += kPushWait;
        meter_.figures.rsp.dmaWriteBytes += Matrix::kBytes;
        if (matrixStack_.size() >= kMatrixStackDepth) {
            problems_.report(Rule::MatrixStackOverflow,
                             "more than 16 matrices are pushed, over whatever follows the stack");
        }
        if (matrixStack_.size() < 64 * kMatrixStackDepth) matrixStack_.push_back(unit_.modelView);
    }
    transfer(RspWork::Matrices, cost);
    const std::uint8_t* data = read(command.address.offset, Matrix::kBytes);
    if (data == nullptr) return;
    glm::dmat4& target = projection ? unit_.projection : unit_.modelView;
    const glm::dmat4 matrix = Matrix::load(data).value();
    target = load ? matrix : fixedProduct(target, matrix);
    unit_.combinedValid = unit_.lightDirectionsValid = false;
}

void Rsp::popMatrix(const PopMatrix& command) {
    if (microcode_.isF3dex3()) needOverlay(Overlay::Lighting);
    const std::size_t count = std::min<std::size_t>(command.count, matrixStack_.size());
    if (count == 0) return meter_.rsp(RspWork::Matrices, costs_.matrix.popEmpty);
    transfer(RspWork::Matrices, costs_.matrix.pop);
    unit_.modelView = matrixStack_[matrixStack_.size() - count];
    matrixStack_.resize(matrixStack_.size() - count);
    unit_.combinedValid = unit_.lightDirectionsValid = false;
}

void Rsp::moveWord(const MoveWord& command) {
    meter_.rsp(RspWork::State, costs_.state.moveWord);
    const bool f3dex3 = microcode_.isF3dex3();
    const U32 value = command.value;
    if (f3dex3 && (command.index == MoveWord::ClipRatio || command.index > MoveWord::LightColor)) {
        return problems_.report(Rule::BadCommand, "F3DEX3 has no such word; was the list built for F3DEX2?");
    }
    switch (command.index) {
        case MoveWord::Segment:
            segments_[command.offset / 4 % 16] = value;
            segmentsSet_ |= 1U << (command.offset / 4 % 16);
            if (f3dex3 && command.offset == 0 && offsetOf(value) != 0)
                problems_.report(Rule::AddressRange, "F3DEX3 needs segment 0 to be 0");
            return;
        case MoveWord::LightCount: {
            const U32 most = f3dex3 ? 9 : 7;
            const U32 count = (value & 0xFFU) / unit_.lightBytes();
            if (count > most)
                problems_.report(Rule::BadCommand, fmt::format("there are {} lights at most", most));
            unit_.lightCount = std::min(count, most);
            unit_.lightDirectionsValid = false;
            return;
        }
        case MoveWord::LightColor:
            if (const U32 at = unit_.firstLight() + command.offset; at + 4 <= unit_.lightMemory.size()) {
                return storeBig(&unit_.lightMemory[at], value);
            }
            return problems_.report(Rule::BadCommand, "there is no such light");
        case MoveWord::Fog:
            unit_.fogScale = static_cast<std::int16_t>(value >> 16U);
            unit_.fogOffset = static_cast<std::int16_t>(value);
            return;
        case MoveWord::ClipRatio: unit_.clipRatio = std::abs(static_cast<std::int16_t>(value)); return;
        case MoveWord::ForceMatrix: unit_.combinedValid = value != 0; return;
        case MoveWord::PerspNorm: unit_.perspNorm = value & 0xFFFFU; return;
        case MoveWord::Effects:
            if (!f3dex3) break;
            if (command.offset == (kHalfWord | kPerspNormEffect)) unit_.perspNorm = value & 0xFFFFU;
            if (command.offset == kLastMaterialEffect) lastMaterial_ = 0;
            return;
    }
    problems_.report(Rule::NotSimulated, "the simulator ignores this word");
}

void Rsp::moveMemory(const MoveMemory& command) {
    const U32 bytes = roundUp(command.bytes, 8);
    Transfer cost = costs_.state.moveMemory;
    cost.wait += (static_cast<int>(bytes) - cost.bytes) / 4;
    cost.bytes = static_cast<int>(bytes);
    transfer(command.index == MoveMemory::ForcedMatrix ? RspWork::Matrices : RspWork::State, cost);
    const std::uint8_t* data = read(command.address.offset, bytes);
    if (data == nullptr) return;
    if (command.index == MoveMemory::Viewport && bytes == 16) {
        for (std::size_t i = 0; i < 8; ++i) unit_.viewport[i] = loadBig<std::int16_t>(data + 2 * i);
    } else if (command.index == MoveMemory::Lights && command.offset + bytes <= unit_.lightMemory.size()) {
        std::memcpy(&unit_.lightMemory[command.offset], data, bytes);
        // F3DEX2 keeps using the old direction until a matrix or the light count is set.
        if (microcode_.isF3dex3()) unit_.lightDirectionsValid = false;
    } else if (command.index == MoveMemory::ForcedMatrix && bytes == Matrix::kBytes &&
               !microcode_.isF3dex3()) {
        unit_.combined = Matrix::load(data).value();
    } else {
        problems_.report(Rule::NotSimulated, "the simulator ignores this transfer");
    }
}

void Rsp::chargeVertices(U32 count) {
    const VertexCosts& costs = costs_.vertex;
    PairCost cost = costs.unlit;
    const auto add = [&](bool applies, PairCost extra) {
        if (applies) cost = {cost.fixed + extra.fixed, cost.perPair + extra.perPair};
    };
    if (unit_.mode(geometry::kLighting)) {
        needOverlay(Overlay::Lighting);
        cost = costs.lit[unit_.lightCount];
        add(unit_.mode(geometry::kPackedNormals), costs.packedNormals);
        add(unit_.mode(geometry::kTextureGen),
            unit_.mode(geometry::kTextureGenLinear) ? costs.linearTextureGen : costs.textureGen);
        if (!unit_.lightDirectionsValid)
            meter_.rsp(RspWork::Matrices, costs.lightDirections[unit_.lightCount]);
    }
    add(unit_.mode(geometry::kFog), costs.fog);
    if (!unit_.combinedValid) meter_.rsp(RspWork::Matrices, costs.matrixProduct);

    const int n = static_cast<int>(count);
    const int wait = unit_.combinedValid ? 4 * std::max(0, n - costs.freeOfWait) : 0;
    transfer(RspWork::Vertices, {cost.fixed + cost.perPair * ((n + 1) / 2), n * 16, wait});
    meter_.figures.verticesLoaded += count;
    ++meter_.figures.vertexLoads;
}

void Rsp::loadVertices(const LoadVertices& command) {
    const U32 slots = microcode_.vertexSlots;
    materialRun_ = MaterialRun::None;
    chargeVertices(std::min(command.count, slots));
    if (command.count == 0 || command.first >= slots || command.count > slots - command.first) {
        return problems_.report(Rule::VertexRange,
                                fmt::format("the load does not fit the {} vertex slots", slots));
    }
    const bool lit = unit_.mode(geometry::kLighting);
    const U32 unmodelled = microcode_.isF3dex3()  ? geometry::kF3dex3Effects
                           : microcode_.clipsNear ? 0
                                                  : geometry::kPointLights;
    if (lit && unit_.mode(unmodelled))
        problems_.report(Rule::NotSimulated, "the simulator has directional and ambient light only");
    if (!unit_.combinedValid) unit_.combineMatrices();
    if (lit && !unit_.lightDirectionsValid) unit_.transformLights();

    const std::uint8_t* data = read(command.address.offset, command.count * Vertex::kBytes);
    if (data == nullptr) return;
    for (std::size_t i = 0; i < command.count; ++i) {
        const Vertex vertex = Vertex::load(data + i * Vertex::kBytes);
        slots_[command.first + i] = unit_.process(vertex);
        if (!options_.breakdown) continue;
        const glm::dvec3 placed(unit_.modelView *
                                glm::dvec4(vertex.position[0], vertex.position[1], vertex.position[2], 1));
        meter_.figures.lowest = glm::min(meter_.figures.lowest, placed);
        meter_.figures.highest = glm::max(meter_.figures.highest, placed);
    }
}

void Rsp::modifyVertex(const ModifyVertex& command) {
    meter_.rsp(RspWork::Vertices, costs_.state.modifyVertex);
    Slot* slot = loadedSlot(command.slot);
    if (slot == nullptr) return;
    const auto upper = static_cast<std::int16_t>(command.value >> 16U);
    const auto lower = static_cast<std::int16_t>(command.value);
    ScreenVertex& screen = slot->screen;
    switch (command.what) {
        case ModifyVertex::Color: screen.color = fromRgba32(command.value); return;
        case ModifyVertex::TexCoords:
            screen.s = upper;
            screen.t = lower;
            return;
        case ModifyVertex::ScreenXy:
            screen.x = upper * options_.magnify;
            screen.y = lower * options_.magnify;
            return;
        case ModifyVertex::ScreenZ:
            screen.z = command.value / (microcode_.isF3dex3() ? 65536.0 : 2048.0);
            return;
    }
    problems_.report(Rule::BadCommand, "a vertex has no such field");
}

Slot* Rsp::loadedSlot(U32 index) {
    if (index < microcode_.vertexSlots && slots_[index].loaded) return &slots_[index];
    if (index < microcode_.vertexSlots) {
        problems_.report(Rule::VertexNotLoaded, fmt::format("nothing was loaded into slot {}", index));
    } else {
        problems_.report(Rule::VertexRange, fmt::format("there is no slot {}; {} has {}", index,
                                                        microcode_.name, microcode_.vertexSlots));
    }
    return nullptr;
}

}  // namespace n64opt::f3dex
