#include "lib/passes/lod/lod_search.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "lib/judge/price.h"
#include "lib/passes/lod/outer_hull.h"
#include "lib/passes/lod/refit_surface.h"
#include "lib/passes/lod/triangle_bracket.h"
#include "lib/passes/mesh/hidden_faces.h"
#include "lib/passes/mesh/legalize.h"
#include "lib/passes/mesh/snap_to_grid.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

using judge::ReferenceImages;

constexpr int kMostSteps = 5;
constexpr double kFewestTriangles = 2;
/// More than the RSP can draw in a frame, so no LOD is worth starting higher.
constexpr std::size_t kMostTriangles = 12000;

// The crease angles that are tried, in degrees.
constexpr float kFlat = 0;
constexpr float kCreased = 40;
constexpr float kSmooth = 80;
// The weights that are tried: the simplifier either guards a thing or nearly ignores it.
constexpr float kGuardNormals = 0.25F;
constexpr float kIgnoreNormals = 0.05F;
constexpr float kGuardPaint = 1;
constexpr float kIgnorePaint = 0.25F;

/// A smooth face costs the RSP about this share of a flat one, which needs a vertex of its own.
constexpr double kWeightOfSmoothFace = 0.88;
// Where a search begins, as shares of the last LOD's triangles. Half the size usually needs about half as
// many.
constexpr double kFirstGuess = 0.55;
constexpr double kGuessAfterFailure = 0.75;
/// Another recipe begins where it would be about 7% lighter than the best, which is the least that is worth
/// having. A smooth one can be so with more triangles.
constexpr double kChallenge = 0.94;
constexpr double kSmoothChallenge = 1.05;
/// The simulator may rank two meshes otherwise than their triangles do, if they are within this ratio.
constexpr double kNearTie = 1.1;
/// If the check fails them all, this many times more triangles are tried, then the square of that, up to
/// twice.
constexpr double kFirstIncrease = 1.12;
/// Each is the square of the one before, and a fourth would more than double the triangles.
constexpr int kIncreases = 3;

/// Above this size, the gaps that a hull closes show.
constexpr double kHullBelow = 110;
/// A hull's cells are smaller than a pixel, within what takes little time and what still has a shape.
constexpr double kHullCellsPerPixel = 1.5;
constexpr double kFewestHullCells = 20;
constexpr double kMostHullCells = 96;

/// Below this size a texture's load is a large part of the cost, and it is tried smaller.
constexpr double kShrinkTexturesBelow = 60;
constexpr int kShrunkTextureBytes = 512;
/// A second copy of the textures takes memory, so it must leave at most this share of the price.
constexpr double kPriceWithShrunkTextures = 0.97;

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

/// The RSP's time, roughly, in flat faces.
double weightOf(const Mesh& mesh, float creaseAngle) {
    return static_cast<double>(mesh.faces.size()) * (creaseAngle == kSmooth ? kWeightOfSmoothFace : 1);
}

}  // namespace

LodSearch::LodSearch(const Reference& reference, LodPolisher polish)
    : reference_(reference), polish_(std::move(polish)), triangles_(reference.mesh.faces.size()) {
    // A LOD is only ever seen from outside.
    Mesh outside = reference.mesh;
    dropHiddenFaces(outside, {reference.surface.diagonal()});
    if (outside.faces.empty()) outside = reference.mesh;
    proposals_[Textured].emplace(outside, false);
    if (std::ranges::any_of(outside.materials, hasFoldableTexture)) proposals_[Folded].emplace(outside, true);
    best_ = {.start = Textured,
             .creaseAngle = isMostlyFlat(outside) ? kFlat : kCreased,
             .simplifier = {.normalWeight = kGuardNormals,
                            .colorWeight = kGuardPaint,
                            .uvWeight = kGuardPaint,
                            .moveVertices = true,
                            .prune = true}};
}

double LodSearch::priceOf(const Mesh& mesh, double pixels) const {
    // Textures are mostly shared with the full mesh, so bytes are left to the choice of chain.
    return judge::priceOf(reference_.turntableOf(mesh).cost(pixels, judge::kFewDirections), 0);
}

bool LodSearch::passes(const Mesh& mesh, ReferenceImages& unseen) const {
    return passesCheck(reference_.turntableOf(mesh), unseen, reference_.tolerance);
}

Mesh LodSearch::polished(Mesh mesh, double pixels) const {
    polish_(mesh, pixels);
    return mesh;
}

