#include <cmath>
#include <map>
#include <sstream>

#include "lib/targets/f3dex/gbi/program.h"
#include "lib/targets/f3dex/rsp/simulator.h"
#include "tests/support/f3dex.h"
#include "tests/support/reference.h"

namespace n64opt::test {
namespace {

using namespace gbi;
using rdp::MemoryModel;

constexpr std::array kParameters{&MemoryModel::access,           &MemoryModel::readLatency,
                                 &MemoryModel::hiddenTurnaround, &MemoryModel::rewriteSaving,
                                 &MemoryModel::rowMiss,          &MemoryModel::dirtyRowMiss,
                                 &MemoryModel::videoShare,       &MemoryModel::videoRowMiss,
                                 &MemoryModel::depthStall,       &MemoryModel::overlap};

double modelError(const FillTiming& row, const MemoryModel& model) {
    const int span = row.kind.twoCycle ? rdp::clocks::kTwoCycleSpan : rdp::clocks::kOneCycleSpan;
    const double clocks =
        rdp::clocks::kPrimitive +
        240 * (span + 320.0 / rdp::kRunPixels * rdp::runClocks(row.kind, rdp::kRunPixels, model));
    return std::abs(clocks / row.clocks - 1);
}

}  // namespace

std::vector<FillTiming> fillTimings() {
    std::istringstream file(
        std::string(formats::asText(formats::readFile(sharedDir() / "reference/rdp-fill-timings.csv"))));
    std::vector<std::string> columns;
    std::vector<FillTiming> rows;
    for (std::string line; std::getline(file, line);) {
        std::istringstream cells(line);
        std::map<std::string, std::string> row;
        const bool heading = columns.empty();
        for (std::string cell; std::getline(cells, cell, ',');) {
            if (heading) columns.push_back(cell);
            row.emplace(columns.at(row.size()), cell);
        }
        if (heading) continue;
        const auto on = [&](const char* column) { return row.at(column) == "1"; };
        const bool drawn = row.at("depth_pass") != "0" && row.at("alpha_pass") != "0";
        const rdp::Video video = !on("vi_on")                 ? rdp::Video::Off
                                 : on("vi_shares_color_bank") ? rdp::Video::Shared
                                                              : rdp::Video::On;
        rows.push_back({std::stoi(row.at("test_id")),
                        {row.at("cycle_type") == "2", on("image_read"), on("z_compare"), drawn,
                         drawn && on("z_update"), on("z_shares_color_bank"), video},
                        on("alpha_compare"),
                        std::stod(row.at("avg_ms")) * kCyclesPerMillisecond});
    }
    return rows;
}

double simulatedFillError(const FillTiming& timing) {
    const rdp::RunKind& kind = timing.kind;
    const U32 depthImage = kind.depthSharesBank ? 0x140000 : 0x200000;
    const U32 modes = low::kPrimitiveDepth | (kind.colorRead ? low::kImageRead : 0) |
                      (kind.depthRead ? low::kDepthCompare : 0) | (kind.depthWrite ? low::kDepthUpdate : 0) |
                      (timing.alphaFails ? low::kAlphaCompare : 0) | low::kDepthTranslucent;
    const CommandList list{
        SetScissor{{0, 0, 1280, 960}},
        SetDepthImage{{depthImage}},
        SetOtherModes{high::kFill, 0},
        SetColorImage{ImageFormat::Rgba, TexelSize::Bits16, 320, {depthImage}},
        SetFillColor{kind.colorWrite ? 0xFFFCFFFC : 0},
        FillRectangle{{0, 0, 1276, 956}},
        PipeSync{},
        SetColorImage{ImageFormat::Rgba, TexelSize::Bits16, 320, {0x100000}},
        SetOtherModes{(kind.twoCycle ? high::kTwoCycle : 0) | high::kColorDitherOff, modes},
        SetCombiner{oneCycle({just(CombinerInput::Primitive), just(CombinerInput::Primitive)})},
        SetPrimitiveColor{0xFFFFFF60},
        SetBlendColor{128},
        SetPrimitiveDepth{1000, 1},
        FillRectangle{{0, 0, 1280, 960}},
        FullSync{},
        EndList{}};
    const Bytes frame = link({&kF3dex2, {{"frame", list}}, {}}).bytes;
    f3dex::Task task = f3dex::taskFor({frame, &gbi::kF3dex2});
    const U32 rectangle = task.entry + static_cast<U32>(list.size() - 3) * 8;
    task.measured = {{rectangle, rectangle + 8}};
    return std::abs(f3dex::simulate(task, {.video = kind.video}).figures.rdp.cycles / timing.clocks - 1);
}

MemoryModel fitMemoryModel(const std::vector<FillTiming>& rows) {
    // The fourth power weighs the worst rows most. A compass search is enough for ten parameters.
    const auto loss = [&](const MemoryModel& model) {
        double sum = 0;
        for (const FillTiming& row : rows) sum += std::pow(modelError(row, model), 4);
        return sum;
    };
    MemoryModel model{6, 4, 0, 0, 1, 1, 1, 1, 2, 10};
    double least = loss(model);
    for (int halvings = 0; halvings < 9;) {
        const double before = least;
        for (const auto parameter : kParameters) {
            for (const double sign : {1, -1}) {
                MemoryModel tried = model;
                tried.*parameter +=
                    std::ldexp(sign, -halvings) * (parameter == &MemoryModel::overlap ? 8 : 1);
                if (const double now = loss(tried); now < least * 0.9999) {
                    least = now;
                    model = tried;
                }
            }
        }
        halvings += least == before ? 1 : 0;
    }
    return model;
}

std::vector<double> heldOutFillErrors(std::size_t folds) {
    const std::vector<FillTiming> rows = fillTimings();
    std::vector<double> errors(rows.size());
    for (std::size_t fold = 0; fold < folds; ++fold) {
        std::vector<FillTiming> training;
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (i % folds != fold) training.push_back(rows[i]);
        }
        const MemoryModel model = fitMemoryModel(training);
        for (std::size_t i = fold; i < rows.size(); i += folds) errors[i] = modelError(rows[i], model);
    }
    return errors;
}

}  // namespace n64opt::test
