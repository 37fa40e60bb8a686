#include "lib/os/interrupts.h"

#include <atomic>
#include <csignal>

#include <unistd.h>

namespace n64opt::os {
namespace {

std::atomic<int> writers;
std::atomic<int> pending;

void endIfIdle() {
    if (pending == 0 || writers != 0) return;
    std::signal(pending, SIG_DFL);
    kill(getpid(), pending);
}

extern "C" void onSignal(int signal) {
    pending = signal;
    endIfIdle();
}

}  // namespace

void deferInterrupts() {
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // One that the caller has us ignore, as nohup does, stays ignored.
        if (std::signal(signal, onSignal) == SIG_IGN) std::signal(signal, SIG_IGN);
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

Uninterrupted::Uninterrupted() {
    ++writers;
    if (pending == 0) return;
    // Nothing new is begun. The last of the others to finish ends the program.
    --writers;
    endIfIdle();
    while (true) pause();
}

Uninterrupted::~Uninterrupted() {
    --writers;
    endIfIdle();
}

}  // namespace n64opt::os
