#pragma once

namespace puzzlebench {

// "0.1.0 (commit 0123456789ab, GNU 12.2.0, Release)"
const char* version();

}  // namespace puzzlebench
