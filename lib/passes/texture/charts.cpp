#include "lib/passes/texture/charts.h"

#include <algorithm>
#include <cmath>

#include "lib/scene/geometry.h"
#include "lib/scene/indexing.h"

namespace n64opt::passes {
namespace {

using PixelBox = Bounds<glm::ivec2>;

constexpr int kLongestSide = 254;
/// More pieces than this would spend TMEM on their borders, so they are kept as they lie.
constexpr std::size_t kMostCharts = 400;
/// The error of a size is measured on so many lines across the chart.
constexpr int kLinesMeasured = 12;

glm::vec4 pixelAt(const Chart& chart, glm::ivec2 at) {
    const Image& image = *chart.image;
    return toVector(image.at(wrapIndex(at.x, image.width, chart.wraps[0]),
                             wrapIndex(at.y, image.height, chart.wraps[1])));
}

/// For each pixel, where along an axis its run of one colour starts. Lines are scanned when first asked for.
class Runs {
public:
    Runs(const Image& image, int axis)
        : image_(image), axis_(axis), lines_(axis == 0 ? image.height : image.width) {}

    /// The first column (or row) that is the same as every one in the box, if they are all the same.
    std::optional<int> firstLike(const PixelBox& box) {
        const int across = 1 - axis_;
        if (box.low[axis_] < 0 || box.high[axis_] >= length() || box.low[across] < 0 ||
            box.high[across] >= std::ssize(lines_))
            return std::nullopt;
        int first = 0;
        for (int line = box.low[across]; line <= box.high[across] && first <= box.low[axis_]; ++line)
            first = std::max(first, startsOf(line)[box.high[axis_]]);
        return first <= box.low[axis_] ? std::optional(first) : std::nullopt;
    }

private:
    [[nodiscard]] int length() const { return axis_ == 0 ? image_.width : image_.height; }

    const std::vector<int>& startsOf(int line) {
        std::vector<int>& starts = lines_[line];
        const auto pixel = [&](int i) { return axis_ == 0 ? image_.at(i, line) : image_.at(line, i); };
        for (int i = static_cast<int>(starts.size()), start = 0; i < length(); ++i) {
            if (!std::ranges::equal(pixel(i), pixel(start),
                                    [](int a, int b) { return std::abs(a - b) <= 1; }))
                start = i;
            starts.push_back(start);
        }
        return starts;
    }

