#pragma once

namespace puzzlebench {

// Forks, and returns in the child, which is to host the plugin. The parent stays as its keeper and
// never returns: it runs no plugin code, adopts every orphan below it, and waits until the host
// ends or the supervisor's end of the socket closes, which it does even when the runner is killed.
// Then it kills all that is left, reports how the host ended, and exits.
//
// The variable PUZZLEBENCH_SCRATCH names a folder that the host may create. The keeper removes it.
void fork_under_keeper(int socket);

}  // namespace puzzlebench
