#include "lib/passes/lod/lod_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lib/passes/mesh/drop_redundant_faces.h"
#include "lib/passes/mesh/hidden_faces.h"
#include "lib/passes/mesh/legalize.h"
#include "lib/passes/lod/outer_hull.h"
#include "lib/passes/lod/refit_surface.h"
#include "lib/passes/mesh/order_faces.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

// Shares of the tolerance. A search finds meshes that are lucky in its own directions, so it gets less.
constexpr double kSearchMargin = 0.8;
constexpr double kUnseenMargin = 0.86;

/// The error grows about as this power of one over the number of triangles.
constexpr double kErrorSlope = 2.2;
constexpr int kMostSteps = 5;
constexpr double kCloseEnough = 1.07;
constexpr double kFewestTriangles = 2;
/// More than the RSP can draw in a frame, so no level is worth starting higher.
constexpr std::size_t kMostTriangles = 12000;

/// Above this size, the gaps that a hull closes show.
constexpr double kHullBelow = 110;
/// Below this size a texture's load is a large part of the cost, and it is tried smaller.
constexpr double kShrinkTexturesBelow = 60;
constexpr int kShrunkTextureBytes = 512;

bool isMostlyFlat(const Mesh& mesh) {
    double balance = 0;
    for (const Face& face : mesh.faces) {
        const auto& [a, b, c] = face.corners;
        const bool flat = mesh.materials[face.material].lit()
                              ? glm::dot(a.normal, b.normal) > 0.99F && glm::dot(a.normal, c.normal) > 0.99F
                              : a.color == b.color && a.color == c.color;
        balance += flat ? areaOf(face) : -areaOf(face);
    }
    return balance > 0;
}

bool hasFoldableTexture(const Material& material) {
    return material.image && material.layer == Layer::Opaque && !material.image->swapped;
}

/// The RSP's time, roughly: a flat face needs a vertex of its own, and a smooth one shares.
double weightOf(const Mesh& mesh, float creaseAngle) {
    return static_cast<double>(mesh.faces.size()) * (creaseAngle > 60 ? 0.88 : 1);
}

}  // namespace

bool holdsUp(const judge::Subject& candidate, judge::Lookalike& unseen, double tolerance) {
    return unseen.errorOf(candidate, tolerance * kUnseenMargin) <= tolerance * kUnseenMargin;
}

double largestSizeOf(const Mesh& mesh, const Original& original, double least, double most) {
    const judge::Specimen specimen(mesh, *original.subject.asset.microcode, original.subject.bounds);
    for (double step = 1.15; most / least > 1.12; step *= step) {
        const double pixels = std::min(least * step, std::sqrt(least * most));
        judge::Lookalike unseen(original.subject, pixels, 2);
        // Only one set of directions vouches for this size, so it gets the search's smaller margin.
        if (!holdsUp(specimen.subject(), unseen, original.tolerance * kSearchMargin)) break;
        least = pixels;
    }
    return least;
}

LevelSearch::LevelSearch(const Original& original) : original_(original) {
    // A level is only ever seen from outside.
    Mesh outside = original.surface.mesh();
    dropHiddenFaces(outside, {original.surface.diagonal()});
    if (outside.faces.empty()) outside = original.surface.mesh();
    proposals_[Textured].emplace(outside, false);
    if (std::ranges::any_of(outside.materials, hasFoldableTexture)) proposals_[Folded].emplace(outside, true);
    best_ = {Textured, isMostlyFlat(outside) ? 0.0F : 40.0F, {0.25F, 1, 1, true, true}};
    triangles_ = original.surface.mesh().faces.size();
}

judge::Specimen LevelSearch::specimenOf(const Mesh& mesh) const {
    return {mesh, *original_.subject.asset.microcode, original_.subject.bounds};
}

double LevelSearch::priceOf(const Mesh& mesh, double pixels) const {
    const judge::Specimen specimen = specimenOf(mesh);
    // Textures are mostly shared with the full mesh, so bytes are left to the choice of chain.
    return judge::priceOf(specimen.subject().cost(pixels, std::span(judge::kStandardDirections).first(4)), 0);
}