    const Image& image_;
    int axis_;
    std::vector<std::vector<int>> lines_;
};

PixelBox boxAround(const std::vector<Chart::Member>& members) {
    constexpr float kSlack = 0.02F;
    UvBox box;
    for (const Chart::Member& member : members) {
        for (const glm::vec2& at : member.at) box.add(at);
    }
    const glm::ivec2 low = glm::floor(box.low + kSlack);
    return {low, glm::max(low, glm::ivec2(glm::ceil(box.high - kSlack)))};
}

std::vector<Chart> chartPerIsland(const Image& image, Wraps wraps, const ImageUsers& users) {
    const Groups pieces = islandsOf(users);
    const glm::vec2 size(image.width, image.height);
    std::vector<Chart> islands(pieces.size());
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        UvBox uv;
        for (const std::uint32_t face : pieces[i]) uv.add(uvBoundsOf(*users.faces[face]));
        if (glm::any(glm::greaterThan(uv.size(), glm::vec2(1.01F)))) return {};
        const glm::vec2 periods =
            glm::floor(uv.center()) * glm::vec2(wraps[0] == Wrap::Repeat, wraps[1] == Wrap::Repeat);
        const auto pixelOf = [&](const Corner& corner) { return (corner.uv - periods) * size - 0.5F; };
        for (const std::uint32_t index : pieces[i]) {
            Face* face = users.faces[index];
            islands[i].members.push_back(
                {face, {pixelOf(face->corners[0]), pixelOf(face->corners[1]), pixelOf(face->corners[2])}});
        }
        islands[i].box = boxAround(islands[i].members);
    }
    return islands;
}

void collapseConstantAxes(const Image& image, std::vector<Chart>& islands) {
    for (int axis = 0; axis < 2; ++axis) {
        Runs runs(image, axis);
        for (Chart& island : islands) {
            const std::optional<int> first = runs.firstLike(island.box);
            if (!first) continue;
            island.box.low[axis] = island.box.high[axis] = *first;
            for (Chart::Member& member : island.members) {
                for (glm::vec2& at : member.at) at[axis] = static_cast<float>(*first);
            }
        }
    }
}

double pixelsIn(const PixelBox& box) {
    return (box.size().x + 3.0) * (box.size().y + 3.0);
}

void absorb(Chart& into, Chart& other) {
    into.box.add(other.box);
    into.members.insert(into.members.end(), other.members.begin(), other.members.end());
    other.members.clear();
}

/// Joins two charts wherever one rectangle around both is no larger than the two apart.
std::vector<Chart> merged(std::vector<Chart> islands) {
    std::ranges::stable_sort(islands, std::greater{},
                             [](const Chart& island) { return pixelsIn(island.box); });
    std::vector<Chart> charts;
    for (Chart& island : islands) {
        const auto joins = [&](const Chart& chart) {
            PixelBox both = chart.box;
            both.add(island.box);
            return charts.size() >= kMostCharts ||
                   pixelsIn(both) <= pixelsIn(chart.box) + pixelsIn(island.box);
        };
        for (auto other = std::ranges::find_if(charts, joins); other != charts.end();
             other = std::ranges::find_if(charts, joins)) {
            absorb(*other, island);
            island = std::move(*other);
            charts.erase(other);
        }
        charts.push_back(std::move(island));
    }
    return charts;
}

/// The mean squared error of a line of colours when it is kept as `texels` values with straight lines
/// between.
double lineError(const std::vector<glm::vec4>& line, int texels) {
    const float perPixel =
        static_cast<float>(texels - 1) / static_cast<float>(std::max<std::size_t>(line.size() - 1, 1));
    std::vector<glm::vec4> values(texels + 1);
    double error = 0;
    // The first round makes each value an average, the second sharpens it, and the last only measures.
    for (int round = 0; round < 3; ++round) {
        std::vector<glm::vec4> pulls(values.size());
        std::vector<float> weights(values.size(), 1e-6F);
        error = 0;
        for (std::size_t i = 0; i < line.size(); ++i) {
            const float at = static_cast<float>(i) * perPixel;
            const auto left = static_cast<std::size_t>(at);
            const float right = at - static_cast<float>(left);
            const glm::vec4 miss = line[i] - glm::mix(values[left], values[left + 1], right);
            error += glm::dot(miss, miss) / 3;
            pulls[left] += miss * (1 - right);
            pulls[left + 1] += miss * right;
            weights[left] += 1 - right;
            weights[left + 1] += right;
        }
        for (std::size_t i = 0; i < values.size(); ++i) values[i] += pulls[i] / weights[i];
    }
    return error / static_cast<double>(line.size());
}

void measureChoices(Chart& chart) {
    double area = 0;
    for (const Chart::Member& member : chart.members) area += areaOf(*member.face);
    const glm::ivec2 pixels = chart.box.size() + 1;
    for (int axis = 0; axis < 2; ++axis) {
        const int most = std::min(pixels[axis], kLongestSide);
        for (int texels = 1; texels < most; texels += 1 + texels / 5)
            chart.choices[axis].push_back({texels, 0});
        chart.choices[axis].push_back({most, 0});

        const int lines = std::min(pixels[1 - axis], kLinesMeasured);
        std::vector<glm::vec4> line(most);
        for (int i = 0; i < lines; ++i) {
            glm::ivec2 at = chart.box.low + (2 * i + 1) * pixels / (2 * lines);
            for (int k = 0; k < most; ++k) {
                at[axis] = chart.box.low[axis] + k * (pixels[axis] - 1) / std::max(most - 1, 1);
                line[k] = pixelAt(chart, at);
            }
            for (Chart::Choice& choice : chart.choices[axis])
                choice.error += lineError(line, choice.texels) * area / lines;
        }
    }
}

}  // namespace

Rgba Chart::texelAt(glm::ivec2 place, glm::ivec2 texels) const {
    // The mean of a few points over the texel's share of the chart.
    constexpr int kMostPoints = 4;
    const glm::vec2 extent = box.size();
    const glm::vec2 step = extent / glm::vec2(glm::max(texels - 1, 1));
    const glm::vec2 center =
        glm::mix(glm::vec2(place) * step, extent / 2.0F, glm::equal(texels, glm::ivec2(1)));
    const glm::ivec2 points = glm::clamp(glm::ivec2(step + 0.5F), 1, kMostPoints);
    glm::vec4 sum{};
    for (int i = 0; i < points.x * points.y; ++i) {
        const glm::vec2 offset =
            ((glm::vec2(i % points.x, i / points.x) + 0.5F) / glm::vec2(points) - 0.5F) * step;
        sum += pixelAt(*this, box.low + glm::ivec2(glm::clamp(center + offset, glm::vec2(0), extent) + 0.5F));
    }
    return roundColor(sum / static_cast<float>(points.x * points.y));
}

std::vector<Chart> findCharts(const Image& image, Wraps wraps, const ImageUsers& users) {
    std::vector<Chart> islands = chartPerIsland(image, wraps, users);
    collapseConstantAxes(image, islands);
    std::vector<Chart> charts = merged(std::move(islands));
    for (Chart& chart : charts) {
        chart.image = &image;
        chart.wraps = wraps;
        measureChoices(chart);
    }
    return charts;
}

}  // namespace n64opt::passes
