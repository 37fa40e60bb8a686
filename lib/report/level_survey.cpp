#include "lib/report/level_survey.h"

#include <fmt/core.h>

#include "lib/base/parallel.h"
#include "lib/budget/summarize.h"
#include "lib/rays/tracer.h"
#include "lib/report/advice/level_advice.h"
#include "lib/report/viewing.h"
#include "lib/scene/geometry.h"

namespace n64opt::report {
namespace {

constexpr float kPlanPixels = 512;
constexpr std::size_t kMostSpots = 240;
constexpr std::size_t kSlowViews = 4;
constexpr std::size_t kMaterialsListed = 4;

glm::vec2 fromAbove(glm::vec3 point) {
    return {point.x, point.z};
}

/// A map may be too dark for anyone to tell, on a bright page, where a view is.
Image brightened(Image picture) {
    constexpr float kLeastMean = 60;
    double sum = 0;
    for (const Rgba& pixel : picture.pixels) sum += std::max({pixel[0], pixel[1], pixel[2]});
    const float gain = std::clamp(
        kLeastMean * static_cast<float>(picture.pixels.size()) / static_cast<float>(sum + 1), 1.0F, 4.0F);
    for (Rgba& pixel : picture.pixels) pixel = roundColor(glm::min(toVector(pixel) * gain, 255.0F));
    return picture;
}

class Surveyor {
public:
    Surveyor(const pipeline::Asset& asset) : asset_(asset), level_(*asset.level()) {
        for (const glm::vec3 eye : level_.floors) area_.add(eye);
        for (const Viewpoint& viewpoint : level_.viewpoints) area_.add(viewpoint.eye);
        area_ = area_.grown(2 * level_.metre + area_.diagonal() / 30);
        pixel_ = std::max(area_.size().x, area_.size().z) / kPlanPixels;
    }

    LevelSurvey run() {
        survey_.thumbnail = boxFilter(pictureFrom(level_.viewpoints.front()), 2);
        drawPlan();
        std::vector<Viewpoint> views = chooseSpots();
        survey_.spots.resize(views.size());
        parallelFor(views.size(), [&](std::size_t i) { survey_.spots[i] = faceSlowestWay(views[i]); });
        examineSlowest(views);
        survey_.advice = adviceForLevel(asset_, slow_, costs_);
        return std::move(survey_);
    }

private:
    [[nodiscard]] std::unique_ptr<targets::Frame> frameFrom(const Viewpoint& view) const {
        return judge::frameFrom(*asset_.artifact, view);
    }
    [[nodiscard]] glm::vec2 onPlan(glm::vec3 point) const { return fromAbove(point - area_.low) / pixel_; }
    [[nodiscard]] Image pictureFrom(const Viewpoint& view) const {
        return brightened(pictureOf(*frameFrom(view), {}, 2));
    }

    void drawPlan() {
        const Mesh& mesh = level_.mesh;
        const rays::Tracer tracer(mesh);
        const glm::ivec2 size = glm::ceil(onPlan(area_.high));
        Image& plan = survey_.plan = Image(size.x, size.y, {20, 22, 28, 255});
        parallelFor(size.y, [&](std::size_t y) {
            for (int x = 0; x < size.x; ++x) {
                const glm::vec2 at = fromAbove(area_.low) + (glm::vec2(x, y) + 0.5F) * pixel_;
                const auto hit = tracer.first(
                    {at.x, area_.high.y, at.y}, {0, -1, 0}, HUGE_VALF, [&](const rays::Hit& one) {
                        return (one.front || one.face->twoSided) &&
                               mesh.materials[one.face->material].role == Role::Surface;
                    });
                if (hit)
                    plan.at(x, static_cast<int>(y)) = roundColor(glm::vec4(
                        glm::vec3(170 - 115 * std::min(hit->distance / area_.size().y, 1.0F)), 255));
            }
        });
    }

