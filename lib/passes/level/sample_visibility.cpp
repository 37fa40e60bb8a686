#include "lib/passes/level/sample_visibility.h"

#include <set>

#include <glm/mat3x3.hpp>

#include "lib/base/parallel.h"
#include "lib/scene/geometry.h"
#include "lib/scene/random.h"
#include "lib/scene/sampling.h"

namespace n64opt::passes {
namespace {

constexpr int kRandomRays = 1200;
/// How many rays to aim at a block.
struct Effort {
    float least;
    float perSteradian;  ///< That it would fill.
};
/// Most of what the map's own PVS lists is hidden, so each gets few. What a neighbour has seen is likely to
/// show.
constexpr Effort kRaysAtCandidate{.least = 2, .perSteradian = 80};
constexpr Effort kRaysAtFrontier{.least = 44, .perSteradian = 700};
constexpr int kRaysAfterNeighbour = 8;
constexpr int kRaysAroundFind = 8;
constexpr int kRaysInGlance = 3;
constexpr unsigned kRaysForTwins = 8;
constexpr int kMostRounds = 64;
/// Only for showing progress: a round leaves about this share of the work.
constexpr double kLeftAfterRound = 0.6;
constexpr std::uint32_t kNoBlock = ~0U;

/// Movers' faces shrink to nothing, so that the others keep their numbers.
Mesh withoutMovers(Mesh mesh) {
    for (Face& face : mesh.faces) {
        if (mesh.parts[face.part].mover != 0) face.corners.fill(face.corners[0]);
    }
    return mesh;
}

/// Whether the void shows, and with it perhaps what the map's own visibility rules out.
bool isOpen(const RayHits& hits) {
    return 100 * std::ssize(hits.faces) < 99L * hits.rays;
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

glm::vec3 pointOn(const Face& face, Random& random) {
    const auto& [a, b, c] = face.corners;
    return glm::mat3(a.position, b.position, c.position) * random.weightsNearCorners();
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
          random_(16 + round, cell),
          seen_(seen) {}

    std::vector<Find> finds;

    RayHits lookAround(const Bits& candidates) {
        RayHits hits{{}, kRandomRays};
        for (int ray = 0; ray < kRandomRays; ++ray) {
            const glm::vec3 eye = random_.oneOf(eyes_);
            if (const Face* face = cast(eye, eye, eye + random_.direction() * survey_.metre))
                hits.faces.push_back(face - mesh_.faces.data());
        }
        for (std::uint32_t block = 0; block < survey_.blocks.size(); ++block) {
            if (candidates.has(block) || isOpen(hits)) aimAt(block, kRaysAtCandidate);
        }
        return hits;
    }

    /// Tries for what a neighbour has seen.
    void follow(const Find& find) {
        const glm::vec3 along = unitOr(find.point - find.eye, {1, 0, 0});
        const auto onLine = [&](glm::vec3 eye) { return find.eye + along * glm::dot(eye - find.eye, along); };
        // Even if the block is known, the line may lead through a gap to others.
        for (int ray = 1; ray <= kRaysAfterNeighbour && (ray == 1 || !seen_.has(find.block)); ++ray) {
            const glm::vec3 eye =
                std::ranges::min(std::array{random_.oneOf(eyes_), random_.oneOf(eyes_), random_.oneOf(eyes_),
                                            random_.oneOf(eyes_)},
                                 {}, [&](glm::vec3 one) { return glm::distance(one, onLine(one)); });
            const glm::vec3 closer = glm::clamp(onLine(eye), box_.low, box_.high);
            if (ray % 2 == 0) {
                cast(eye, glm::mix(closer, eye, 0.02F), find.point);
            } else {
                const glm::vec3 pivot = glm::mix(find.eye, find.point, random_.share());
                cast(eye, glm::mix(closer, eye, random_.share()), pivot);
            }
        }
    }

    void aimAt(std::uint32_t block, Effort effort) {
        if (seen_.has(block)) return;
        const Box& bounds = survey_.blocks[block].bounds;
        const glm::vec3 offset = bounds.center() - box_.center();
        const float area = survey_.areas[block];
        const float angle = area / (glm::dot(offset, offset) + 2 * area + survey_.metre * survey_.metre);
        for (auto ray = static_cast<int>(effort.least + effort.perSteradian * angle);
             ray > 0 && !seen_.has(block); --ray) {
            // The extremes come last among the eyes.
            const std::size_t choices = ray % 4 == 0 ? eyes_.size() : CameraSpace::kExtremes;
            aim(eyes_[eyes_.size() - 1 - random_.below(choices)], block);
        }
    }

    /// A block has others beside it, behind the same gap.
    void vary(const Find& find) {
        const float distance = glm::distance(find.eye, find.point);
        for (int ray = 0; ray < kRaysAroundFind; ++ray) {
            const float spread = random_.share();
            const glm::vec3 offset = random_.inBall() * (spread * spread);
            if (ray % 2 == 0) {
                cast(find.eye, find.eye, find.point + offset * (0.15F * distance));
            } else {
                cast(find.eye, glm::clamp(find.eye + offset * box_.diagonal(), box_.low, box_.high),
                     glm::mix(find.eye, find.point, random_.share()));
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
            const Face& face = mesh_.faces[random_.oneOf(own)];
            if (!faces(face, eye)) continue;
            const glm::vec3 point = pointOn(face, random_);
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
    Random random_;
    Bits& seen_;
};

/// The search of all cells, in rounds. A round reads only the finds of the one before, so the result does not
/// depend on the threads.
class Rounds {
public:
    Rounds(const Survey& survey, const std::vector<bool>& wanted, std::span<const Bits> mapSets)
        : survey_(survey),
          wanted_(wanted),
          mapSets_(mapSets),
          aimedAt_(wanted.size(), Bits(survey.blocks.size())),
          finds_(wanted.size()),
          result_{aimedAt_, std::vector<RayHits>(wanted.size())} {}

    /// Returns whether it found anything.
    bool run(int round) {
        std::vector<std::vector<Find>> next(finds_.size());
        parallelFor(next.size(), [&](std::size_t cell) {
            if (!skips(cell)) next[cell] = searchCell(cell, round);
        });
        finds_ = std::move(next);
        return !std::ranges::all_of(finds_, &std::vector<Find>::empty);
    }

    /// Adds what rays cannot find.
    [[nodiscard]] PvsSampler::Result finish() {
        const std::span<const Block> blocks = survey_.blocks;
        const auto twins = twinsIn(survey_);
        for (std::size_t cell = 0; cell < result_.sets.size(); ++cell) {
            Bits& set = result_.sets[cell];
            if (skips(cell)) set = mapSetOf(cell);
            // Where a map is open to the void, the sky shows wherever it would with no culling.
            const bool open = isOpen(result_.hits[cell]);
            for (std::size_t i = 0; open && i < blocks.size() && blocks[i].kind == BlockKind::Window; ++i)
                set.add(i);
            const Bits found = set;
            for (const auto& [block, twin] : twins) {
                if (found.has(block)) set.add(twin);
            }
        }
        return std::move(result_);
    }

private:
    [[nodiscard]] bool skips(std::size_t cell) const {
        return !wanted_[cell] || survey_.space.eyesIn(cell).empty();
    }
    [[nodiscard]] const Bits& mapSetOf(std::size_t cell) const {
        return mapSets_[survey_.space.cells().parents[cell]];
    }

    std::vector<Find> searchCell(std::size_t cell, int round) {
        CellSearch search(survey_, static_cast<int>(cell), round, result_.sets[cell]);
        if (round == 0) result_.hits[cell] = search.lookAround(mapSetOf(cell));
        // Try for what the neighbours found in the last round.
        for (const std::uint32_t neighbour : survey_.space.neighboursOf(cell)) {
            for (const Find& find : finds_[neighbour]) {
                search.follow(find);
                if (!aimedAt_[cell].has(find.block)) search.aimAt(find.block, kRaysAtFrontier);
                aimedAt_[cell].add(find.block);
            }
        }
        // Look around each find, and around those that this adds. Each is copied, since the list grows
        // meanwhile.
        for (std::size_t i = 0; i < search.finds.size(); ++i) search.vary(Find(search.finds[i]));
        return std::move(search.finds);
    }

    const Survey& survey_;
    const std::vector<bool>& wanted_;
    std::span<const Bits> mapSets_;
    std::vector<Bits> aimedAt_;
    std::vector<std::vector<Find>> finds_;
    PvsSampler::Result result_;
};

}  // namespace

PvsSampler::PvsSampler(const Mesh& mesh) : mesh_(withoutMovers(mesh)), tracer_(mesh_) {}

Bits PvsSampler::glance(std::span<const glm::vec3> eyes, const Bits& candidates) const {
    Bits seen(mesh_.faces.size());
    Random random(4);
    candidates.forEach([&](std::uint32_t index) {
        const Face& face = mesh_.faces[index];
        for (int ray = 0; ray < kRaysInGlance && !seen.has(index); ++ray) {
            const glm::vec3 eye = random.oneOf(eyes);
            if (!faces(face, eye)) continue;
            look(tracer_, eye, unitOr(pointOn(face, random) - eye, {1, 0, 0}),
                 [&](const rays::Hit& hit) { seen.add(hit.face - mesh_.faces.data()); });
        }
    });
    return seen;
}

PvsSampler::Result PvsSampler::survey(const CameraSpace& space, const std::vector<bool>& wanted,
                                      std::span<const Block> blocks, std::span<const Bits> mapSets,
                                      float metre, const std::function<void(double)>& done) const {
    Survey survey{
        tracer_, space, blocks, std::vector(mesh_.faces.size(), kNoBlock), std::vector<float>(blocks.size()),
        metre};
    for (std::uint32_t block = 0; block < blocks.size(); ++block) {
        for (const std::uint32_t face : blocks[block].faces) {
            survey.blockOf[face] = block;
            survey.areas[block] += areaOf(mesh_.faces[face]);
        }
    }
    Rounds rounds(survey, wanted, mapSets);
    for (int round = 0; round < kMostRounds; ++round) {
        done(1 - std::pow(kLeftAfterRound, round));
        if (!rounds.run(round)) break;
    }
    return rounds.finish();
}

}  // namespace n64opt::passes
