#include "lib/os/channel.h"

#include <algorithm>
#include <cerrno>

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace n64opt::os {
namespace {

/// Enough that system calls cost little beside the copying.
constexpr std::size_t kBufferBytes = 1 << 16;

/// Waiting is done in slices, and none counts for more than its length. So a suspension uses up only one.
constexpr std::chrono::milliseconds kSlice{100};

}  // namespace

Channel::Channel(int socket) : socket_(socket), input_(kBufferBytes), output_(kBufferBytes) {
    setp(output_.data(), output_.data() + output_.size());
}

Channel::~Channel() {
    close(socket_);
}

void Channel::endWriting() const {
    shutdown(socket_, SHUT_WR);
}

bool Channel::waitForInput() {
    using Clock = std::chrono::steady_clock;
    if (!timeLeft_) return true;
    while (*timeLeft_ > Clock::duration::zero()) {
        const Clock::time_point start = Clock::now();
        pollfd request{.fd = socket_, .events = POLLIN, .revents = 0};
        const bool ready = poll(&request, 1, kSlice.count()) > 0;
        *timeLeft_ -= std::min<Clock::duration>(Clock::now() - start, kSlice);
        if (ready) return true;
    }
    missedDeadline_ = true;
    return false;
}

Channel::int_type Channel::underflow() {
    while (waitForInput()) {
        const ssize_t count = recv(socket_, input_.data(), input_.size(), 0);
        if (count < 0 && errno == EINTR) continue;
        if (count <= 0) break;
        setg(input_.data(), input_.data(), input_.data() + count);
        return traits_type::to_int_type(input_.front());
    }
    return traits_type::eof();
}

Channel::int_type Channel::overflow(int_type byte) {
    if (sync() != 0) return traits_type::eof();
    if (byte == traits_type::eof()) return traits_type::not_eof(byte);
    return sputc(traits_type::to_char_type(byte));
}

int Channel::sync() {
    for (const char* next = pbase(); next < pptr();) {
        const ssize_t count = send(socket_, next, pptr() - next, MSG_NOSIGNAL);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return -1;
        next += count;
    }
    setp(output_.data(), output_.data() + output_.size());
    return 0;
}

}  // namespace n64opt::os
