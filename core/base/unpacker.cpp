#include "core/base/unpacker.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <dlfcn.h>
#include <fmt/format.h>
#include <strings.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <exception>
#include <filesystem>
#include <utility>

#include "core/base/files.hpp"
#include "core/base/input_error.hpp"

namespace puzzlebench {
namespace {

// A bomb is what unpacks to more than the first figure, plus the second for each packed byte. Real
// corpora pack 3 to 100 times.
constexpr int64_t free_unpacked_bytes = int64_t{128} << 20;
constexpr int64_t max_unpacked_ratio = 200;

// Linking libarchive, and all that it links, would add 2 ms to the 4 that `solve` takes to
// start. So it is loaded for the first file that needs it, and brings zlib with it.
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

[[noreturn]] void refuse_damage(const std::string& file, const char* cause = nullptr) {
  throw InputError(fmt::format("{}: this cannot be unpacked: {}", file,
                               printable(cause != nullptr ? cause : "it is damaged or cut short")));
}

}  // namespace

// libarchive never compares a gzip file with its checksum, so zlib unpacks those. Any other file
// passes through.
class Gunzip {
 public:
  explicit Gunzip(InputFile& file) : file_(file) {
    constexpr int gzip_alone = 16 + MAX_WBITS;
    if (LIBARCHIVE(inflateInit2_)(&stream_, gzip_alone, ZLIB_VERSION, sizeof stream_) != Z_OK) {
      throw std::bad_alloc();
    }
    LIBARCHIVE(inflateGetHeader)(&stream_, &header_);
  }
  Gunzip(const Gunzip&) = delete;
  Gunzip& operator=(const Gunzip&) = delete;
  ~Gunzip() { end_(&stream_); }

  int64_t packed_bytes() const { return packed_bytes_; }
  bool passes_through() const { return header_.done < 0; }

  // Empty at the end. It lasts until the next call.
  std::span<Bytef> next_block() {
    stream_.next_out = unpacked_.data();
    stream_.avail_out = unpacked_.size();
    while (stream_.avail_out == unpacked_.size()) {
      if (stream_.avail_in == 0 && !refill()) {
        if (is_within_member_) refuse_damage(file_.name);
        break;
      }
      const std::span<Bytef> packed(stream_.next_in, stream_.avail_in);
      if (!passes_through()) inflate_some();
      if (passes_through()) {
        stream_.avail_in = 0;
        return packed;
      }
    }
    return {unpacked_.data(), stream_.next_out};
  }

 private:
  bool refill() {
    const std::span<char> room(reinterpret_cast<char*>(packed_.data()), packed_.size());
    stream_.next_in = packed_.data();
    stream_.avail_in = file_.read(room);
    // zlib needs two bytes to tell a gzip file.
    if (stream_.avail_in == 1) stream_.avail_in += file_.read(room.subspan(1));
    packed_bytes_ += stream_.avail_in;
    return stream_.avail_in > 0;
  }

  // A file may be several members, and zeros may pad it.
  void inflate_some() {
    if (header_.done > 0 && !is_within_member_ && *stream_.next_in == 0) {
      ++stream_.next_in;
      --stream_.avail_in;
      return;
    }
    const int status = inflate_(&stream_, Z_NO_FLUSH);
    is_within_member_ = status == Z_OK;
    if (status == Z_STREAM_END) {
      LIBARCHIVE(inflateReset)(&stream_);
    } else if (status != Z_OK && !passes_through()) {
      refuse_damage(file_.name);
    }
  }