LevelSearch::Attempt LevelSearch::attempt(const Recipe& recipe, double triangles, double pixels,
                                          judge::Lookalike& judge) const {
    const std::optional<Proposals>& proposals = proposals_[recipe.start];
    Attempt result{
        recipe,
        proposals ? proposals->propose(static_cast<std::size_t>(triangles), recipe.simplifier) : Mesh{}, 1};
    Mesh& mesh = result.mesh;
    if (mesh.faces.empty() || !(boundsOf(mesh).diagonal() > original_.surface.diagonal() / 4)) return result;
    refitSurface(mesh, original_.surface,
                 {original_.subject.bounds.diagonal() / static_cast<float>(pixels), recipe.creaseAngle});
    // All the levels of a model that moves are drawn with the same matrices.
    mesh.grid = mesh.poses ? original_.surface.mesh().grid : chooseGrid(mesh, pixels);
    mesh.plan.antialiasing = original_.surface.mesh().plan.antialiasing;
    legalize(mesh, {});
    result.error = judge.errorOf(specimenOf(mesh).subject(), original_.tolerance * kSearchMargin);
    return result;
}

/// Homes in on the fewest triangles that pass. If another recipe has passed, this one must beat it at once.
void LevelSearch::descend(const Recipe& recipe, double triangles, double pixels, judge::Lookalike& judge,
                          std::vector<Attempt>& passed) const {
    const double limit = original_.tolerance * kSearchMargin;
    const bool challenger = !passed.empty();
    // Triangles, and their error if it is known, on either side of the limit.
    glm::dvec2 fails(kFewestTriangles, 0);
    glm::dvec2 passes(challenger ? triangles : static_cast<double>(triangles_), 0);
    for (int step = 0; step < kMostSteps; ++step) {
        Attempt tried = attempt(recipe, triangles, pixels, judge);
        const double error = std::max(tried.error, limit / 8);
        // Seams can keep the simplifier from going as low as it is asked to.
        const bool stuck = static_cast<double>(tried.mesh.faces.size()) > triangles * kCloseEnough + 2;
        const bool passing = error <= limit;
        (passing ? passes : fails) =
            glm::dvec2{std::max(triangles, static_cast<double>(tried.mesh.faces.size())), error};
        if (passing) passed.push_back(std::move(tried));
        if (passing ? stuck || error > limit / kCloseEnough : challenger && step == 0) return;
        if (passes.x < fails.x * kCloseEnough + 1) return;

        const double span = std::log(passes.x / fails.x);
        const double slope = fails.y > 0 && passes.y > 0 ? std::log(fails.y / passes.y) / span : kErrorSlope;
        const double guess = (passing ? passes : fails).x * std::pow(error / limit * 1.03, 1 / slope);
        triangles = std::round(fails.x * std::exp(span * std::clamp(std::log(guess / fails.x) / span, 0.15,
                                                                    fails.y > 0 ? 0.85 : 0.99)));
    }
}

std::vector<LevelSearch::Recipe> LevelSearch::recipesNear(const Recipe& recipe) const {
    std::vector<Recipe> recipes;
    const auto vary = [&]() -> Recipe& { return recipes.emplace_back(recipe); };
    for (const Start start : {Hull, Folded, Textured}) {
        if (start != recipe.start && proposals_[start]) vary().start = start;
    }
    vary().creaseAngle = recipe.creaseAngle == 40 ? 0 : 40;
    vary().creaseAngle = recipe.creaseAngle == 80 ? 0 : 80;
    vary().simplifier.moveVertices = !recipe.simplifier.moveVertices;
    vary().simplifier.normalWeight = recipe.simplifier.normalWeight > 0.1F ? 0.05F : 0.25F;
    vary().simplifier.prune = !recipe.simplifier.prune;
    SimplifierOptions& paint = vary().simplifier;
    paint.colorWeight = paint.uvWeight = paint.colorWeight > 0.5F ? 0.25F : 1;
    return recipes;
}

/// Applies the exact passes that simplifying gives new work to.
Mesh LevelSearch::polished(Mesh mesh, double pixels) const {
    Mesh fewer = mesh;
    dropRedundantFaces(fewer);
    if (!fewer.faces.empty()) dropHiddenFaces(fewer, {original_.surface.diagonal()});
    if (!fewer.faces.empty()) mesh = std::move(fewer);
    dropUnusedMaterials(mesh);
    mesh.plan.scheduleVertices = mesh.plan.flatShading = true;

    double price = priceOf(mesh, pixels);
    const auto keepIfCheaper = [&](const auto& change) {
        Mesh changed = mesh;
        if (!change(changed)) return;
        const double changedPrice = priceOf(changed, pixels);
        if (changedPrice < price) std::tie(mesh, price) = std::pair(std::move(changed), changedPrice);
    };
    keepIfCheaper([](Mesh& m) { return std::exchange(m.plan.flatShading, false); });
    keepIfCheaper(orderOpaqueFaces);
    return mesh;
}

