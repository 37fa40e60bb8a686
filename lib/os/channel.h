#pragma once

#include <chrono>
#include <optional>
#include <streambuf>
#include <vector>

namespace n64opt::os {

/// One end of a two-way connection between processes, as a stream's buffer. Reading meets the end of the file
/// when the other end is closed or the deadline has passed. Writing to a closed end fails, and raises no
/// signal.
class Channel : public std::streambuf {
public:
    /// Takes over a connected socket.
    explicit Channel(int socket);
    Channel(const Channel&) = delete;
    Channel& operator=(const Channel&) = delete;
    ~Channel() override;

    /// From now on, reads wait for this long in all. Time for which we are suspended, as by Ctrl-Z, does not
    /// count.
    void setDeadline(std::chrono::milliseconds fromNow) { timeLeft_ = fromNow; }
    [[nodiscard]] bool missedDeadline() const { return missedDeadline_; }

    /// The other end then meets the end of the file.
    void endWriting() const;

protected:
    int_type underflow() override;
    int_type overflow(int_type byte) override;
    int sync() override;

private:
    [[nodiscard]] bool waitForInput();

    int socket_;
    std::vector<char> input_;
    std::vector<char> output_;
    std::optional<std::chrono::steady_clock::duration> timeLeft_;
    bool missedDeadline_ = false;
};

}  // namespace n64opt::os
