// n64opt build
#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "cli/flags.h"
#include "cli/project/build_run.h"
#include "cli/terminal.h"
#include "formats/write/explanation.h"
#include "lib/pipeline/pass_table.h"

namespace n64opt::cli {
namespace {

class Build : public Subcommand {
public:
    [[nodiscard]] const char* name() const override { return "build"; }
    [[nodiscard]] const char* summary() const override {
        return "Convert models and maps to NAME.c, NAME.h, NAME.bin and NAME.json";
    }

    void declare(Flags& flags) override {
        pipeline::Settings& settings = request_.settings;
        flags.list("inputs", "INPUT", "Models, maps, or folders of them",
                   [&](const auto& inputs) { arguments_ = inputs; });
        flags.text("-o,--output", "DIR", "Where to write",
                   [&](const auto& path) { request_.outputFolder = path; });
        flags.require("inputs");
        flags.require("--output");
        flags.choice("--preset", pipeline::kPresetNames,
                     "plain only converts; exact keeps the picture; default adds levels of detail",
                     settings.preset);
        flags.microcode(settings.microcode);
        flags.number("--scale", 1e-9, 1e9,
                     "Game units to a metre, or to a unit of a file that has none (100; 1 for a map)",
                     [&](double scale) { settings.scale = scale; });
        flags.choice(
            "--lighting", pipeline::kLightingNames,
            "dynamic keeps normals for the game's lights; baked computes vertex colours; none drops both",
            settings.lighting);
        flags.choice("--antialiasing", kAntialiasingNames,
                     "reduced smooths outlines only (full; reduced for a level)", settings.antialiasing);
        flags.light("--light", "Bake a light from this direction, in place of the file's lights",
                    [&](std::array<double, 3> towards, Rgba color) {
                        settings.lights.push_back(
                            {.color = toVector(color) / 255.0F,
                             .direction = glm::normalize(glm::dvec3(towards[0], towards[1], towards[2]))});
                    });
        flags.color("--ambient", "The ambient light to bake",
                    [&](Rgba color) { settings.ambient = toVector(color) / 255.0F; });
        flags.integer("--texture-bytes", 4096, 1 << 20,
                      "Let each image take this much, in several loads (4096)",
                      [&](int bytes) { settings.textureBytes = bytes; });
        flags.names("--swapped-texture",
                    "The game overwrites this image's texels: keep it whole, and export it",
                    settings.swappedTextures);
        flags.toggle("--instances", "Store repeated meshes once: less memory, more RSP time",
                     settings.instances);
        flags.toggle("--mipmaps", "Give textures mip-maps", settings.mipmaps);

        declareAnimation(flags);
        declareLevelsOfDetail(flags);
        declareLevels(flags);

        std::vector<std::string_view> passes;
        for (const pipeline::Pass& pass : pipeline::passTable()) passes.push_back(pass.name);
        passes.insert(passes.end(), pipeline::kLevelPasses.begin(), pipeline::kLevelPasses.end());
        flags.choice("--disable", passes, "Turn passes off", [&settings, passes](std::size_t index) {
            settings.disabledPasses.emplace(passes[index]);
        });
        flags.toggle("--explain", "Show what each pass saved", settings.explain);
        flags.text("--depfile", "FILE", "Write Make rules that list every file read",
                   [&](const auto& path) { request_.depfile = path; });
        flags.toggle("--no-cache", "Build everything afresh, as every build does", noCache_);
        flags.integer("-j,--jobs", 1, 4096, "Threads to use (one for each core)",
                      [&](int threads) { request_.threads = threads; });
    }

