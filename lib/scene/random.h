#pragma once

#include <cstdint>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace n64opt {

/// Random numbers that are the same with any standard library: Steele, Lea and Flood's SplitMix64.
class Random {
public:
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(seed << 32U ^ stream) {}

    /// From 0 up to 1.
    float share() { return static_cast<float>(next() >> 40U) / (1U << 24U); }
    std::size_t below(std::size_t limit) { return (next() >> 32U) * limit >> 32U; }
    const auto& oneOf(const auto& items) { return items[below(items.size())]; }

    glm::vec3 inBall() {
        for (;;) {
            const glm::vec3 point = glm::vec3{share(), share(), share()} * 2.0F - 1.0F;
            if (const float length2 = glm::dot(point, point); length2 <= 1 && length2 > 1e-4F) return point;
        }
    }
    glm::vec3 direction() { return glm::normalize(inBall()); }

    /// Of a triangle's corners, for a point anywhere on it.
    glm::vec3 weights() {
        const float a = share();
        const float b = share();
        return a + b > 1 ? glm::vec3(1 - a, 1 - b, a + b - 1) : glm::vec3(a, b, 1 - a - b);
    }
    /// The same, but more often than not near a corner or an edge, which is what shows first from behind a
    /// wall.
    glm::vec3 weightsNearCorners() {
        glm::vec3 skewed = weights();
        if (share() < 0.6F) skewed = skewed * skewed * skewed * skewed + 0.002F;
        return skewed / (skewed.x + skewed.y + skewed.z);
    }

private:
    std::uint64_t next() {
        std::uint64_t z = state_ += 0x9E3779B97F4A7C15U;
        z = (z ^ z >> 30U) * 0xBF58476D1CE4E5B9U;
        z = (z ^ z >> 27U) * 0x94D049BB133111EBU;
        return z ^ z >> 31U;
    }

    std::uint64_t state_;
};

}  // namespace n64opt
