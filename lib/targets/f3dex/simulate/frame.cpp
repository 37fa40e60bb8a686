#include "lib/targets/f3dex/simulate/frame.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>

#include "lib/targets/f3dex/gbi/walk.h"
#include "lib/targets/f3dex/lists/lights.h"
#include "lib/targets/f3dex/lists/render_state.h"
#include "lib/targets/f3dex/rsp/simulator.h"

namespace n64opt::f3dex {
namespace {

using namespace gbi;

constexpr U32 kFrameSegment = 15;
constexpr U32 kFrameAddress = 0x010000;
constexpr U32 kColorImage = 0x100000;
constexpr U32 kDepthImage = 0x200000;
constexpr U32 kNoDither = high::kAlphaDitherOff | high::kColorDitherOff;

/// A power of two that brings the camera's range to a few thousand units. Clip coordinates saturate at 32767,
/// and a matrix loses precision as it shrinks.
double stageScale(const FrameSetup& setup) {
    const Camera& camera = setup.camera;
    const double widening = std::max(1.0, camera.focalLength() / kScreenHeight);
    // The model's origin is projected too, when the RSP multiplies the matrices.
    const double origin =
        glm::length(camera.target) * std::max(1.5, 2 * camera.focalLength() / setup.height) + 1;
    const double most = std::min({8192 / (camera.far * widening), 24000 / origin, 16384.0});
    return std::exp2(std::floor(std::log2(most)));
}

glm::dmat4 viewProjection(const FrameSetup& setup, double scale) {
    const Camera& camera = setup.camera;
    const auto [right, up, back] = camera.axes();
    glm::dmat4 view(glm::transpose(glm::dmat3(right, up, back)));
    view[3].z = -glm::distance(camera.eye, camera.target) * scale;
    const double near = camera.near * scale;
    const double x = near * setup.width / 2 / camera.focalLength();
    const double y = near * setup.height / 2 / camera.focalLength();
    return glm::frustum(-x, x, -y, y, near, camera.far * scale) * view;
}

Bytes viewport(const FrameSetup& setup, const Microcode& microcode) {
    const int x = setup.width * 2;
    const int y = setup.height * 2;
    const int z = microcode.maxScreenZ() / 2;
    Bytes bytes;
    for (const int value : {x, microcode.isF3dex3() ? -y : y, z, 0, x, y, z, 0})
        appendBig(bytes, static_cast<std::int16_t>(value));
    return bytes;
}

void clearImages(CommandList& list, const FrameSetup& setup) {
    const auto width = static_cast<U32>(setup.width);
    const auto height = static_cast<U32>(setup.height);
    list.emplace_back(SetScissor{{0, 0, width * 4, height * 4}});
    list.emplace_back(SetDepthImage{{kDepthImage}});
    list.emplace_back(SetOtherModes{high::kFill | kNoDither, 0});
    for (const auto& [image, value] :
         {std::pair<U32, U32>{kDepthImage, 0xFFFC}, {kColorImage, toRgba16(setup.background)}}) {
        list.emplace_back(SetColorImage{ImageFormat::Rgba, TexelSize::Bits16, width, {image}});
        list.emplace_back(SetFillColor{value * 0x10001});
        list.emplace_back(FillRectangle{{0, 0, (width - 1) * 4, (height - 1) * 4}});
        list.emplace_back(PipeSync{});
    }
}

std::string nameOfAddress(U32 address) {
    return fmt::format("at 0x{:08X}", address);
}

void setStandardState(CommandList& list) {
    const RenderState standard = standardState();
    list.emplace_back(SetOtherModes{standard.pipeline.high | kNoDither, standard.pipeline.low});
    list.emplace_back(SetCombiner{standard.pipeline.combiner});
    list.emplace_back(SetGeometryMode{geometry::kAll, standard.geometry});
    list.emplace_back(SetTexture{});
    // Other converters' lists expect these to be white.
    list.emplace_back(SetEnvironmentColor{~0U});
    list.emplace_back(SetPrimitiveColor{~0U});
}

}  // namespace

glm::dmat4 modelViewOf(const FrameSetup& setup) {
    glm::dmat4 matrix(stageScale(setup));
    matrix[3] = glm::dvec4(-setup.camera.target * stageScale(setup), 1);
    return matrix;
}

Task taskFor(AssetBytes asset) {
    Task task;
    task.microcode = asset.microcode;
    task.memory.map(Frame::kAssetAddress, asset.bytes);
    task.segments[kAssetSegment] = Frame::kAssetAddress;
    task.entry = segmented(kAssetSegment, 0);
    return task;
}

Frame::Frame(AssetBytes asset, const FrameSetup& setup, std::uint32_t entry)
    : Frame(asset, setup, CommandList{CallList{{segmented(kAssetSegment, entry)}}}) {}

Frame::Frame(AssetBytes asset, const FrameSetup& setup, const CommandList& drawing, const Bytes& data)
    : asset_(asset) {
    const double scale = stageScale(setup);
    const auto perspNorm =
        static_cast<U32>(std::clamp(131072 / ((setup.camera.near + setup.camera.far) * scale), 4.0, 65535.0));

    Program program{asset.microcode, {{"frame", CommandList{}}}, {}};
    CommandList list{MoveWord{MoveWord::Segment, 0, 0}};
    clearImages(list, setup);
    list.emplace_back(MoveMemory{program.add({"viewport", viewport(setup, *asset.microcode)}), 16,
                                 MoveMemory::Viewport, 0});
    list.emplace_back(asset.microcode->isF3dex3() ? MoveWord{MoveWord::Effects, 0x8006, perspNorm}
                                                  : MoveWord{MoveWord::PerspNorm, 0, perspNorm});
    list.emplace_back(SetMatrix{program.add({"projection", Matrix::from(viewProjection(setup, scale))}),
                                SetMatrix::kProjection | SetMatrix::kLoad});
    list.emplace_back(SetMatrix{program.add({"model", Matrix::from(modelViewOf(setup))}), SetMatrix::kLoad});
    setLights(OwnLights::All, list, program);
    setStandardState(list);

    const auto here = [&] { return segmented(kFrameSegment, static_cast<U32>(list.size() * 8)); };
    const U32 from = here();
    const Address stored = program.add({"data", data});
    list.insert(list.end(), drawing.begin(), drawing.end());
    if (!setup.measureAll) measured_ = {from, here()};
    list.emplace_back(FullSync{});
    list.emplace_back(EndList{});
    program.symbols[0].contents = std::move(list);
    Binary binary = link(program, kFrameSegment);
    dataAt_ = binary.offsetOf(stored);
    bytes_ = std::move(binary.bytes);
}

Task Frame::task() const {
    Task task = taskFor(asset_);
    task.memory.map(kFrameAddress, bytes_);
    task.segments[kFrameSegment] = kFrameAddress;
    if (dataAt_ < bytes_.size()) task.segments[kDataSegment] = kFrameAddress + dataAt_;
    task.entry = segmented(kFrameSegment, 0);
    task.measured = measured_;
    return task;
}

rdp::Result Frame::simulate(const rdp::Options& options) const {
    if (!options.breakdown || asset_.materials == nullptr) return f3dex::simulate(task(), options);
    rdp::Options byMaterial = options;
    for (const auto& range : *asset_.materials)
        byMaterial.batchStarts.push_back(segmented(kAssetSegment, range.first));
    return f3dex::simulate(task(), byMaterial);
}

std::string Frame::materialAt(std::uint32_t address) const {
    if (asset_.materials == nullptr || segmentOf(address) != kAssetSegment) return nameOfAddress(address);
    const auto after = asset_.materials->upper_bound(offsetOf(address));
    return after == asset_.materials->begin() ? nameOfAddress(address) : std::prev(after)->second;
}

Bytes Frame::asFile() const {
    // The asset keeps its alignment to 64 bytes, which one of the RDP's hangs depends on.
    const auto assetAt = static_cast<U32>(roundUp(bytes_.size(), 64));
    Bytes flat = bytes_;
    flat.resize(assetAt);
    flat.insert(flat.end(), asset_.bytes.begin(), asset_.bytes.end());

    std::vector<U32> entries;
    const auto relocate = [&](U32 command) {
        const auto address = loadBig<U32>(&flat[command + 4]);
        if (segmentOf(address) == kFrameSegment)
            storeBig(&flat[command + 4], segmented(kAssetSegment, offsetOf(address)));
        if (segmentOf(address) == kDataSegment && dataAt_ < bytes_.size())
            storeBig(&flat[command + 4], segmented(kAssetSegment, dataAt_ + offsetOf(address)));
        if (segmentOf(address) != kAssetSegment) return;
        storeBig(&flat[command + 4], address + assetAt);
        if (command < assetAt && flat[command] == CallList::kOpcode) entries.push_back(offsetOf(address));
    };
    for (const U32 command : reachablePointers(bytes_, kFrameSegment, std::array{0U})) relocate(command);
    for (const U32 command : reachablePointers(asset_.bytes, kAssetSegment, entries))
        relocate(assetAt + command);
    return flat;
}

rdp::Result StoredFrame::simulate(const rdp::Options& options) const {
    return f3dex::simulate(taskFor({bytes_, microcode_}), options);
}

std::string StoredFrame::materialAt(std::uint32_t address) const {
    return nameOfAddress(address);
}

Box measureBounds(AssetBytes asset, std::uint32_t entry) {
    // This camera leaves the model at its own scale, so the list's own matrices lose no precision.
    const FrameSetup setup{.camera = {{0, 0, 1000}, {}, 90, 10, 8000}};
    const Frame frame(asset, setup, entry);
    const rdp::Figures figures = frame.simulate({.picture = false, .breakdown = true}).figures;
    if (figures.lowest.x > figures.highest.x) return {};
    const glm::dmat4 toModel = glm::inverse(modelViewOf(setup));
    return {toModel * glm::dvec4(figures.lowest, 1), toModel * glm::dvec4(figures.highest, 1)};
}

}  // namespace n64opt::f3dex
