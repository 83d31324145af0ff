// From the paths that a corpus names to files that can be read as often as a run needs.
#pragma once

#include <string>

#include "runner/plan/file_sequence.hpp"
#include "runner/plan/manifest.hpp"

namespace puzzlebench {

// For a corpus that is given as a path alone.
std::string corpus_name_of(const std::string& path);

// Replaces folders and patterns with their files, copies each pipe that `copies` lacks to a
// nameless file, and gives the question the format that the instances need. Throws InputError.
void find_files(CorpusSettings& corpus, PipeCopies& copies);

// `path` is one of the corpus's files, after find_files().
FileSequence open_corpus_file(const CorpusSettings& corpus, const std::string& path);

}  // namespace puzzlebench
