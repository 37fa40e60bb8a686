#pragma once

#include <stdexcept>
#include <string>

namespace n64opt {

/// The one exception that library code throws: an input that cannot be used, and why.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause) : std::runtime_error(cause) {}
    Error(const std::string& file, const std::string& cause)
        : std::runtime_error(file + ": " + cause), namesFile_(true) {}

    /// This error, blamed on `file` unless it already names one.
    [[nodiscard]] Error in(const std::string& file) const { return namesFile_ ? *this : Error(file, what()); }

private:
    bool namesFile_ = false;
};

}  // namespace n64opt
