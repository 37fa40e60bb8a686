#include "lib/passes/level/sample_visibility.h"

#include <set>

#include <glm/mat3x3.hpp>

#include "lib/base/parallel.h"
#include "lib/scene/random.h"
#include "lib/scene/geometry.h"

namespace n64opt::passes {
namespace {

constexpr int kRandomRays = 1200;
/// At a block, and more for each steradian that it would fill.
constexpr glm::vec2 kRaysAtCandidate{2, 80};
constexpr glm::vec2 kRaysAtFrontier{44, 700};
constexpr int kRaysAfterNeighbour = 8;
constexpr int kRaysAroundFind = 8;
constexpr int kRaysInGlance = 3;
constexpr unsigned kRaysForTwins = 8;
constexpr int kMostRounds = 64;
constexpr std::uint32_t kNoBlock = ~0U;

/// Movers' faces shrink to nothing, so that the others keep their numbers.
Mesh withoutMovers(Mesh mesh) {
    for (Face& face : mesh.faces) {
        if (mesh.parts[face.part].mover != 0) face.corners.fill(face.corners[0]);
    }
    return mesh;
}

/// Whether the void shows, and with it perhaps what the map's own visibility rules out.
bool isOpen(const Glimpses& glimpses) {
    return 100 * std::ssize(glimpses.faces) < 99L * glimpses.rays;
}

bool faces(const Face& face, glm::vec3 eye) {
    return face.twoSided || glm::dot(areaVector(face), eye - face.corners[0].position) > 0;
}

/// Calls `see` with each hit that the console would draw along a ray, and returns the face that stops it.
const Face* look(const rays::Tracer& tracer, glm::vec3 eye, glm::vec3 direction, const auto& see) {
    thread_local std::vector<rays::Hit> clear;
    clear.clear();
    const std::optional<rays::Hit> last = tracer.nearestOf(eye, direction, [&tracer](const rays::Hit& hit) {
        if (!hit.front && !hit.face->twoSided) return false;
        if (tracer.mesh().materials[hit.face->material].layer == Layer::Opaque) return true;
        clear.push_back(hit);
        return false;
    });
    for (const rays::Hit& hit : clear) {
        if (!last || hit.distance <= last->distance) see(hit);
    }
    if (last) see(*last);
    return last ? last->face : nullptr;
}

glm::vec3 pointOn(const Face& face, Dice& dice) {
    const auto& [a, b, c] = face.corners;
    return glm::mat3(a.position, b.position, c.position) * dice.weightsNearCorners();
}

struct Find {
    std::uint32_t block;
    glm::vec3 eye;
    glm::vec3 point;
};

/// What all cells' searches read.
struct Survey {
    const rays::Tracer& tracer;
    const CameraSpace& space;
    std::span<const Block> blocks;
    std::vector<std::uint32_t> blockOf;
    std::vector<float> areas;
    float metre;
};

/// Pairs of blocks with faces that lie on each other. A ray meets one, and the Z buffer may show either.
std::set<std::pair<std::uint32_t, std::uint32_t>> twinsIn(const Survey& survey) {
    const std::vector<Face>& all = survey.tracer.mesh().faces;
    std::set<std::pair<std::uint32_t, std::uint32_t>> twins;
    for (std::size_t i = 0; i < all.size(); ++i) {
        const glm::vec3 normal = normalOf(all[i]);
        const float reach = survey.metre / 40;
        for (unsigned k = 0; k < kRaysForTwins && survey.blockOf[i] != kNoBlock; ++k) {
            const glm::vec3 point = cornerAt(all[i], spreadPoint(k)).position;
            const auto pair = [&](const rays::Hit& hit) {
                const std::uint32_t twin = survey.blockOf[hit.face - all.data()];
                const float agreement = glm::dot(normalOf(*hit.face), normal);
                if (twin != survey.blockOf[i] && twin != kNoBlock &&
                    (all[i].twoSided || hit.face->twoSided ? std::abs(agreement) : agreement) > 0.99F)
                    twins.insert({{survey.blockOf[i], twin}, {twin, survey.blockOf[i]}});
                return false;
            };
            (void)survey.tracer.nearestOf(point + normal * reach, -normal, pair, 2 * reach);
        }
    }
    return twins;
}

/// One round of one cell's search.
class CellSearch {
public:
    CellSearch(const Survey& survey, int cell, int round, Bits& seen)
        : survey_(survey),
          mesh_(survey.tracer.mesh()),
          cell_(cell),
          box_(survey.space.cells().boxes[cell]),
          eyes_(survey.space.eyesIn(cell)),
          dice_(16 + round, cell),
          seen_(seen) {}

