// Homing in on the fewest triangles whose error is within a limit.
#pragma once

namespace n64opt::passes {

/// A root finder. The error falls about as a power of the number of triangles, so it uses false position on
/// their logarithms.
class TriangleBracket {
public:
    /// `failing` triangles are taken to be too few, and `passing` to be enough.
    TriangleBracket(double failing, double passing, double limit)
        : fails_{failing}, passes_{passing}, limit_(limit) {}

    /// Within this ratio, two counts or two errors are not worth telling apart.
    static constexpr double kCloseEnough = 1.07;

    /// Returns whether that error passes.
    bool record(double triangles, double error);
    [[nodiscard]] bool closed() const { return passes_.triangles < fails_.triangles * kCloseEnough + 1; }
    [[nodiscard]] double nextGuess() const;

private:
    struct End {
        double triangles;
        double error = 0;  ///< Or 0, until it has been tried.
    };

    End fails_;
    End passes_;
    double limit_;
    bool lastPassed_ = false;
};

}  // namespace n64opt::passes
