// Running a program, and talking to it.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lib/os/channel.h"

namespace n64opt::os {

enum class Ending {
    Succeeded,
    Failed,     ///< It exited with a code other than zero.
    OutOfTime,  ///< It reached its limit of processor time.
    Killed,     ///< It crashed, or we stopped it.
};

/// The program is spawned and not forked, so it inherits none of the locks that our other threads hold. It
/// has no open file of ours but the channel. Interrupts do not reach it, since it is for us to end it.
class Subprocess {
public:
    enum class Errors { Discarded, Shown };

    /// `command` begins with the program's path. Throws `std::system_error` if it cannot be started.
    explicit Subprocess(std::vector<std::string> command, Errors errors = Errors::Discarded);
    Subprocess(const Subprocess&) = delete;
    Subprocess& operator=(const Subprocess&) = delete;
    ~Subprocess();

    [[nodiscard]] Channel& channel() { return *channel_; }

    /// Ends its input, and waits for it to end by itself.
    Ending wait();
    /// Ends it at once. If it had ended already, this says how.
    Ending stop();

private:
    std::unique_ptr<Channel> channel_;
    int process_ = 0;
    std::optional<Ending> ending_;
};

/// In the program that was started, the other end of the channel.
[[nodiscard]] std::unique_ptr<Channel> channelToParent();

}  // namespace n64opt::os
