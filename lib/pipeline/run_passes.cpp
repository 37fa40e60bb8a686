#include "lib/pipeline/run_passes.h"

#include "lib/passes/mesh/legalize.h"
#include "lib/pipeline/pass_table.h"

namespace n64opt::pipeline {
namespace {

/// Another order of the same triangles moves the RDP's time by about this much.
constexpr double kRdpNoise = 1.002;

// What a game is assumed to do with an asset: mostly show all of it, sometimes come close, sometimes look
// away.
constexpr double kShareCloseUp = 0.1;
constexpr double kShareOutOfView = 0.2;
constexpr double kCloseUpPixels = 600;

class PassRunner {
public:
    /// A `strict` runner keeps nothing that would leave the mesh behind where it started.
    PassRunner(Asset& asset, const Settings& settings, bool strict)
        : asset_(asset), settings_(settings), strict_(strict), mesh_(asset.scene.mesh) {}

    [[nodiscard]] bool fellBehind() const { return current_ && isBehind(*current_); }

    void run(const Pass& pass) {
        PassReport report{pass.name, PassReport::Outcome::NothingToDo, {}, {}};
        if (settings_.disabledPasses.contains(pass.name)) {
            report.outcome = PassReport::Outcome::Disabled;
        } else if (std::optional<Candidate> best = bestVariant(pass)) {
            report.before = current();
            report.after = best->measured;
            report.outcome =
                pays(pass.keep, *best) ? PassReport::Outcome::Kept : PassReport::Outcome::DidNotPay;
            if (report.outcome == PassReport::Outcome::Kept)
                std::tie(mesh_, current_) = std::pair(std::move(best->mesh), best->measured);
        }
        asset_.explanation.passes.push_back(std::move(report));
    }

    void measureOtherAntialiasing() {
        asset_.explanation.result = current();
        Mesh mesh = mesh_;
        for (const Antialiasing mode : {Antialiasing::Full, Antialiasing::Reduced, Antialiasing::Off}) {
            mesh.plan.antialiasing = mode;
            if (mode != mesh_.plan.antialiasing)
                asset_.explanation.otherAntialiasing.emplace_back(mode, measure(mesh));
        }
    }

private:
    struct Candidate {
        Mesh mesh;
        Measurement measured;
    };

    [[nodiscard]] judge::Specimen specimenOf(const Mesh& mesh) const {
        return {mesh, *settings_.microcode, asset_.scene.bounds};
    }

    [[nodiscard]] Measurement measure(const Mesh& mesh) const {
        const judge::Specimen specimen = specimenOf(mesh);
        return {specimen.subject().cost(kQuotedPixels), specimen.bytes(), mesh.faces.size()};
    }

    const Measurement& current() {
        if (!current_) first_ = current_ = measure(mesh_);
        return *current_;
    }

    std::optional<Candidate> bestVariant(const Pass& pass) {
        std::optional<Candidate> best;
        for (int variant = 0; variant < pass.variants; ++variant) {
            Mesh mesh = mesh_;
            if (!pass.run(mesh, {settings_, asset_.diagnostics, variant}) || mesh.faces.empty()) continue;
            passes::legalize(mesh, {settings_.mipmaps});
            Measurement measured = measure(mesh);
            if (!best || priceOf(measured) < priceOf(best->measured))
                best = {std::move(mesh), std::move(measured)};
        }
        return best;
    }

    static double priceOf(const Measurement& measured) {
        return judge::priceOf(measured.cost, measured.bytes);
    }

    [[nodiscard]] double rspWithCulling(const Mesh& mesh, const Measurement& whole) const {
        const judge::Specimen specimen = specimenOf(mesh);
        judge::Subject aside = specimen.subject();
        const glm::vec3 away(0, 2 * aside.bounds.diagonal(), 0);
        aside.bounds = {aside.bounds.low + away, aside.bounds.high + away};
        const std::span<const judge::Direction> some = std::span(judge::kStandardDirections).first(3);
        return (1 - kShareCloseUp - kShareOutOfView) * whole.cost.rsp +
               kShareCloseUp * specimen.subject().cost(kCloseUpPixels, some).rsp +
               kShareOutOfView * aside.cost(kQuotedPixels, some.first(1)).rsp;
    }

    [[nodiscard]] bool isBehind(const Measurement& measured) const {
        return first_ &&
               (measured.cost.rsp > first_->cost.rsp || measured.cost.rdp > first_->cost.rdp * kRdpNoise);
    }

    bool pays(Keep keep, const Candidate& candidate) {
        if (keep == Keep::Always) {
            // What the user or the picture needs is not held against the other passes.
            first_->cost.rsp += std::max(0.0, candidate.measured.cost.rsp - current().cost.rsp);
            first_->cost.rdp += std::max(0.0, candidate.measured.cost.rdp - current().cost.rdp);
            return true;
        }
        if ((strict_ || keep == Keep::IfCullingPays) && isBehind(candidate.measured)) return false;
        if (keep == Keep::IfCullingPays)
            return rspWithCulling(candidate.mesh, candidate.measured) < rspWithCulling(mesh_, current());
        return priceOf(candidate.measured) < priceOf(current());
    }

    Asset& asset_;
    const Settings& settings_;
    bool strict_;
    Mesh& mesh_;
    std::optional<Measurement> current_;
    std::optional<Measurement> first_;
};

}  // namespace

void runPasses(Asset& asset, const Settings& settings, const Progress& progress) {
    // A pass may lose a little on one processor for later passes to win back. Where they fail to, all run
    // again.
    const Mesh original = settings.preset == Preset::Plain ? Mesh{} : asset.scene.mesh;
    for (const bool strict : {false, true}) {
        PassRunner runner(asset, settings, strict);
        for (const Pass& pass : passTable()) {
            if (pass.preset > settings.preset) continue;
            progress({pass.name});
            runner.run(pass);
        }
        if (strict || !runner.fellBehind()) {
            if (settings.explain) runner.measureOtherAntialiasing();
            return;
        }
        asset.scene.mesh = original;
        asset.explanation = {};
    }
}

}  // namespace n64opt::pipeline
