#include <cmath>

#include "formats/json.h"
#include "formats/print/figures.h"

namespace n64opt::formats {
namespace {

template <class Names, class Values>
Json byName(const Names& names, const Values& values) {
    Json json;
    for (std::size_t i = 0; i < values.size(); ++i)
        json[std::string(names.words[i])] = std::llround(values[i]);
    return json;
}

Json toJson(const report::ViewReport& view) {
    const rdp::Figures& figures = view.figures;
    const rdp::RspFigures& rsp = figures.rsp;
    const rdp::RdpFigures& rdp = figures.rdp;
    Json json{{"rsp",
               {{"compute_cycles", rsp.computeCycles},
                {"dma_bytes", rsp.dmaReadBytes + rsp.dmaWriteBytes},
                {"cycles", rsp.cycles()},
                {"dma_read_bytes", rsp.dmaReadBytes},
                {"dma_write_bytes", rsp.dmaWriteBytes},
                {"dma_wait_cycles", rsp.dmaWaitCycles},
                {"waiting_cycles", rsp.waitingCycles},
                {"by_work", byName(rdp::kRspWorkNames, rsp.byWork)},
                {"by_opcode", Json::object()}}},
              {"rdp",
               {{"cycles", std::llround(rdp.cycles)},
                {"command_bytes", rdp.commandBytes},
                {"pixels", rdp.pixels},
                {"texture_loads", rdp.textureLoads},
                {"palette_loads", rdp.paletteLoads},
                {"loaded_bytes", rdp.loadedBytes},
                {"spans", rdp.spans},
                {"pixels_written", rdp.pixelsWritten},
                {"fill_pixels", rdp.fillPixels},
                {"waiting_cycles", std::llround(rdp.waitingCycles)},
                {"by_work", byName(rdp::kRdpWorkNames, rdp.byWork)}}},
              {"triangles",
               {{"submitted", figures.trianglesSubmitted},
                {"drawn", figures.trianglesDrawn},
                {"clipped", figures.trianglesClipped}}},
              {"vertices", {{"loaded", figures.verticesLoaded}, {"loads", figures.vertexLoads}}},
              {"frame_ms", std::round(figures.frameMilliseconds() * 1e6) / 1e6},
              {"limited_by", figures.rdpLimits() ? "rdp" : "rsp"},
              {"pixels", nullptr},
              {"lod", view.lod}};
    if (view.orbit)
        json.update({{"pixels", view.orbit->pixels},
                     {"yaw", view.orbit->direction.yaw},
                     {"pitch", view.orbit->direction.pitch}});
    if (const std::optional<report::PlaceInLevel>& level = view.inLevel) {
        json.update({{"eye", triple(level->eye)},
                     {"target", triple(level->target)},
                     {"fov", level->fieldOfView},
                     {"cpu_ms", std::round(level->work.cpuMilliseconds * 1e3) / 1e3},
                     {"blocks", {{"drawn", level->work.blocksDrawn}, {"tested", level->work.boxesTested}}},
                     {"occluders", level->work.occluders}});
    }
    for (const rdp::OpcodeCost& cost : figures.byOpcode) {
        if (cost.count > 0)
            json["rsp"]["by_opcode"][cost.name] = {{"count", cost.count}, {"cycles", cost.cycles}};
    }
    json["materials"] = Json::array();
    for (const auto& [name, cost] : view.materials) {
        json["materials"].push_back({{"name", name},
                                     {"rsp_cycles", cost.rspCycles},
                                     {"rdp_cycles", std::llround(cost.rdpCycles)},
                                     {"triangles", cost.triangles},
                                     {"pixels", cost.pixels}});
    }
    json["problems"] = Json::array();
    for (const rdp::Problem& problem : view.problems) {
        json["problems"].push_back({{"rule", rdp::kRuleNames[problem.rule]},
                                    {"address", problem.address},
                                    {"offset", offsetOf(problem.address)},
                                    {"command", problem.command},
                                    {"message", problem.message},
                                    {"text", rdp::describe(problem)}});
    }
    return json;
}

}  // namespace

std::string figuresAsJson(const report::ViewReport& view) {
    return toText(toJson(view));
}

std::string figuresAsJson(std::span<const report::ViewReport> views) {
    Json json;
    for (const report::ViewReport& view : views) json["views"].push_back(toJson(view));
    return toText(json);
}

}  // namespace n64opt::formats