LodSearch::Attempt LodSearch::attempt(const Recipe& recipe, double triangles, double pixels,
                                      ReferenceImages& images) const {
    Attempt result{.recipe = recipe, .mesh = {}, .error = 1};
    Mesh& mesh = result.mesh;
    if (const std::optional<Proposals>& proposals = proposals_[recipe.start])
        mesh = proposals->propose(static_cast<std::size_t>(triangles), recipe.simplifier);
    // One that has shrivelled to a quarter of its size is not worth drawing.
    if (mesh.faces.empty() || !(boundsOf(mesh).diagonal() > reference_.surface.diagonal() / 4)) return result;
    refitSurface(mesh, reference_.surface,
                 {.pixel = reference_.bounds.diagonal() / static_cast<float>(pixels),
                  .creaseAngle = recipe.creaseAngle});
    // All the LODs of a model that moves are drawn with the same matrices.
    mesh.grid = mesh.poses ? reference_.mesh.grid : chooseGrid(mesh, pixels);
    mesh.plan.antialiasing = reference_.mesh.plan.antialiasing;
    legalize(mesh, {});
    result.error = images.errorOf(reference_.turntableOf(mesh), reference_.tolerance * kSearchMargin);
    return result;
}

/// Homes in on the fewest triangles that pass. If another recipe has passed, this one must beat it at once.
void LodSearch::descend(const Recipe& recipe, double triangles, double pixels, ReferenceImages& images,
                        std::vector<Attempt>& passed) const {
    constexpr double kCloseEnough = TriangleBracket::kCloseEnough;
    const double limit = reference_.tolerance * kSearchMargin;
    const bool challenger = !passed.empty();
    TriangleBracket bracket(kFewestTriangles, challenger ? triangles : static_cast<double>(triangles_),
                            limit);
    for (int step = 0; step < kMostSteps; ++step) {
        Attempt tried = attempt(recipe, triangles, pixels, images);
        const auto made = static_cast<double>(tried.mesh.faces.size());
        // An error near zero says little of how far there is to go.
        const double error = std::max(tried.error, limit / 8);
        if (bracket.record(std::max(triangles, made), error)) {
            passed.push_back(std::move(tried));
            // Seams can keep the simplifier from going as low as it is asked to.
            const bool stuck = made > triangles * kCloseEnough + 2;
            if (stuck || error > limit / kCloseEnough) return;
        } else if (challenger && step == 0) {
            return;
        }
        if (bracket.closed()) return;
        triangles = bracket.nextGuess();
    }
}

/// Those that differ in one choice.
std::vector<LodSearch::Recipe> LodSearch::recipesNear(const Recipe& recipe) const {
    std::vector<Recipe> recipes;
    const auto vary = [&]() -> Recipe& { return recipes.emplace_back(recipe); };
    for (const Start start : {Hull, Folded, Textured}) {
        if (start != recipe.start && proposals_[start]) vary().start = start;
    }
    vary().creaseAngle = recipe.creaseAngle == kCreased ? kFlat : kCreased;
    vary().creaseAngle = recipe.creaseAngle == kSmooth ? kFlat : kSmooth;
    vary().simplifier.moveVertices = !recipe.simplifier.moveVertices;
    vary().simplifier.normalWeight =
        recipe.simplifier.normalWeight == kGuardNormals ? kIgnoreNormals : kGuardNormals;
    vary().simplifier.prune = !recipe.simplifier.prune;
    SimplifierOptions& paint = vary().simplifier;
    paint.colorWeight = paint.colorWeight == kGuardPaint ? kIgnorePaint : kGuardPaint;
    paint.uvWeight = paint.colorWeight;
    return recipes;
}

void LodSearch::prepareProposals(std::size_t most, double pixels) {
    if (pixels < kHullBelow && !reference_.mesh.poses) {
        const double cells = std::clamp(kHullCellsPerPixel * pixels, kFewestHullCells, kMostHullCells);
        const Mesh hull = outerHull(reference_.mesh, static_cast<int>(cells));
        if (!hull.faces.empty()) proposals_[Hull].emplace(hull, false);
    }
    for (std::optional<Proposals>& proposals : proposals_) {
        if (proposals) proposals->expectAtMost(most);
    }
}

