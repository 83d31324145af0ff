// Has no source file, so that the worker can use it without linking this folder.
#pragma once

#include <fcntl.h>
#include <sys/types.h>

#include <csignal>

namespace puzzlebench {

// Has the kernel kill the leader's process group once the pipe's write end closes, as it does
// however its holder ends. The group has to inherit the read end, which keeps this in force.
inline void tie_lifeline(int read_end, pid_t leader) {
  fcntl(read_end, F_SETOWN, -leader);
  fcntl(read_end, F_SETSIG, SIGKILL);
  fcntl(read_end, F_SETFL, O_ASYNC);
}

inline void untie_lifeline(int read_end) { fcntl(read_end, F_SETFL, 0); }

}  // namespace puzzlebench
