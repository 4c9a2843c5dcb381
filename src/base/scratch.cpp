#include "base/scratch.h"

#include <fcntl.h>
#include <linux/magic.h>
#include <sys/mman.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <atomic>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <mutex>
#include <set>
#include <system_error>

#include "base/memory.h"
#include "base/text.h"

namespace fieldcast {
namespace {

constexpr double kSmallestArray = 1 << 10;  // bytes; less is not worth keeping count of
constexpr size_t kSmallestFile = 1 << 26;   // small arrays share a file, since a process may map only so many
constexpr size_t kAlignment = 64;
constexpr int64_t kWindow = 1 << 27;  // bytes of mapped pages to have resident

[[noreturn]] void fail(int cause) { throw std::system_error(cause, std::generic_category()); }

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {
    if (number < 0) fail(errno);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  operator int() const { return number_; }

 private:
  int number_;
};

class Mapping {
 public:
  Mapping(const Descriptor& file, size_t size, int protection)
      : start_(mmap(nullptr, size, protection, MAP_SHARED, file, 0)), size_(size) {
    if (start_ == MAP_FAILED) fail(errno);
    const std::scoped_lock lock(all().mutex);
    all().mappings.insert(this);
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;
  ~Mapping() {
    const std::scoped_lock lock(all().mutex);
    all().mappings.erase(this);
    munmap(start_, size_);
  }

  // A forked process shares the file, so only its maker hands out more of it.
  [[nodiscard]] bool has_room(size_t bytes) const { return maker_ == getpid() && used_ + bytes <= size_; }
  void* take(size_t bytes) {
    return static_cast<char*>(start_) +
           std::exchange(used_, used_ + (bytes + kAlignment - 1) / kAlignment * kAlignment);
  }

  static void release_all() {
    const std::scoped_lock lock(all().mutex);
    if (all().mappings.empty() || resident_file_bytes() < all().least_resident + kWindow) return;
    // The pages keep their contents, in the system's cache or on disk.
    for (const Mapping* const mapping : all().mappings) madvise(mapping->start_, mapping->size_, MADV_DONTNEED);
    all().least_resident = resident_file_bytes();
  }

 private:
  struct Registry {
    std::mutex mutex;
    std::set<const Mapping*> mappings;
    int64_t least_resident = 0;  // the libraries' own pages
  };

  // Never destroyed, since a caller's static tensors may outlive it.
  static Registry& all() {
    static auto* const registry = new Registry();
    return *registry;
  }

  static int64_t resident_file_bytes() {
    int64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages >> pages;
    return pages * sysconf(_SC_PAGESIZE);
  }

  void* start_;
  size_t size_, used_ = 0;
  pid_t maker_ = getpid();
};

std::string scratch_folder() {
  const char* const folder = std::getenv("TMPDIR");
  return folder == nullptr || *folder == 0 ? "/var/tmp" : folder;  // /tmp is often memory
}

std::shared_ptr<Mapping> scratch_file(double bytes) {
  std::string name = scratch_folder() + "/fieldcast-XXXXXX";
  const Descriptor file(mkostemp(name.data(), O_CLOEXEC));
  unlink(name.c_str());
  struct statfs disk{};
  if (fstatfs(file, &disk) != 0) fail(errno);
  if (disk.f_type == TMPFS_MAGIC) throw std::runtime_error("it is itself in memory");
  if (const double free = static_cast<double>(disk.f_bavail) * static_cast<double>(disk.f_bsize); bytes > free)
    throw std::runtime_error(fmt::format("it has {:.3g} GB free", free * 1e-9));
  // Reserved now, because a write to a mapped page has no way to report a full disk.
  const size_t size = std::max(static_cast<size_t>(bytes), kSmallestFile);
  if (const int cause = posix_fallocate(file, 0, static_cast<off_t>(size)); cause != 0) fail(cause);
  return std::make_shared<Mapping>(file, size, PROT_READ | PROT_WRITE);
}

double bytes_of(at::IntArrayRef sizes, at::ScalarType type) {
  auto bytes = static_cast<double>(at::elementSize(type));
  for (const int64_t size : sizes) bytes *= static_cast<double>(size);
  return bytes;
}

std::atomic<double>& held_bytes() {
  static std::atomic<double> bytes = 0;
  return bytes;
}

Tensor counted_empty(at::IntArrayRef sizes, at::ScalarType type) {
  const Tensor values = at::empty(sizes, type);
  held_bytes() += static_cast<double>(values.nbytes());
  const auto forget = [values](void*) { held_bytes() -= static_cast<double>(values.nbytes()); };
  return at::from_blob(values.data_ptr(), sizes, forget, type);
}

// In bytes, from the first entry along an axis to the last.
int64_t reach(const Tensor& values, int64_t axis) {
  return (values.size(axis) - 1) * values.stride(axis) * values.element_size();
}

}  // namespace

double resident_allowance() {
  const char* const text = std::getenv("FIELDCAST_RESIDENT_MB");
  if (text == nullptr || *text == 0) return memory_limit() / 4;
  const double megabytes = parse_number(text).value_or(-1);
  if (!(megabytes >= 0)) reject("FIELDCAST_RESIDENT_MB must be a number from 0 up, not '{}'", text);
  return megabytes * 1e6;
}

int64_t block_size(int64_t usual) {
  constexpr double kBytesPerRow = 1 << 10;
  constexpr double kFewestRows = 50;
  return std::llround(std::min(static_cast<double>(usual), std::max(kFewestRows, resident_allowance() / kBytesPerRow)));
}

Tensor roomy_empty(at::IntArrayRef sizes, at::ScalarType type, const std::string& what) {
  const double bytes = bytes_of(sizes, type);
  if (bytes < kSmallestArray) return at::empty(sizes, type);
  return held_bytes() + bytes <= resident_allowance() ? counted_empty(sizes, type) : scratch_empty(sizes, type, what);
}

Tensor scratch_empty(at::IntArrayRef sizes, at::ScalarType type, const std::string& what) {
  static std::mutex mutex;
  static std::weak_ptr<Mapping> latest;
  const std::scoped_lock lock(mutex);
  const double bytes = bytes_of(sizes, type);
  try {
    std::shared_ptr<Mapping> file = latest.lock();
    if (!file || bytes > kSmallestFile || !file->has_room(static_cast<size_t>(bytes)))
      latest = file = scratch_file(bytes);
    return at::from_blob(file->take(static_cast<size_t>(bytes)), sizes, [file](void*) {}, type);
  } catch (const std::runtime_error& error) {
    if (2 * (held_bytes() + bytes) <= memory_limit()) return counted_empty(sizes, type);
    reject(
        "{} needs about {:.3g} GB more of memory or of scratch space. This process may use {:.3g} GB of memory in all, "
        "and {} does not serve ({}); name a folder on a disk with room in TMPDIR, or take less",
        what, bytes * 1e-9, memory_limit() * 1e-9, scratch_folder(), error.what());
  }
}

Tensor mapped_bytes(const Path& path) {
  try {
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const size_t size = std::filesystem::file_size(path);
    const auto mapping = std::make_shared<Mapping>(file, size, PROT_READ);
    return at::from_blob(mapping->take(size), {static_cast<int64_t>(size)}, [mapping](void*) {}, at::kByte);
  } catch (const std::system_error& error) {
    reject("cannot read {}: {}", path.string(), error.code().message());
  }
}

void release_pages() { Mapping::release_all(); }

void copy_in_tiles(const Tensor& to, const Tensor& from) {
  int64_t widest = 0;
  int64_t most = 0;
  for (int64_t axis = 0; axis < to.dim(); ++axis) {
    if (const int64_t own = std::max(reach(to, axis), reach(from, axis)); own > most) {
      most = own;
      widest = axis;
    }
  }
  if (most <= kWindow) {
    to.copy_(from);
    return release_pages();
  }
  const int64_t half = to.size(widest) / 2;
  copy_in_tiles(to.slice(widest, 0, half), from.slice(widest, 0, half));
  copy_in_tiles(to.slice(widest, half), from.slice(widest, half));
}

}  // namespace fieldcast
