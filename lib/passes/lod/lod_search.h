// Finding the cheapest mesh that looks like the full one at a size.
#pragma once

#include <optional>

#include "lib/judge/reference_images.h"
#include "lib/passes/mesh/proposals.h"
#include "lib/rays/tracer.h"

namespace n64opt::passes {

/// What levels of detail and impostors are made from, and held against.
struct Original {
    const rays::Tracer& surface;  ///< Of the full mesh, with no copies.
    judge::Subject subject;
    double tolerance;
};

/// Whether a candidate looks like the original from directions that no search uses, with room to spare for
/// yet others.
[[nodiscard]] bool holdsUp(const judge::Subject& candidate, judge::Lookalike& unseen, double tolerance);

/// The largest size from `least` to `most`, in growing steps, at which a mesh that holds up at `least`
/// still does.
[[nodiscard]] double largestSizeOf(const Mesh& mesh, const Original& original, double least, double most);

class LevelSearch {
public:
    explicit LevelSearch(const Original& original);

    /// Call it with smaller and smaller sizes. Gives nothing if no mesh passes with fewer triangles than the
    /// last.
    [[nodiscard]] std::optional<Mesh> cheapestAt(double pixels);

    /// The mesh of at most so many triangles that looks most like the original, whatever its error.
    [[nodiscard]] std::optional<Mesh> bestWith(std::size_t triangles, double pixels);

private:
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
                                  judge::Lookalike& judge) const;
    void descend(const Recipe& recipe, double triangles, double pixels, judge::Lookalike& judge,
                 std::vector<Attempt>& passed) const;
    [[nodiscard]] std::vector<Recipe> recipesNear(const Recipe& recipe) const;
    [[nodiscard]] Mesh polished(Mesh mesh, double pixels) const;
    [[nodiscard]] judge::Specimen specimenOf(const Mesh& mesh) const;
    [[nodiscard]] double priceOf(const Mesh& mesh, double pixels) const;

    const Original& original_;
    std::array<std::optional<Proposals>, 3> proposals_;  ///< For each `Start` that the mesh has.
    Recipe best_;
    std::size_t triangles_;  ///< Of the last level.
};

}  // namespace n64opt::passes
