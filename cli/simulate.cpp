// n64opt simulate
#include <set>

#include "cli/flags.h"
#include "cli/simulation.h"
#include "cli/terminal.h"
#include "formats/print/figures.h"

namespace n64opt::cli {
namespace {

/// What an optional holds, made first if it holds nothing.
template <class T>
T& filled(std::optional<T>& optional) {
    return optional ? *optional : optional.emplace();
}

class Simulate : public Subcommand {
public:
    [[nodiscard]] const char* name() const override { return "simulate"; }
    [[nodiscard]] const char* summary() const override {
        return "Draw an asset, a list or a frame, and say what it costs";
    }

    void declare(Flags& flags) override {
        flags.text("file", "FILE", "NAME.json from build, or a segment 6 binary",
                   [&](const auto& path) { request_.file = path; });
        flags.require("file");
        flags.toggle("--frame", "The binary is a whole frame that starts at offset 0", request_.wholeFrame);
        flags.integer("--entry", 0, 0xFFFFFF, "Draw the list at this offset of the binary",
                      [&](int offset) { request_.entry = offset; });
        flags.integer("--lod", 0, 255, "Draw this LOD; 0 is the full mesh",
                      [&](int lod) { request_.lod = lod; });
        flags.toggle("--no-culling", "Draw all of a level, to compare with", request_.noCulling);
        flags.text("--clip", "NAME", "Pose the model with this clip",
                   [&](const auto& name) { request_.clip = name; });
        flags.number("--time", 0, 1e6, "so many seconds in; it loops (0)",
                     [&](double seconds) { request_.seconds = seconds; });
        flags.needs("--time", "--clip");
        declareView(flags);
        flags.excludes("--frame", {"--entry", "--clip", "--lod", "--pixels", "--yaw", "--pitch", "--eye"});

        rdp::Options& options = request_.options;
        flags.microcode(request_.microcode);
        flags.choice("--vi", rdp::kVideoNames,
                     "Video scans out from a bank of its own, from the colour buffer's, or not at all (on)",
                     options.video);
        flags.choice("--output", rdp::kOutputNames, "How the RSP hands commands to the RDP (fifo)",
                     options.output);
        flags.integer("--fifo-bytes", 0x410, 1 << 23, "The size of the fifo's ring (65536)",
                      [&](int bytes) { options.fifoBytes = bytes; });

        flags.toggle("--json", "Print the figures as JSON", json_);
        flags.text("--png", "FILE", "Write the picture", [&](const auto& path) { request_.png = path; });
        flags.integer("--supersample", 1, 8, "Draw the picture this many times larger and filter it down",
                      [&](int factor) { request_.supersample = factor; });
        flags.color("--background", "The colour behind a model (one that it does not use)",
                    [&](Rgba color) { request_.background = color; });
        flags.text("--overdraw", "FILE", "Write a heat map of how often each pixel is drawn",
                   [&](const auto& path) { request_.overdrawPng = path; });
        flags.text("--write-frame", "FILE", "Write the whole frame as a binary for --frame",
                   [&](const auto& path) { request_.frameFile = path; });
    }

    ExitCode run() override {
        if (formats::extensionOf(request_.file) != ".json" && !request_.wholeFrame && !request_.entry) {
            throw project::UsageError("a binary needs --frame, or --entry with the offset of a list");
        }
        const std::vector<report::ViewReport> views = runSimulation(request_);
        if (views.size() == 1) {
            printText(json_ ? formats::figuresAsJson(views[0]) : formats::figuresAsText(views[0]));
        } else {
            printText(json_ ? formats::figuresAsJson(views) : formats::figuresAsText(views));
        }
        std::set<std::string> printed;
        for (const report::ViewReport& view : views) {
            for (const rdp::Problem& problem : view.problems) {
                const std::string text = request_.file.string() + ": " + rdp::describe(problem);
                if (printed.insert(text).second) printMessage("problem", text);
            }
        }
        return printed.empty() ? ExitCode::Fine : ExitCode::Finding;
    }

private:
    void declareView(Flags& flags) {
        flags.number("--pixels", 1, 10000,
                     "Stand so far off that the model's diagonal spans this many pixels (200)",
                     [&](double n) { filled(request_.orbit).pixels = n; });
        flags.number("--yaw", -1e6, 1e6, "Degrees around the model (17)",
                     [&](double n) { filled(request_.orbit).direction.yaw = n; });
        flags.number("--pitch", -90, 90, "Degrees above the model (6)",
                     [&](double n) { filled(request_.orbit).direction.pitch = n; });
        flags.triple("--eye", "Or look from here, in the source's units and axes",
                     [&](const auto& p) { filled(request_.eye).eye = {p[0], p[1], p[2]}; });
        flags.triple("--target", "at here",
                     [&](const auto& p) { filled(request_.eye).target = {p[0], p[1], p[2]}; });
        flags.number("--fov", 1, 170, "with this many degrees from top to bottom (50)",
                     [&](double n) { filled(request_.eye).fieldOfView = n; });
        flags.needs("--eye", "--target");
        flags.needs("--target", "--eye");
        flags.needs("--fov", "--eye");
        flags.excludes("--eye", {"--pixels", "--yaw", "--pitch"});
    }

    SimulationRequest request_;
    bool json_ = false;
};

}  // namespace

std::unique_ptr<Subcommand> simulateCommand() {
    return std::make_unique<Simulate>();
}

}  // namespace n64opt::cli