    ExitCode run() override {
        if (const GameCamera& camera = request_.settings.lod.camera; camera.near >= camera.far) {
            printMessage("error", "--camera-near must be less than --camera-far");
            return ExitCode::BadUsage;
        }
        if (!clips_.empty() && clips_ != std::vector<std::string>{"all"})
            request_.settings.animation.clips =
                clips_ == std::vector<std::string>{"none"} ? std::vector<std::string>{} : clips_;
        request_.inputs = project::findInputs(arguments_);
        for (const project::Input& input : request_.inputs)
            nameWidth_ = std::max(nameWidth_, input.name.size());
        project::buildAll(
            request_, {[&](const project::Input& input, const pipeline::Step& step) { working(input, step); },
                       [&](const project::Input& input, const project::BuildOutcome& outcome) {
                           finished(input, outcome);
                       }});
        if (printedHeading_ && !printedModel_) printText("Times are simulated, for the standard views.\n");
        if (printedModel_)
            printText(fmt::format(
                "Times are simulated, for the full mesh at {} pixels across and each level at its largest.\n",
                pipeline::kQuotedPixels));
        showStatus("");
        return code_;
    }

private:
    void declareLevelsOfDetail(Flags& flags) {
        pipeline::LodSettings& lod = request_.settings.lod;
        flags.number("--lod-tolerance", 0.01, 100,
                     "The percentage of pixels that a level of detail may get wrong (3)",
                     [&](double percent) { lod.tolerance = percent / 100; });
        flags.integer("--lod-bytes", 0, 1 << 23,
                      "Memory for levels and the impostor (1.5 times the model's, or 24 KB)",
                      [&](int bytes) { lod.mostBytes = bytes; });
        flags.number("--max-pixels", 4, 1e6, "The asset is never seen larger than this: drop finer levels",
                     [&](double pixels) { lod.largestPixels = pixels; });
        flags.number("--impostor-pixels", 0, 240,
                     "Use an impostor from this size down, whatever its error; 0 for none",
                     [&](double pixels) { lod.impostorPixels = pixels; });
        flags.number("--camera-fov", 1, 179, "The game's vertical field of view, for NAME_lod_dl (50)",
                     [&](double degrees) { lod.camera.fieldOfView = degrees; });
        flags.number("--camera-near", 0.01, 1e6, "Its near plane (10)",
                     [&](double distance) { lod.camera.near = distance; });
        flags.number("--camera-far", 0.01, 1e9, "Its far plane (30000)",
                     [&](double distance) { lod.camera.far = distance; });
        flags.toggle("--runtime", "Also write the runtime's C files", request_.runtime);
    }

    void declareAnimation(Flags& flags) {
        pipeline::AnimationSettings& animation = request_.settings.animation;
        flags.names("--clips", "The clips to keep, or all, or none for a model that stays at rest (all)",
                    clips_);
        flags.names("--movable", "Keep these nodes for the game to move, or to hold things by",
                    animation.movable);
        flags.choice("--clip-format", kClipFormatNames,
                     "keys are small; frames are ready matrices, and need no CPU time (keys)",
                     animation.format);
        flags.number("--clip-tolerance", 0.01, 100,
                     "How far dropping keys may move a vertex, as a percentage of the diagonal (0.25)",
                     [&](double percent) { animation.tolerance = percent / 100; });
    }

    void declareLevels(Flags& flags) {
        pipeline::LevelSettings& level = request_.settings.level;
        flags.texts("--game-dir", "DIR", "A Quake 3 game's folder of pk3 archives; a later one overrides",
                    [&](const std::string& folder) { request_.gameFolders.emplace_back(folder); });
        flags.toggle("--level", "Build models as levels: blocks, visibility and occluders", level.asLevel);
        flags.choice(
            "--blocks", pipeline::kBlocksNames,
            "A level's blocks: the cheapest, one for each material and lightmap, or one for each face",
            level.blocks);
        flags.number("--light-triangles", 0, 1000,
                     "The percentage of triangles that baking a map's light may add (30, or 1,500 triangles)",
                     [&](double percent) { level.lightFaces = percent / 100; });
        flags.quads("--occluder",
                    "Four corners, in order and in the source's units, that hide what is behind them",
                    [&](const std::array<double, 12>& numbers) {
                        Occluder& occluder = level.occluders.emplace_back();
                        for (int i = 0; i < 12; ++i)
                            occluder.corners[i / 3][i % 3] = static_cast<float>(numbers[i]);
                    });
    }

    void working(const project::Input& input, const pipeline::Step& step) {
        constexpr int kBarLength = 20;
        begun_ += step.name == "reading" ? 1 : 0;
        const std::string filled(static_cast<std::size_t>(step.done.value_or(0) * kBarLength), '#');
        showStatus(fmt::format("[{}/{}] {}: {}{}", begun_, request_.inputs.size(), input.name,
                               step.done ? fmt::format("[{:.<{}}] ", filled, kBarLength) : "", step.name));
    }