void LevelSearch::prepareProposals(std::size_t most, double pixels) {
    if (pixels < kHullBelow && !original_.surface.mesh().poses) {
        const Mesh hull =
            outerHull(original_.surface.mesh(), static_cast<int>(std::clamp(1.5 * pixels, 20.0, 96.0)));
        if (!hull.faces.empty()) proposals_[Hull].emplace(hull, false);
    }
    for (std::optional<Proposals>& proposals : proposals_) {
        if (proposals) proposals->expectAtMost(most);
    }
}

std::optional<Mesh> LevelSearch::bestWith(std::size_t triangles, double pixels) {
    // Seams can keep the simplifier from going low enough, and a hull has none.
    prepareProposals(triangles, std::min(pixels, kHullBelow - 1));
    judge::Lookalike judge(original_.subject, pixels, 0);
    std::optional<Attempt> best;
    std::vector<Recipe> recipes = recipesNear(best_);
    recipes.insert(recipes.begin(), best_);
    for (const Recipe& recipe : recipes) {
        Attempt tried = attempt(recipe, static_cast<double>(triangles), pixels, judge);
        if (tried.error < (best ? best->error : 1) && tried.mesh.faces.size() <= triangles)
            best = std::move(tried);
    }
    if (!best) return std::nullopt;
    best_ = best->recipe;
    return polished(std::move(best->mesh), pixels);
}

std::optional<Mesh> LevelSearch::cheapestAt(double pixels) {
    const std::size_t most = std::min(triangles_, kMostTriangles);
    prepareProposals(most, pixels);
    judge::Lookalike judge(original_.subject, pixels, 0);
    std::vector<Attempt> passed;
    const auto lighter = [](const Attempt& a, const Attempt& b) {
        return weightOf(a.mesh, a.recipe.creaseAngle) < weightOf(b.mesh, b.recipe.creaseAngle);
    };
    const auto adoptLightest = [&] {
        std::ranges::stable_sort(passed, lighter);
        if (!passed.empty()) best_ = passed.front().recipe;
    };
    descend(best_, std::max(0.55 * static_cast<double>(most), kFewestTriangles), pixels, judge, passed);
    adoptLightest();
    for (std::size_t i = 0; i < recipesNear(best_).size(); ++i) {
        const Recipe recipe = recipesNear(best_)[i];
        double triangles = 0.75 * static_cast<double>(most);
        if (!passed.empty())
            triangles =
                weightOf(passed.front().mesh, best_.creaseAngle) * (recipe.creaseAngle > 60 ? 1.05 : 0.94);
        descend(recipe, std::max(triangles, kFewestTriangles), pixels, judge, passed);
        adoptLightest();
    }

    judge::Lookalike unseen(original_.subject, pixels, 1);
    const auto holds = [&](const Mesh& mesh) {
        return holdsUp(specimenOf(mesh).subject(), unseen, original_.tolerance);
    };
    std::optional<Mesh> cheapest;
    double price = 0;
    for (std::size_t i = 0; i < passed.size(); ++i) {
        // Only near-ties are worth the simulator's time.
        if (cheapest && static_cast<double>(passed[i].mesh.faces.size()) >
                            1.1 * static_cast<double>(passed[i - 1].mesh.faces.size()))
            break;
        if (cheapest && i > 1) break;
        Mesh mesh = polished(passed[i].mesh, pixels);
        const double itsPrice = priceOf(mesh, pixels);
        if ((!cheapest || itsPrice < price) && holds(mesh))
            std::tie(cheapest, price) = std::pair(std::move(mesh), itsPrice);
    }
    // All that passed were lucky, so the best recipe gets more triangles.
    for (double more = 1.12; !cheapest && !passed.empty() && more < 2; more *= more) {
        const Attempt roomier =
            attempt(best_, more * static_cast<double>(passed.front().mesh.faces.size()) + 1, pixels, unseen);
        if (roomier.error > original_.tolerance) continue;
        if (Mesh mesh = polished(roomier.mesh, pixels); holds(mesh)) cheapest = std::move(mesh);
    }
    if (!cheapest || cheapest->faces.size() >= triangles_) return std::nullopt;
    triangles_ = cheapest->faces.size();

    if (pixels < kShrinkTexturesBelow && std::ranges::any_of(cheapest->materials, hasFoldableTexture)) {
        Mesh shrunk = *cheapest;
        for (Material& material : shrunk.materials) {
            if (hasFoldableTexture(material)) material.texture = nullptr;
        }
        legalize(shrunk, {false, kShrunkTextureBytes});
        if (priceOf(shrunk, pixels) < 0.97 * priceOf(*cheapest, pixels) && holds(shrunk)) return shrunk;
    }
    return cheapest;
}

}  // namespace n64opt::passes