    std::vector<Find> finds;

    Glimpses lookAround(const Bits& candidates) {
        Glimpses glimpses{{}, kRandomRays};
        for (int ray = 0; ray < kRandomRays; ++ray) {
            const glm::vec3 eye = dice_.oneOf(eyes_);
            if (const Face* face = cast(eye, eye, eye + dice_.direction() * survey_.metre))
                glimpses.faces.push_back(face - mesh_.faces.data());
        }
        for (std::uint32_t block = 0; block < survey_.blocks.size(); ++block) {
            if (candidates.has(block) || isOpen(glimpses)) insist(block, kRaysAtCandidate);
        }
        return glimpses;
    }

    /// Tries for what a neighbour has seen.
    void follow(const Find& find) {
        const glm::vec3 along = unitOr(find.point - find.eye, {1, 0, 0});
        const auto onLine = [&](glm::vec3 eye) { return find.eye + along * glm::dot(eye - find.eye, along); };
        // Even if the block is known, the line may lead through a gap to others.
        for (int ray = 1; ray <= kRaysAfterNeighbour && (ray == 1 || !seen_.has(find.block)); ++ray) {
            const glm::vec3 eye = std::ranges::min(
                std::array{dice_.oneOf(eyes_), dice_.oneOf(eyes_), dice_.oneOf(eyes_), dice_.oneOf(eyes_)},
                {}, [&](glm::vec3 one) { return glm::distance(one, onLine(one)); });
            const glm::vec3 closer = glm::clamp(onLine(eye), box_.low, box_.high);
            if (ray % 2 == 0) {
                cast(eye, glm::mix(closer, eye, 0.02F), find.point);
            } else {
                const glm::vec3 pivot = glm::mix(find.eye, find.point, dice_.share());
                cast(eye, glm::mix(closer, eye, dice_.share()), pivot);
            }
        }
    }

    void insist(std::uint32_t block, glm::vec2 effort) {
        if (seen_.has(block)) return;
        const Box& bounds = survey_.blocks[block].bounds;
        const glm::vec3 offset = bounds.center() - box_.center();
        const float area = survey_.areas[block];
        const float angle = area / (glm::dot(offset, offset) + 2 * area + survey_.metre * survey_.metre);
        for (auto ray = static_cast<int>(effort.x + effort.y * angle); ray > 0 && !seen_.has(block); --ray) {
            // The extremes come last among the eyes.
            const std::size_t choices = ray % 4 == 0 ? eyes_.size() : CameraSpace::kExtremes;
            aim(eyes_[eyes_.size() - 1 - dice_.below(choices)], block);
        }
    }

    /// A block has others beside it, behind the same gap.
    void vary(const Find& find) {
        const float distance = glm::distance(find.eye, find.point);
        for (int ray = 0; ray < kRaysAroundFind; ++ray) {
            const float spread = dice_.share();
            const glm::vec3 offset = dice_.inBall() * (spread * spread);
            if (ray % 2 == 0) {
                cast(find.eye, find.eye, find.point + offset * (0.15F * distance));
            } else {
                cast(find.eye, glm::clamp(find.eye + offset * box_.diagonal(), box_.low, box_.high),
                     glm::mix(find.eye, find.point, dice_.share()));
            }
        }
    }

private:
    void add(std::uint32_t block, glm::vec3 eye, glm::vec3 point) {
        seen_.add(block);
        finds.push_back({block, eye, point});
    }

    /// `home` is known to be a place for a camera. Most rays find nothing new, so `eye` is checked only
    /// after.
    const Face* cast(glm::vec3 home, glm::vec3 eye, glm::vec3 target) {
        const glm::vec3 direction = unitOr(target - eye, {1, 0, 0});
        return look(survey_.tracer, eye, direction, [&](const rays::Hit& hit) {
            const std::uint32_t block = survey_.blockOf[hit.face - mesh_.faces.data()];
            if (block == kNoBlock || seen_.has(block)) return;
            if (eye == home ||
                (survey_.space.cells().tree.cellAt(eye) == cell_ && survey_.space.canMove(home, eye)))
                add(block, eye, eye + direction * hit.distance);
        });
    }