    void printLevel(const project::Input& input, const project::BuildOutcome& outcome,
                    const judge::LevelCost& frames) const {
        printText(fmt::format("{:<{}} {:>9} {:>9} {:>13} {:>8}\n", input.name, nameWidth_, outcome.triangles,
                              "", outcome.textureBytes, outcome.bytes));
        printText(fmt::format(
            "  frames: {:.1f} ms in the median view, {:.1f} ms or less in 95%; CPU about {:.1f} ms at most\n",
            frames.median, frames.slow, frames.worstCpu));
        if (const std::optional<LightError>& light = outcome.lightError) {
            printText(fmt::format(
                "  light: {:.1f}% wrong with {} more triangles; corners alone are {:.1f}% wrong\n",
                100 * light->baked, light->trianglesAdded, 100 * light->atCorners));
        }
    }

    /// `middle` spans the two columns of bytes.
    void printRow(std::string_view name, std::size_t triangles, const judge::Cost& cost,
                  std::string_view middle) const {
        printText(fmt::format("{:<{}} {:>9} {:>9.0f} {:>22} {:>7.3f} {:>7.3f}\n", name, nameWidth_, triangles,
                              cost.verticesLoaded, middle, cost.rsp / rcp::kCyclesPerMillisecond,
                              cost.rdp / rcp::kCyclesPerMillisecond));
    }

    void printModel(const project::Input& input, const project::BuildOutcome& outcome) const {
        printRow(input.name, outcome.triangles, outcome.cost,
                 fmt::format("{} {:>8}", outcome.textureBytes, outcome.bytes));
        if (const std::optional<project::MotionSummary>& motion = outcome.motion)
            printRow("  posed", outcome.triangles, motion->cost, fmt::format("{} bones", motion->bones));
        for (const project::LevelSummary& level : outcome.levels) {
            printRow(level.impostor ? "  impostor" : "  level", level.triangles, level.cost,
                     fmt::format("up to {:.0f} pixels", std::floor(level.maxPixels)));
        }
        if (!outcome.motion || outcome.motion->clips == 0) return;
        const project::MotionSummary& motion = *outcome.motion;
        printText(fmt::format("  clips: {}, of {} bytes as keys or {} as frames\n", motion.clips,
                              motion.bytesAsKeys, motion.bytesAsFrames));
        if (motion.mostSkinError < 5e-5) return;
        printText(
            fmt::format("  skin: one bone to a vertex is {:.2f}% of the diagonal from the blend on average, "
                        "and {:.1f}% at most\n",
                        100 * motion.meanSkinError, 100 * motion.mostSkinError));
    }

    void finished(const project::Input& input, const project::BuildOutcome& outcome) {
        const auto about = [&](const std::string& text) { return input.path.string() + ": " + text; };
        if (!outcome.error.empty()) {
            code_ = ExitCode::BadInput;
            return printMessage("error", outcome.error);
        }
        for (const rcp::Problem& problem : outcome.cost.problems) {
            code_ = std::max(code_, ExitCode::Finding);
            printMessage("error", about("its list is not legal on a console, so nothing was written: " +
                                        rcp::describe(problem)));
        }
        if (!outcome.cost.problems.empty()) return;
        if (!std::exchange(printedHeading_, true) || request_.settings.explain) {
            printText(fmt::format("{:<{}} {:>9} {:>9} {:>13} {:>8} {:>7} {:>7}\n", "asset", nameWidth_,
                                  "triangles", "vertices", "texture bytes", "bytes", "RSP ms", "RDP ms"));
        }
        outcome.frames ? printLevel(input, outcome, *outcome.frames) : printModel(input, outcome);
        printedModel_ = printedModel_ || !outcome.frames;
        if (request_.settings.explain) printText(formats::explanationAsText(outcome.explanation));
        for (const std::string& warning : outcome.diagnostics.warnings)
            printMessage("warning", about(warning));
        for (const std::string& note : outcome.diagnostics.notes) printMessage("note", about(note));
    }

    std::vector<std::string> arguments_;
    std::vector<std::string> clips_;
    project::BuildRequest request_;
    bool noCache_ = false;
    std::size_t nameWidth_ = 10;
    std::size_t begun_ = 0;
    bool printedHeading_ = false;
    bool printedModel_ = false;
    ExitCode code_ = ExitCode::Fine;
};

}  // namespace

std::unique_ptr<Subcommand> buildCommand() {
    return std::make_unique<Build>();
}

}  // namespace n64opt::cli
