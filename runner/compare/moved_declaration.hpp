// Points a declaration at a checkout, in place of the working tree at `root`.
#pragma once

#include "runner/strategy/declaration.hpp"

namespace puzzlebench {

// A path outside the working tree stays what it is, and becomes absolute.
std::filesystem::path moved_path(const std::filesystem::path& path,
                                 const std::filesystem::path& root,
                                 const std::filesystem::path& checkout);

// A word that still led into the working tree would have it compared with itself.
Declaration moved_declaration(Declaration declaration, const std::filesystem::path& root,
                              const std::filesystem::path& checkout);

}  // namespace puzzlebench