    /// One in each square of the finest grid that gives few enough: whichever is nearest its middle.
    std::vector<Viewpoint> chooseSpots() {
        std::vector<glm::vec3> eyes = level_.floors;
        for (const Viewpoint& viewpoint : level_.viewpoints) eyes.push_back(viewpoint.eye);
        for (float& spacing = survey_.spacing = std::max(kPlanPixels / 40, level_.metre / pixel_);;
             spacing *= 1.1F) {
            const auto offCenter = [&](glm::vec3 eye) {
                return glm::length(glm::fract(onPlan(eye) / spacing) - 0.5F);
            };
            std::map<std::pair<int, int>, glm::vec3> squares;
            for (const glm::vec3 eye : eyes) {
                const glm::ivec2 square = onPlan(eye) / spacing;
                glm::vec3& best = squares.try_emplace({square.x, square.y}, eye).first->second;
                if (offCenter(eye) < offCenter(best)) best = eye;
            }
            if (squares.size() > kMostSpots) continue;
            std::vector<Viewpoint> views;
            views.reserve(squares.size());
            for (const auto& entry : squares) views.push_back({entry.second});
            return views;
        }
    }

    Spot faceSlowestWay(Viewpoint& place) const {
        Spot spot{onPlan(place.eye)};
        for (const Viewpoint& view : judge::standardViews(std::span(&place, 1))) {
            const double time =
                frameFrom(view)->simulate({.picture = false, .colors = false}).figures.frameMilliseconds();
            if (time > spot.milliseconds) {
                spot.angle = view.angle;
                spot.milliseconds = time;
            }
        }
        place.angle = spot.angle;
        return spot;
    }

    void examineSlowest(const std::vector<Viewpoint>& views) {
        std::vector<std::size_t> order(views.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater{},
                                 [&](std::size_t i) { return survey_.spots[i].milliseconds; });
        for (const std::size_t i : order) {
            const Spot& spot = survey_.spots[i];
            const auto isNear = [&](const SlowView& other) {
                return glm::distance(other.spot.onPlan, spot.onPlan) < 3 * survey_.spacing;
            };
            if (slow_.size() == kSlowViews || std::ranges::any_of(survey_.slowViews, isNear)) continue;
            slow_.push_back(views[i]);
            survey_.slowViews.push_back(examine(views[i], spot));
        }
    }

    [[nodiscard]] SlowView examine(const Viewpoint& view, const Spot& spot) {
        const std::unique_ptr<targets::Frame> frame = frameFrom(view);
        const judge::Breakdown& report = costs_.emplace_back(judge::breakdownOf(*frame));
        const rdp::Figures& figures = report.figures;
        SlowView slow{spot,
                      budget::placeOf(view, level_),
                      pictureFrom(view),
                      overdrawOf(*frame),
                      static_cast<double>(figures.rsp.cycles()) / kCyclesPerMillisecond,
                      figures.rdp.cycles / kCyclesPerMillisecond,
                      static_cast<std::size_t>(figures.trianglesSubmitted),
                      static_cast<double>(figures.rdp.pixels) / (kScreenWidth * kScreenHeight),
                      static_cast<std::size_t>(figures.rdp.textureLoads),
                      {}};
        for (const auto& [name, batch] : report.materials) {
            if (materialNamed(level_, name) != nullptr)
                slow.materials.push_back({name, static_cast<std::size_t>(batch.triangles),
                                          static_cast<double>(batch.rspCycles) / kCyclesPerMillisecond,
                                          batch.rdpCycles / kCyclesPerMillisecond});
        }
        std::ranges::stable_sort(slow.materials, std::greater{},
                                 figures.rdpLimits() ? &PieceCost::rdp : &PieceCost::rsp);
        slow.materials.resize(std::min(slow.materials.size(), kMaterialsListed));
        return slow;
    }

    const pipeline::Asset& asset_;

    const Level& level_;

    Box area_;
    float pixel_ = 1;  ///< Of the plan, in game units.
    std::vector<Viewpoint> slow_;
    std::vector<judge::Breakdown> costs_;
    LevelSurvey survey_;
};

}  // namespace

LevelSurvey surveyOf(const pipeline::Asset& asset) {
    return Surveyor(asset).run();
}

}  // namespace n64opt::report
