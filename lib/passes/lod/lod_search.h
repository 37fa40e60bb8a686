// Finding the cheapest mesh that looks like the full one at a size.
#pragma once

#include <array>
#include <functional>
#include <optional>

#include "lib/passes/lod/reference.h"
#include "lib/passes/mesh/proposals.h"

namespace n64opt::passes {

/// Runs the passes that simplifying gives new work to, on a mesh that is for so many pixels.
using LodPolisher = std::function<void(Mesh& mesh, double pixels)>;

class LodSearch {
public:
    /// The reference must outlive it.
    LodSearch(const Reference& reference, LodPolisher polish);

    /// Call it with smaller and smaller sizes. Gives nothing if no mesh passes with fewer triangles than the
    /// last.
    [[nodiscard]] std::optional<Mesh> cheapestAt(double pixels);
    /// The mesh of at most so many triangles that looks most like the reference, whatever its error.
    [[nodiscard]] std::optional<Mesh> bestWith(std::size_t triangles, double pixels);

private:
    /// What is simplified: the mesh, the mesh with its textures made colours, or one skin over all of it.
    enum Start : std::uint8_t { Textured, Folded, Hull };
    struct Recipe {
        Start start = Textured;
        float creaseAngle = 0;
        SimplifierOptions simplifier;
    };
    struct Attempt {
        Recipe recipe;
        Mesh mesh;
        double error = 0;
    };

    void prepareProposals(std::size_t most, double pixels);
    [[nodiscard]] Attempt attempt(const Recipe& recipe, double triangles, double pixels,
                                  judge::ReferenceImages& images) const;
    void descend(const Recipe& recipe, double triangles, double pixels, judge::ReferenceImages& images,
                 std::vector<Attempt>& passed) const;
    [[nodiscard]] std::vector<Recipe> recipesNear(const Recipe& recipe) const;
    [[nodiscard]] std::vector<Attempt> tryRecipes(std::size_t most, double pixels);
    [[nodiscard]] std::optional<Mesh> cheapestThatPasses(std::span<const Attempt> passed, double pixels,
                                                         judge::ReferenceImages& unseen) const;
    [[nodiscard]] std::optional<Mesh> withMoreTriangles(std::size_t triangles, double pixels,
                                                        judge::ReferenceImages& unseen) const;
    void shrinkTextures(Mesh& mesh, double pixels, judge::ReferenceImages& unseen) const;
    [[nodiscard]] bool passes(const Mesh& mesh, judge::ReferenceImages& unseen) const;
    [[nodiscard]] Mesh polished(Mesh mesh, double pixels) const;
    [[nodiscard]] double priceOf(const Mesh& mesh, double pixels) const;

    const Reference& reference_;
    LodPolisher polish_;
    std::array<std::optional<Proposals>, 3> proposals_;  ///< For each `Start` that the mesh has.
    Recipe best_;
    std::size_t triangles_;  ///< Of the last LOD.
};

}  // namespace n64opt::passes
