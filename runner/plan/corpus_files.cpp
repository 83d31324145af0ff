#include "runner/plan/corpus_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include "core/base/files.hpp"
#include "runner/supervise/halt.hpp"

namespace puzzlebench {
namespace {

bool can_be_read_twice(const std::string& path) {
  struct stat status{};
  if (path != "-" && stat(path.c_str(), &status) != 0) throw_system_error(path);
  return S_ISREG(status.st_mode);
}

// It is read as a corpus meanwhile, so that an endless stream of something else fills no disk.
std::shared_ptr<Descriptor> copy_pipe(const CorpusSettings& corpus, const std::string& path) {
  auto copy = std::make_shared<Descriptor>(create_temporary_file());
  FileSequence pipe(*corpus.question.puzzle, {path}, corpus.reading, [&](const std::string& typed) {
    InputFile file = open_input(typed);
    file.copy = copy->get();
    return file;
  });
  InstanceList instances;
  if (!pipe.read(instances, max_chunk_instances)) {
    throw InputError(pipe.name(), 1, "holds no instance");
  }
  while (pipe.read(instances, max_chunk_instances)) check_halt();
  return copy;
}

// All instances of one file, or of one recipe, have one format.
void find_format(CorpusSettings& corpus) {
  Question& question = corpus.question;
  if (question.puzzle->facts().wider_format.empty()) return;
  if (corpus.recipe) {
    question.widen_for(
        corpus.name.place.blame([&] { return corpus.recipe->generate(0).instance; }));
  }
  InstanceList instances;
  for (const PlacedText& path : corpus.files) {
    FileSequence files = open_corpus_file(corpus, path.text);
    for (; !question.is_wide && files.read(instances, 1); files.skip_rest_of_file()) {
      question.widen_for(instances[0]);
    }
  }
}

}  // namespace

std::string corpus_name_of(const std::string& path) {
  if (path == "-") return "stdin";
  std::filesystem::path named = std::filesystem::absolute(path).lexically_normal();
  while (named.has_relative_path() && (!named.has_filename() || named.stem() == "*")) {
    named = named.parent_path();
  }
  return named.has_stem() ? named.stem() : named;
}

void find_files(CorpusSettings& corpus, PipeCopies& copies) {
  corpus.files_as_named = fmt::to_string(fmt::join(unplaced(corpus.files), ", "));
  for (const PlacedText& named : std::exchange(corpus.files, {})) {
    for (const std::string& path : named.place.blame([&] { return files_named_by(named.text); })) {
      corpus.files.push_back({path, named.place});
      if (named.place.blame([&] { return can_be_read_twice(path); })) continue;
      if (!copies.contains(path)) copies[path] = copy_pipe(corpus, path);
      corpus.pipe_copies[path] = copies[path];
    }
  }
  find_format(corpus);
}

FileSequence open_corpus_file(const CorpusSettings& corpus, const std::string& path) {
  const auto copy = corpus.pipe_copies.find(path);
  if (copy == corpus.pipe_copies.end()) return {*corpus.question.puzzle, {path}, corpus.reading};
  return {*corpus.question.puzzle,
          {path},
          corpus.reading,
          [copy = copy->second](const std::string& typed) {
            InputFile file = InputFile::open(fmt::format("/proc/self/fd/{}", copy->get()));
            file.name = typed == "-" ? "stdin" : typed;
            return file;
          }};
}

}  // namespace puzzlebench
