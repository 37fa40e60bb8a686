#include "lib/passes/lod/triangle_bracket.h"

#include <algorithm>
#include <cmath>

namespace n64opt::passes {
namespace {

/// Until both ends are known, the error is taken to grow as this power of one over the number of triangles.
constexpr double kUsualSlope = 2.2;
/// A guess aims this far inside the limit, since one that just fails is a step wasted.
constexpr double kAimInside = 1.03;
/// A guess keeps this share of the bracket from an end that has been tried, so that each step narrows it.
constexpr double kNearestToFailing = 0.15;
constexpr double kNearestToPassing = 0.85;
/// Until something has failed, it may be as near as will still try a new count.
constexpr double kNearestBeforeFailure = 0.99;

}  // namespace

bool TriangleBracket::record(double triangles, double error) {
    lastPassed_ = error <= limit_;
    (lastPassed_ ? passes_ : fails_) = {triangles, error};
    return lastPassed_;
}

double TriangleBracket::nextGuess() const {
    const double span = std::log(passes_.triangles / fails_.triangles);
    const bool bothTried = fails_.error > 0 && passes_.error > 0;
    const double slope = bothTried ? std::log(fails_.error / passes_.error) / span : kUsualSlope;
    const End& last = lastPassed_ ? passes_ : fails_;
    const double guess = last.triangles * std::pow(last.error / limit_ * kAimInside, 1 / slope);
    const double along = std::clamp(std::log(guess / fails_.triangles) / span, kNearestToFailing,
                                    fails_.error > 0 ? kNearestToPassing : kNearestBeforeFailure);
    return std::round(fails_.triangles * std::exp(span * along));
}

}  // namespace n64opt::passes
