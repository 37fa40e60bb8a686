#include "lib/targets/f3dex/simulate/level_runtime.h"

#include "lib/runtime/n64opt_level_table.h"
#include "lib/targets/f3dex/gbi/codec.h"

namespace n64opt::f3dex {
namespace {

constexpr double kCpuCyclesPerMillisecond = 93750;

// The VR4300's clocks, fitted to traces of the MIPS build, which tests/runtime holds them to.
constexpr double kFrameCycles = 2500;
constexpr double kOcclusionPlaneCycles = 2300;
constexpr double kBoxTestCycles = 95;
constexpr double kBlockInViewCycles = 260;
constexpr double kBlockOccluderCycles = 45;
constexpr double kBlockDrawnCycles = 150;
constexpr double kSkyCycles = 4500;
constexpr double kSkyWindowCycles = 1700;

// Lines of the caches. One of data holds 16 bytes, and one of code 32.
constexpr double kCyclesPerLine = 45;
constexpr double kFixedLines = 320;
constexpr double kBlocksPerLineOfPvs = 128;
constexpr double kLinesPerBlockDrawn = 2.5;

CpuCycles estimateCpu(const N64optLevelResult& result, std::size_t blocks) {
    const double drawn = result.drawn;
    const double sky = result.windows > 0 ? kSkyCycles + kSkyWindowCycles * result.windows : 0;
    const double executing = kFrameCycles + kOcclusionPlaneCycles * result.occlusion.count +
                             kBoxTestCycles * result.tested +
                             (kBlockInViewCycles + kBlockOccluderCycles * result.occluders) * result.in_view +
                             kBlockDrawnCycles * drawn + sky;
    const double lines = kFixedLines + static_cast<double>(blocks) / kBlocksPerLineOfPvs + result.tested +
                         kLinesPerBlockDrawn * drawn;
    return {executing, kCyclesPerLine * lines};
}

}  // namespace

LevelDrawing drawLevel(ByteView binary, RuntimeOffsets tables, const targets::LevelView& view) {
    const N64optAsset level{&binary[tables.table], &binary[tables.calls], 0};
    const auto blocks = loadBig<std::uint32_t>(&binary[tables.table + 4 * LEVEL_FIRST_OCCLUDER]);
    std::vector<N64optScratch> scratch(blocks);
    LevelDrawing drawing;
    drawing.list.resize(std::size_t{8} * N64OPT_LEVEL_COMMANDS(blocks));
    const std::uint32_t flags =
        (view.culling ? 0U : N64OPT_NO_CULLING) | (view.fullDetail ? N64OPT_FULL_DETAIL : 0U);
    const N64optLevelFrame frame{&level,
                                 scratch.data(),
                                 drawing.list.data(),
                                 segmented(Frame::kDataSegment, 0),
                                 N64OPT_LEVEL_COMMANDS(blocks),
                                 0,
                                 flags};
    const N64optCamera camera = runtimeCamera(view.camera);
    n64opt_draw_level(&camera, &frame, &drawing.result);

    const N64optLevelResult& result = drawing.result;
    drawing.list.resize(result.bytes);
    drawing.cpu = estimateCpu(result, blocks);
    drawing.work = {
        .blocksDrawn = result.drawn,
        .boxesTested = result.tested,
        .occluders = result.occluders,
        .cpuMilliseconds = (drawing.cpu.executing + drawing.cpu.waiting) / kCpuCyclesPerMillisecond};
    return drawing;
}

Frame frameOf(AssetBytes asset, const LevelDrawing& drawing, const targets::LevelView& view) {
    // The runtime's commands go into the frame's own list. The matrices that they point at stay after them.
    const Bytes& list = drawing.list;
    gbi::CommandList commands;
    for (std::size_t at = 0; list[at] != gbi::EndList::kOpcode; at += 8) {
        const auto word = loadBig<std::uint64_t>(&list[at]);
        commands.push_back(gbi::decode(word, asset.microcode->family).value_or(gbi::RspNoOp{}));
    }
    const FrameSetup setup{.camera = view.camera, .background = view.background, .measureAll = true};
    Frame frame(asset, setup.onScreenOf(view.screen), commands, list);
    frame.work = drawing.work;
    return frame;
}

}  // namespace n64opt::f3dex