/// A coordinate descent from the best recipe so far. Returns all that passed, the lightest first.
std::vector<LodSearch::Attempt> LodSearch::tryRecipes(std::size_t most, double pixels) {
    ReferenceImages images(reference_.turntable, pixels, ReferenceImages::Search);
    std::vector<Attempt> passed;
    const auto tryRecipe = [&](const Recipe& recipe, double triangles) {
        descend(recipe, std::max(triangles, kFewestTriangles), pixels, images, passed);
        std::ranges::stable_sort(
            passed, {}, [](const Attempt& one) { return weightOf(one.mesh, one.recipe.creaseAngle); });
        if (!passed.empty()) best_ = passed.front().recipe;
    };
    tryRecipe(best_, kFirstGuess * static_cast<double>(most));
    const std::size_t choices = recipesNear(best_).size();
    for (std::size_t choice = 0; choice < choices; ++choice) {
        const Recipe recipe = recipesNear(best_)[choice];
        if (passed.empty()) {
            tryRecipe(recipe, kGuessAfterFailure * static_cast<double>(most));
        } else {
            const double challenge = recipe.creaseAngle == kSmooth ? kSmoothChallenge : kChallenge;
            tryRecipe(recipe, weightOf(passed.front().mesh, best_.creaseAngle) * challenge);
        }
    }
    return passed;
}

/// The lightest that passes the check or, if the first two are a near-tie, the cheaper of those.
std::optional<Mesh> LodSearch::cheapestThatPasses(std::span<const Attempt> passed, double pixels,
                                                  ReferenceImages& unseen) const {
    const auto trianglesOf = [&](std::size_t i) { return static_cast<double>(passed[i].mesh.faces.size()); };
    std::optional<Mesh> cheapest;
    double least = HUGE_VAL;
    for (std::size_t i = 0; i < passed.size(); ++i) {
        if (cheapest && (i > 1 || trianglesOf(i) > kNearTie * trianglesOf(i - 1))) break;
        Mesh mesh = polished(passed[i].mesh, pixels);
        const double price = priceOf(mesh, pixels);
        if (price < least && passes(mesh, unseen)) {
            cheapest = std::move(mesh);
            least = price;
        }
    }
    return cheapest;
}

/// The best recipe, for when all that passed the search were only lucky.
std::optional<Mesh> LodSearch::withMoreTriangles(std::size_t triangles, double pixels,
                                                 ReferenceImages& unseen) const {
    double more = kFirstIncrease;
    for (int i = 0; i < kIncreases; ++i, more *= more) {
        const Attempt roomier = attempt(best_, more * static_cast<double>(triangles) + 1, pixels, unseen);
        if (roomier.error > reference_.tolerance) continue;
        if (Mesh mesh = polished(roomier.mesh, pixels); passes(mesh, unseen)) return mesh;
    }
    return std::nullopt;
}

void LodSearch::shrinkTextures(Mesh& mesh, double pixels, ReferenceImages& unseen) const {
    if (std::ranges::none_of(mesh.materials, hasFoldableTexture)) return;
    Mesh shrunk = mesh;
    for (Material& material : shrunk.materials) {
        if (hasFoldableTexture(material)) material.texture = nullptr;
    }
    legalize(shrunk, {.mostBytes = kShrunkTextureBytes});
    if (priceOf(shrunk, pixels) < kPriceWithShrunkTextures * priceOf(mesh, pixels) && passes(shrunk, unseen))
        mesh = std::move(shrunk);
}

std::optional<Mesh> LodSearch::cheapestAt(double pixels) {
    const std::size_t most = std::min(triangles_, kMostTriangles);
    prepareProposals(most, pixels);
    const std::vector<Attempt> passed = tryRecipes(most, pixels);
    if (passed.empty()) return std::nullopt;

    ReferenceImages unseen(reference_.turntable, pixels, ReferenceImages::Check);
    std::optional<Mesh> cheapest = cheapestThatPasses(passed, pixels, unseen);
    if (!cheapest) cheapest = withMoreTriangles(passed.front().mesh.faces.size(), pixels, unseen);
    if (!cheapest || cheapest->faces.size() >= triangles_) return std::nullopt;

    triangles_ = cheapest->faces.size();
    if (pixels < kShrinkTexturesBelow) shrinkTextures(*cheapest, pixels, unseen);
    return cheapest;
}

std::optional<Mesh> LodSearch::bestWith(std::size_t triangles, double pixels) {
    // Seams can keep the simplifier from going low enough, and a hull has none.
    prepareProposals(triangles, std::min(pixels, kHullBelow - 1));
    ReferenceImages images(reference_.turntable, pixels, ReferenceImages::Search);
    std::optional<Attempt> best;
    std::vector<Recipe> recipes = recipesNear(best_);
    recipes.insert(recipes.begin(), best_);
    for (const Recipe& recipe : recipes) {
        Attempt tried = attempt(recipe, static_cast<double>(triangles), pixels, images);
        if (tried.error < (best ? best->error : 1) && tried.mesh.faces.size() <= triangles)
            best = std::move(tried);
    }
    if (!best) return std::nullopt;
    best_ = best->recipe;
    return polished(std::move(best->mesh), pixels);
}

}  // namespace n64opt::passes