  InputFile& file_;
  z_stream stream_{};
  gz_header header_{};  // Of the first member.
  std::array<Bytef, size_t{64} << 10> packed_{}, unpacked_{};
  int64_t packed_bytes_ = 0;
  bool is_within_member_ = false;
  decltype(&inflate) inflate_ = LIBARCHIVE(inflate);
  decltype(&inflateEnd) end_ = LIBARCHIVE(inflateEnd);
};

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
          LIBARCHIVE(archive_read_support_format_zip), LIBARCHIVE(archive_read_support_format_tar),
          LIBARCHIVE(archive_read_support_format_raw),
          LIBARCHIVE(archive_read_support_format_empty)}) {
      support(reader_.get());
    }
    // A tar file is read to its very end, where the checksum of its compression is.
    LIBARCHIVE(archive_read_set_options)(reader_.get(), "tar:read_concatenated_archives");
    // Only a zip file's index, at its end, shows a member whose header is damaged.
    // A pipe is copied for that, unless someone else will read it again.
    if (file_.copy < 0 &&
        lseek(file_.descriptor.get(), 0, SEEK_CUR) == std::ssize(file_.put_back)) {
      LIBARCHIVE(archive_read_set_seek_callback)(reader_.get(), seek);
    } else if (file_.copy < 0 && file_.put_back.starts_with("PK")) {
      zip_copy_ = create_temporary_file();
      file_.copy = zip_copy_.get();
      write_all(file_.copy, file_.put_back, "the copy of " + file_.name);
    }
    check(LIBARCHIVE(archive_read_open)(reader_.get(), this, nullptr, supply, nullptr));
    has_sought_ = false;  // So far it has only looked for an index.
  }

  std::optional<InputFile> next() {
    archive_entry* entry = nullptr;
    while (advance(entry)) {
      const bool is_zip = LIBARCHIVE(archive_format)(reader_.get()) == ARCHIVE_FORMAT_ZIP;
      if (is_zip && !has_sought_ && file_.copy < 0)
        refuse_damage(file_.name, "it is a zip file that is cut short, or compressed once more");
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
    // The library stops in silence at a bzip2 stream whose header is damaged.
    const bool is_bzip2 = LIBARCHIVE(archive_filter_code)(reader_.get(), 0) == ARCHIVE_FILTER_BZIP2;
    if (is_bzip2 && filter_bytes_(reader_.get(), -1) < supplied_bytes_) refuse_damage(file_.name);
    if (zip_copy_.is_open()) check_by_index();
    return std::nullopt;
  }

 private:
  void check_by_index() {
    // The index is smaller than the members. More than that may be a stream without end.
    for (int64_t left = free_unpacked_bytes + source_.packed_bytes(); left > 0;) {
      const std::span<Bytef> block = source_.next_block();
      if (block.empty()) break;
      left -= std::ssize(block);
    }
    lseek(zip_copy_.get(), 0, SEEK_SET);
    Archive whole({.descriptor = std::move(zip_copy_), .name = file_.name});
    while (whole.next()) {
    }
  }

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
    try {
      owner.check_limit(owner.filter_bytes_(owner.reader_.get(), 0));
      const std::span<Bytef> block = owner.source_.next_block();
      *bytes = block.data();
      owner.supplied_bytes_ += std::ssize(block);
      return std::ssize(block);
    } catch (...) {
      owner.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  }

  static la_int64_t seek(archive* /*reader*/, void* self, la_int64_t offset, int whence) noexcept {
    auto& owner = *static_cast<Archive*>(self);
    if (!owner.source_.passes_through()) return ARCHIVE_FAILED;
    owner.has_sought_ = true;
    owner.file_.put_back.clear();
    const off_t place = lseek(owner.file_.descriptor.get(), offset, whence);
    return place >= 0 ? place : ARCHIVE_FATAL;
  }

  size_t read(std::span<char> buffer) {
    const la_ssize_t got = read_data_(reader_.get(), buffer.data(), buffer.size());
    if (got < 0) check(ARCHIVE_FATAL);   // A wrong checksum is only a warning to the library.
    constexpr int64_t least_cost = 512;  // Of a member, as in a tar file.
    unpacked_bytes_ += std::max<int64_t>(got, least_cost);
    check_limit(unpacked_bytes_);
    return got;
  }

  void check_limit(int64_t unpacked) const {
    if (unpacked <= free_unpacked_bytes + max_unpacked_ratio * source_.packed_bytes()) return;
    throw InputError(fmt::format(
        "{}: this unpacks to more than the limit of {} MiB and {} times its size; if that is "
        "meant, unpack it first",
        file_.name, free_unpacked_bytes >> 20, max_unpacked_ratio));
  }

  int check(int status) const {
    if (failure_) std::rethrow_exception(failure_);
    if (status >= ARCHIVE_WARN) return status;
    refuse_damage(file_.name, LIBARCHIVE(archive_error_string)(reader_.get()));
  }

  InputFile file_;
  Descriptor zip_copy_;
  Gunzip source_{file_};
  int64_t supplied_bytes_ = 0, unpacked_bytes_ = 0;
  bool has_begun_ = false, has_sought_ = false;
  std::exception_ptr failure_;
  decltype(&archive_read_data) read_data_ = LIBARCHIVE(archive_read_data);
  decltype(&archive_filter_bytes) filter_bytes_ = LIBARCHIVE(archive_filter_bytes);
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
