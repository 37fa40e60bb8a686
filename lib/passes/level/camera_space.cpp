#include "lib/passes/level/camera_space.h"

#include "lib/base/parallel.h"
#include "lib/scene/geometry.h"
#include "lib/scene/random.h"
#include "lib/scene/sampling.h"

namespace n64opt::passes {
namespace {

// In metres. A crouching player's eye is 0.19 under the ceiling.
constexpr float kClearance = 0.125F;
constexpr float kSmallestZone = 1.5F;
/// What is about to come into view is larger, and easier to find, from a little outside the cell.
constexpr float kOvershoot = 0.6F;

/// A cell has up to this many zones along each axis, and the flood leaves an eye in each.
constexpr int kZones = 3;
constexpr int kZonesInCell = kZones * kZones * kZones;
constexpr int kRaysFromEye = 16;
constexpr int kTriesAtZone = 3;
constexpr int kClimbs = 5;

}  // namespace

struct CameraSpace::Step {
    int lastCell;
    int cell;
    glm::vec3 from;
    glm::vec3 to;
};

CameraSpace::CameraSpace(const CutCells& cells, const Mesh& solid, std::span<const glm::vec3> seeds,
                         float metre)
    : cells_(cells),
      solid_(solid),
      metre_(metre),
      eyes_(cells.boxes.size()),
      neighbours_(cells.boxes.size()) {
    flood(seeds);
    parallelForChunks(eyes_.size(), [&](std::size_t cell) { addExtremes(static_cast<int>(cell)); });
}

bool CameraSpace::holds(glm::vec3 point) const {
    const int cell = cells_.tree.cellAt(point);
    if (cell < 0) return false;
    std::array<glm::vec3, 4> nearest{};
    const auto distance = [&](glm::vec3 eye) { return glm::dot(eye - point, eye - point); };
    const auto end = std::ranges::partial_sort_copy(eyes_[cell], nearest, {}, distance, distance).out;
    return std::any_of(nearest.begin(), end, [&](glm::vec3 eye) { return canMove(eye, point); });
}

bool CameraSpace::startsInSolid(glm::vec3 origin, glm::vec3 direction) const {
    const std::optional<rays::Hit> hit = solid_.nearest(origin, direction);
    return hit && !hit->front;
}

std::size_t CameraSpace::zoneOf(int cell, glm::vec3 point) const {
    const Box& box = cells_.boxes[cell];
    const glm::vec3 zones = glm::clamp(glm::ceil(box.size() / (kSmallestZone * metre_)), 1.0F, float{kZones});
    const glm::ivec3 at =
        glm::clamp((point - box.low) / (box.size() + 1e-6F) * zones, glm::vec3(0), zones - 1.0F);
    return cell * kZonesInCell + (at.x * kZones + at.y) * kZones + at.z;
}

bool CameraSpace::hasRoom(glm::vec3 from, glm::vec3 to) const {
    return std::ranges::all_of(tangentsOf(unitOr(to - from, {1, 0, 0})), [&](glm::vec3 across) {
        const glm::vec3 aside = across * (kClearance * metre_);
        return canMove(to - aside, to + aside) && canMove(from - aside, to - aside) &&
               canMove(from + aside, to + aside);
    });
}

glm::vec3 CameraSpace::advance(glm::vec3 from, glm::vec3 direction, float length) const {
    const float clearance = kClearance * metre_;
    const std::optional<rays::Hit> hit = solid_.nearest(from, direction, 0, length + 4 * clearance);
    if (!hit) return from + direction * length;
    const float steepness = std::max(std::abs(glm::dot(normalOf(*hit->face), direction)), 1e-3F);
    return from + direction * std::clamp(hit->distance - clearance / steepness, 0.0F, length);
}

std::vector<CameraSpace::Step> CameraSpace::stepsFrom(glm::vec3 place, std::uint32_t seed) const {
    Random random(2, seed);
    const int home = cells_.tree.cellAt(place);
    if (home < 0) return {};
    std::vector<Step> steps;
    for (int ray = 0; ray < kRaysFromEye; ++ray) {
        const glm::vec3 end = advance(place, random.direction(), cells_.boxes[home].diagonal() + 2 * metre_);
        int last = home;
        cells_.tree.walk(place, end, [&](int cell, float from, float to) {
            if (last >= 0 && cell >= 0)
                steps.push_back({last, cell, place,
                                 glm::mix(place, end, glm::mix(from, to, 0.1F + 0.8F * random.share()))});
            last = last < 0 ? last : cell;
        });
    }
    return steps;
}

void CameraSpace::flood(std::span<const glm::vec3> seeds) {
    std::vector<bool> filled(eyes_.size() * kZonesInCell);
    std::vector<glm::vec3> wave;
    const auto fill = [&](int cell, glm::vec3 point) {
        if (cell < 0 || filled[zoneOf(cell, point)]) return false;
        filled[zoneOf(cell, point)] = true;
        eyes_[cell].push_back(point);
        wave.push_back(point);
        return true;
    };
    const auto link = [&](int a, int b) {
        if (a != b && std::ranges::count(neighbours_[a], b) == 0) neighbours_[a].push_back(b);
    };
    for (const glm::vec3 seed : seeds) fill(cells_.tree.cellAt(seed), seed);
    for (std::uint32_t done = 0; !wave.empty();) {
        std::vector<std::vector<Step>> steps(wave.size());
        parallelForChunks(wave.size(), [&](std::size_t i) { steps[i] = stepsFrom(wave[i], done + i); });
        done += wave.size();
        wave.clear();

        std::vector<std::uint8_t> tries(filled.size());
        std::vector<const Step*> hopes;
        for (const std::vector<Step>& own : steps) {
            for (const Step& step : own) {
                link(step.cell, step.lastCell);
                link(step.lastCell, step.cell);
                const std::size_t zone = zoneOf(step.cell, step.to);
                if (filled[zone] || tries[zone] == kTriesAtZone) continue;
                ++tries[zone];
                hopes.push_back(&step);
            }
        }
        parallelForChunks(hopes.size(), [&](std::size_t i) {
            if (!hasRoom(hopes[i]->from, hopes[i]->to)) hopes[i] = nullptr;
        });
        for (const Step* step : hopes) {
            if (step != nullptr) fill(step->cell, step->to);
        }
    }
}

/// Climbs towards each corner, edge and side of the cell's box.
void CameraSpace::addExtremes(int cell) {
    std::vector<glm::vec3>& eyes = eyes_[cell];
    const std::vector<glm::vec3> inner = eyes;
    Random random(3, cell);
    for (int i = 0; i < kZonesInCell && !inner.empty(); ++i) {
        const glm::vec3 towards(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
        if (towards == glm::vec3(0)) continue;
        glm::vec3 eye =
            std::ranges::max(inner, {}, [&](glm::vec3 point) { return glm::dot(point, towards); });
        for (int climb = 0; climb < kClimbs; ++climb) {
            // A wall that stops one direction may lie along another.
            glm::vec3 direction = towards + random.inBall() * 0.9F;
            if (climb >= kClimbs - 3)
                direction = towards * glm::vec3(glm::equal(glm::ivec3(climb % 3), {0, 1, 2}));
            if (direction == glm::vec3(0)) continue;
            const glm::vec3 end = advance(eye, glm::normalize(direction), cells_.boxes[cell].diagonal());
            float inside = 0;
            cells_.tree.walk(eye, end,
                             [&](int at, float /*from*/, float to) { inside = at == cell ? to : inside; });
            eye = glm::mix(eye, end, inside * 0.995F);
        }
        eyes.push_back(advance(eye, glm::normalize(towards), kOvershoot * metre_));
    }
}

std::vector<glm::vec3> openPlaces(const Mesh& solid, std::span<const glm::vec3> eyes, const Box& box) {
    const rays::Tracer tracer(solid);
    constexpr unsigned kRays = 12;
    std::vector<glm::vec3> places;
    std::ranges::copy_if(eyes, std::back_inserter(places), [&](glm::vec3 eye) {
        unsigned backs = 0;
        for (unsigned i = 0; i < kRays; ++i) {
            const std::optional<rays::Hit> hit = tracer.nearest(eye, spreadDirection(i, kRays));
            backs += hit && !hit->front && !hit->face->twoSided ? 1 : 0;
        }
        return backs < kRays / 2;
    });
    for (unsigned i = 0; i < 8; ++i) places.push_back(cornerOf(box, i));
    return places;
}

}  // namespace n64opt::passes
