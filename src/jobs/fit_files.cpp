#include "fieldcast/fit_files.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <optional>

#include "base/check.h"
#include "base/exit.h"
#include "base/ranks.h"
#include "train/spare_name.h"

namespace fieldcast {
namespace {

namespace fs = std::filesystem;

bool is_at(int file, const Path& path) {
  struct stat opened{};
  struct stat named{};
  return fstat(file, &opened) == 0 && stat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

// Those of `replace_file`, named NAME.PID.part. They can be as large as a checkpoint.
void remove_partial_files(const Path& destination) {
  const std::string start = destination.filename().string() + ".";
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(fs::absolute(destination).parent_path(), ignored)) {
    const std::string name = entry.path().filename();
    const size_t end = name.find_first_not_of("0123456789", start.size());
    if (name.starts_with(start) && end != std::string::npos && end > start.size() && name.substr(end) == ".part")
      fs::remove(entry.path(), ignored);
  }
}

std::optional<Path> saved_elsewhere(const Path& model, const std::function<void(const Path&)>& save) {
  std::error_code error;
  std::string folder = fs::temp_directory_path(error) / "fieldcast-XXXXXX";
  if (error || mkdtemp(folder.data()) == nullptr) return std::nullopt;
  try {
    save(folder / model.filename());
    return folder / model.filename();
  } catch (const std::runtime_error&) {
    fs::remove(folder, error);
    return std::nullopt;
  }
}

}  // namespace

// The system's lock on a file beside the model. The file alone means nothing.
class FitFiles::Lock {
 public:
  Lock(const Path& model, Observer& observer) {
    const Path path = model.string() + ".lock";
    // The last holder may remove the file between its opening and its locking.
    while (file_ < 0 || !is_at(file_, path)) {
      if (file_ >= 0) close(file_);
      file_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
      if (file_ < 0)
        reject("cannot write {}: {}; choose another place", path.string(), std::generic_category().message(errno));
      if (flock(file_, LOCK_EX | LOCK_NB) == 0) continue;
      if (errno == EWOULDBLOCK) {
        close(file_);
        reject("another fit is writing {}; wait for it, stop it, or choose another name", model.string());
      }
      observer.note(
          fmt::format("the file system of {} has no locks, so nothing keeps a second fit from it", model.string()));
      break;
    }
    name_.emplace(path);
  }
  Lock(const Lock&) = delete;
  Lock& operator=(const Lock&) = delete;
  ~Lock() {
    name_.reset();
    close(file_);
  }

 private:
  int file_ = -1;
  std::optional<Transient> name_;
};

FitFiles::FitFiles(Path model, FitPlan& plan, Observer& observer)
    : model_(std::move(model)), checkpoint_(model_.string() + ".checkpoint") {
  plan.checkpoint = checkpoint_;
  ranks::on_leader([&] { take_hold(plan.resume, observer); });
}

void FitFiles::take_hold(bool resume, Observer& observer) {
  lock_ = std::make_unique<Lock>(model_, observer);
  for (const Path& path : {model_, checkpoint_}) remove_partial_files(path);
  for (const Path& path : {model_, checkpoint_}) require_writable(path);
  if (resume || !fs::exists(checkpoint_)) return;
  spare_ = spare_name(checkpoint_);
  observer.note(
      fmt::format("{} holds an unfinished fit. Without --resume this one starts afresh, and keeps that file as {} once "
                  "it saves its own",
                  checkpoint_.string(), spare_.string()));
}

FitFiles::~FitFiles() = default;

bool FitFiles::has_checkpoint() const { return fs::exists(checkpoint_) && (spare_.empty() || fs::exists(spare_)); }

void FitFiles::finish_with(const Save& save) const {
  if (!ranks::leads()) return;
  const ExitDelay delay;
  try {
    save(model_);
  } catch (const std::runtime_error& error) {
    const std::optional<Path> rescued = saved_elsewhere(model_, save);
    throw std::runtime_error(fmt::format(
        "{}; {}", error.what(),
        rescued            ? fmt::format("the finished model is in {} instead", rescued->string())
        : has_checkpoint() ? "make room, and the same command with --resume goes on from the last checkpoint"
                           : "make room, and fit again"));
  }
  if (has_checkpoint()) fs::remove(checkpoint_);
}

}  // namespace fieldcast