    void aim(glm::vec3 eye, std::uint32_t block) {
        const std::vector<std::uint32_t>& own = survey_.blocks[block].faces;
        for (int tries = 0; tries < 2; ++tries) {
            const Face& face = mesh_.faces[dice_.oneOf(own)];
            if (!faces(face, eye)) continue;
            const glm::vec3 point = pointOn(face, dice_);
            // Most are blocked, which is quicker to find out than by what.
            if (!survey_.tracer.hides(eye, glm::mix(point, eye, 0.002F))) cast(eye, eye, point);
            return;
        }
    }

    const Survey& survey_;
    const Mesh& mesh_;
    int cell_;
    const Box& box_;
    std::span<const glm::vec3> eyes_;
    Dice dice_;
    Bits& seen_;
};

}  // namespace

Sight::Sight(const Mesh& mesh) : mesh_(withoutMovers(mesh)), tracer_(mesh_) {}

Bits Sight::glance(std::span<const glm::vec3> eyes, const Bits& candidates) const {
    Bits seen(mesh_.faces.size());
    Dice dice(4);
    candidates.forEach([&](std::uint32_t index) {
        const Face& face = mesh_.faces[index];
        for (int ray = 0; ray < kRaysInGlance && !seen.has(index); ++ray) {
            const glm::vec3 eye = dice.oneOf(eyes);
            if (!faces(face, eye)) continue;
            look(tracer_, eye, unitOr(pointOn(face, dice) - eye, {1, 0, 0}),
                 [&](const rays::Hit& hit) { seen.add(hit.face - mesh_.faces.data()); });
        }
    });
    return seen;
}

Sight::Result Sight::survey(const CameraSpace& space, const std::vector<bool>& wanted,
                            std::span<const Block> blocks, std::span<const Bits> mapSets, float metre,
                            const std::function<void(double)>& done) const {
    Survey survey{
        tracer_, space, blocks, std::vector(mesh_.faces.size(), kNoBlock), std::vector<float>(blocks.size()),
        metre};
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        for (const std::uint32_t face : blocks[block].faces) {
            survey.blockOf[face] = block;
            survey.areas[block] += areaOf(mesh_.faces[face]);
        }
    }
    const std::vector<int>& parents = space.cells().parents;
    std::vector<Bits> sets(parents.size(), Bits(blocks.size()));
    const auto skips = [&](std::size_t cell) { return !wanted[cell] || space.eyesIn(cell).empty(); };
    std::vector<Bits> insisted = sets;
    std::vector<Glimpses> glimpses(sets.size());
    std::vector<std::vector<Find>> finds(sets.size());
    // A round reads only the finds of the one before, so the result does not depend on the threads.
    for (int round = 0; round < kMostRounds; ++round) {
        done(1 - std::pow(0.6, round));
        std::vector<std::vector<Find>> next(sets.size());
        parallelFor(sets.size(), [&](std::size_t cell) {
            if (skips(cell)) return;
            CellSearch search(survey, static_cast<int>(cell), round, sets[cell]);
            if (round == 0) glimpses[cell] = search.lookAround(mapSets[parents[cell]]);
            for (const std::uint32_t neighbour : space.neighboursOf(cell)) {
                for (const Find& find : finds[neighbour]) {
                    search.follow(find);
                    if (!insisted[cell].has(find.block)) search.insist(find.block, kRaysAtFrontier);
                    insisted[cell].add(find.block);
                }
            }
            for (std::size_t i = 0; i < search.finds.size(); ++i) search.vary(Find(search.finds[i]));
            next[cell] = std::move(search.finds);
        });
        finds = std::move(next);
        if (std::ranges::all_of(finds, &std::vector<Find>::empty)) break;
    }
    const auto twins = twinsIn(survey);
    for (std::size_t cell = 0; cell < sets.size(); ++cell) {
        if (skips(cell)) sets[cell] = mapSets[parents[cell]];
        // Where a map is open to the void, the sky shows wherever it would with no culling.
        const bool open = isOpen(glimpses[cell]);
        for (std::size_t i = 0; open && i < blocks.size() && blocks[i].kind == BlockKind::Window; ++i)
            sets[cell].add(i);
        const Bits found = sets[cell];
        for (const auto& [block, twin] : twins) {
            if (found.has(block)) sets[cell].add(twin);
        }
    }
    return {std::move(sets), std::move(glimpses)};
}

}  // namespace n64opt::passes
