#include "lib/pipeline/mesh_work.h"

#include <algorithm>

#include "lib/judge/price.h"
#include "lib/passes/mesh/legalize.h"
#include "lib/scene/validate.h"

namespace n64opt::pipeline {
namespace {

using Outcome = PassReport::Outcome;

/// Another order of the same triangles moves the RDP's time by about this much.
constexpr double kRdpNoise = 1.002;

// What a game is assumed to do with an asset: mostly show all of it, sometimes come close, sometimes look
// away.
constexpr double kShareCloseUp = 0.1;
constexpr double kShareOutOfView = 0.2;
constexpr double kCloseUpPixels = 600;

struct Candidate {
    Mesh mesh;
    Measurement measured;
};

double priceOf(const Measurement& measured) {
    return judge::priceOf(measured.cost, measured.bytes);
}

bool isBehind(const Measurement& measured, const Measurement& first) {
    return measured.cost.rsp > first.cost.rsp || measured.cost.rdp > first.cost.rdp * kRdpNoise;
}

double rspWithCulling(const judge::Turntable& turntable, const Measurement& whole) {
    judge::Turntable aside = turntable;
    const glm::vec3 away(0, 2 * aside.bounds.diagonal(), 0);
    aside.bounds = {aside.bounds.low + away, aside.bounds.high + away};
    const std::span<const Direction> some = judge::kFewDirections.first(3);
    return (1 - kShareCloseUp - kShareOutOfView) * whole.cost.rsp +
           kShareCloseUp * turntable.cost(kCloseUpPixels, some).rsp +
           kShareOutOfView * aside.cost(judge::kQuotedPixels, some.first(1)).rsp;
}

std::optional<Candidate> bestVariant(const Pass<MeshWork>& pass, const MeshWork& work, PassContext context) {
    std::optional<Candidate> best;
    for (context.variant = 0; context.variant < pass.variants; ++context.variant) {
        Mesh mesh = work.mesh;
        MeshWork copy{.mesh = mesh, .use = work.use, .bounds = work.bounds, .metre = work.metre};
        if (!pass.run(copy, context) || mesh.faces.empty()) continue;
        // A generated LOD's passes only reorder it, and its textures were fitted for its own size.
        if (work.use != MeshUse::GeneratedLod) passes::legalize(mesh, {.mipmaps = context.settings.mipmaps});
        Measurement measured = measure(mesh, work, context.target);
        if (!best || priceOf(measured) < priceOf(best->measured))
            best = {std::move(mesh), std::move(measured)};
    }
    return best;
}

bool pays(Keep keep, const Candidate& candidate, const MeshWork& work, const targets::Target& target) {
    if (keep == Keep::Always) return true;
    if ((work.strict || keep == Keep::IfCullingPays) && isBehind(candidate.measured, *work.first))
        return false;
    if (keep == Keep::IfCullingPays) {
        return rspWithCulling(judge::turntableOf(target, candidate.mesh, work.bounds), candidate.measured) <
               rspWithCulling(judge::turntableOf(target, work.mesh, work.bounds), *work.current);
    }
    const double saved = priceOf(*work.current) - priceOf(candidate.measured);
    return keep == Keep::UnlessSlower ? saved >= 0 : saved > 0;
}

}  // namespace

bool MeshWork::fellBehind() const {
    return current && isBehind(*current, *first);
}

Measurement measure(const Mesh& mesh, const MeshWork& work, const targets::Target& target) {
    const judge::Turntable turntable = judge::turntableOf(target, mesh, work.bounds);
    // A search measures many LODs, so it takes fewer directions. Their bytes are left to the choice of chain.
    if (work.use == MeshUse::GeneratedLod)
        return {turntable.cost(work.pixels, judge::kFewDirections), 0, mesh.faces.size()};
    return {turntable.cost(work.pixels), turntable.bytes(), mesh.faces.size()};
}

void tryPass(const Pass<MeshWork>& pass, MeshWork& work, const PassContext& context, PassReport& report) {
    report.outcome = Outcome::NothingToDo;
    if (pass.keep == Keep::AsItRuns) {
        if (pass.run(work, context)) report.outcome = Outcome::Done;
        work.current.reset();
        return;
    }
    std::optional<Candidate> best = bestVariant(pass, work, context);
    if (!best) return;
    if (!work.current) {
        work.current = measure(work.mesh, work, context.target);
        work.first = work.current;
    }
    report.before = *work.current;
    report.after = best->measured;
    report.outcome = pays(pass.keep, *best, work, context.target) ? Outcome::Kept : Outcome::DidNotPay;
    if (report.outcome != Outcome::Kept) return;

    if (pass.keep == Keep::Always) {
        work.first->cost.rsp += std::max(0.0, report.after.cost.rsp - report.before.cost.rsp);
        work.first->cost.rdp += std::max(0.0, report.after.cost.rdp - report.before.cost.rdp);
    }
    work.mesh = std::move(best->mesh);
    work.current = std::move(best->measured);
}

std::optional<std::string> faultIn(const MeshWork& work) {
    if (work.mesh.faces.empty()) return "the mesh has no faces";
    return faultIn(work.mesh, work.legal);
}

}  // namespace n64opt::pipeline
