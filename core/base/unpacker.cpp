#include "core/base/unpacker.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <strings.h>

#include <algorithm>
#include <array>
#include <exception>
#include <filesystem>
#include <utility>

#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

// A bomb is what unpacks to more than the first figure, plus the second for each packed byte. Real
// corpora pack 3 to 100 times.
constexpr int64_t free_unpacked_bytes = int64_t{128} << 20;
constexpr int64_t max_unpacked_ratio = 200;

// Linking libarchive, and all that it links, would add 2 ms to the 4 that `solve` takes to
// start. So it is loaded for the first file that needs it.
void* find_in_libarchive(const char* function) {
  static void* const library = [] {
    void* const found = dlopen(LIBARCHIVE_FOLDER "/libarchive.so.13", RTLD_LAZY);
    return found != nullptr ? found : dlopen("libarchive.so.13", RTLD_LAZY);
  }();
  void* const address = library != nullptr ? dlsym(library, function) : nullptr;
  if (address == nullptr) {
    throw InputError("a file that is not plain text needs libarchive 3, which is not installed");
  }
  return address;
}

#define LIBARCHIVE(function) reinterpret_cast<decltype(&(function))>(find_in_libarchive(#function))

bool is_never_in_text(uint8_t byte) {
  return byte < '\t' || (byte > '\r' && byte < ' ') || byte > 0xF7;
}

}  // namespace

bool is_beside_corpus(std::string_view path) {
  const std::filesystem::path whole(path);
  const auto is_hidden = [](const std::filesystem::path& part) {
    return part != "." && part != ".." && (part.native().starts_with('.') || part == "__MACOSX");
  };
  const auto is_named = [stem = whole.stem()](const char* name) {
    return strcasecmp(stem.c_str(), name) == 0;
  };
  return std::any_of(whole.begin(), whole.end(), is_hidden) ||
         std::ranges::any_of(std::array{"README", "LICENSE", "LICENCE", "COPYING"}, is_named);
}

class Unpacker::Archive {
 public:
  // Not every format that the library knows: for some it would start other programs.
  explicit Archive(InputFile file) : file_(std::move(file)) {
    for (const auto support :
         {LIBARCHIVE(archive_read_support_filter_gzip), LIBARCHIVE(archive_read_support_filter_xz),
          LIBARCHIVE(archive_read_support_filter_zstd),
          LIBARCHIVE(archive_read_support_filter_bzip2),
          LIBARCHIVE(archive_read_support_format_zip_streamable),
          LIBARCHIVE(archive_read_support_format_tar), LIBARCHIVE(archive_read_support_format_raw),
          LIBARCHIVE(archive_read_support_format_empty)}) {
      support(reader_.get());
    }
    check(LIBARCHIVE(archive_read_open)(reader_.get(), this, nullptr, supply, nullptr));
  }

  std::optional<InputFile> next() {
    archive_entry* entry = nullptr;
    while (advance(entry)) {
      InputFile member{.name = file_.name, .unpack = std::bind_front(&Archive::read, this)};
      if (LIBARCHIVE(archive_format)(reader_.get()) == ARCHIVE_FORMAT_RAW) return member;
      const char* const path = LIBARCHIVE(archive_entry_pathname)(entry);
      const std::string_view name = path != nullptr ? path : "?";
      if (name == "[Content_Types].xml" || name == "mimetype" || name.starts_with("docProps/") ||
          name.starts_with("xl/")) {
        throw InputError(file_.name, 1, "this is a workbook; save it as CSV");
      }
      if (LIBARCHIVE(archive_entry_filetype)(entry) == AE_IFREG && !is_beside_corpus(name)) {
        member.name += '/' + printable(name);
        return member;
      }
    }
    return std::nullopt;
  }

 private:
  // What is left of a member is read and not skipped, so that the limit holds.
  bool advance(archive_entry*& entry) {
    if (std::exchange(has_begun_, true)) {
      if (LIBARCHIVE(archive_format)(reader_.get()) == ARCHIVE_FORMAT_RAW) return false;
      std::array<char, 4096> unwanted{};
      while (read(unwanted) > 0) {
      }
    }
    return check(LIBARCHIVE(archive_read_next_header)(reader_.get(), &entry)) != ARCHIVE_EOF;
  }

  static la_ssize_t supply(archive* /*reader*/, void* self, const void** bytes) noexcept {
    auto& owner = *static_cast<Archive*>(self);
    *bytes = owner.block_.data();
    try {
      const size_t got = owner.file_.read(owner.block_);
      owner.packed_bytes_ += static_cast<int64_t>(got);
      return static_cast<la_ssize_t>(got);
    } catch (...) {
      owner.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  size_t read(std::span<char> buffer) {
    const la_ssize_t got = read_data_(reader_.get(), buffer.data(), buffer.size());
    if (got < 0) check(ARCHIVE_FATAL);   // A wrong checksum is only a warning to the library.
    constexpr int64_t least_cost = 512;  // Of a member, as in a tar file.
    unpacked_bytes_ += std::max<int64_t>(got, least_cost);
    if (unpacked_bytes_ > free_unpacked_bytes + max_unpacked_ratio * packed_bytes_) {
      throw InputError(fmt::format(
          "{}: this unpacks to more than the limit of {} MiB and {} times its size; if that is "
          "meant, unpack it first",
          file_.name, free_unpacked_bytes >> 20, max_unpacked_ratio));
    }
    return got;
  }

  int check(int status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status >= ARCHIVE_WARN) return status;
    const char* const cause = LIBARCHIVE(archive_error_string)(reader_.get());
    throw InputError(
        fmt::format("{}: this cannot be unpacked: {}", file_.name,
                    printable(cause != nullptr ? cause : "it is damaged or cut short")));
  }

  InputFile file_;
  std::array<char, size_t{64} << 10> block_{};
  int64_t packed_bytes_ = 0, unpacked_bytes_ = 0;
  bool has_begun_ = false;
  std::exception_ptr failure_;
  decltype(&archive_read_data) read_data_ = LIBARCHIVE(archive_read_data);
  std::unique_ptr<archive, decltype(&archive_read_free)> reader_{LIBARCHIVE(archive_read_new)(),
                                                                 LIBARCHIVE(archive_read_free)};
};

#undef LIBARCHIVE

// Which kind of file it is, is for the library to say. It hands back one of no kind as it is.
Unpacker::Unpacker(InputFile file) {
  std::string start(4096, '\0');
  start.resize(file.read(start));
  const bool is_text = std::ranges::none_of(start, is_never_in_text);
  if (start.empty()) file.unpack = [](std::span<char> /*buffer*/) { return size_t{0}; };
  file.put_back = std::move(start);
  if (is_text) {
    text_ = std::move(file);
  } else {
    archive_ = std::make_unique<Archive>(std::move(file));
  }
}

Unpacker::~Unpacker() = default;

std::optional<InputFile> Unpacker::next() {
  return archive_ ? archive_->next() : std::exchange(text_, std::nullopt);
}

}  // namespace puzzlebench
