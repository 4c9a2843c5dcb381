#include "train/checkpoint.h"

#include "base/check.h"

namespace fieldcast {

Checkpoint::Checkpoint(Path path, const Json& identity, bool resume)
    : path_(std::move(path)), archive_{{{"identity", identity}, {"stages", Json::object()}}, {}} {
  if (path_.empty() || !resume || !std::filesystem::exists(path_)) return;
  archive_ = read_archive(path_);
  const Json earlier = archive_.metadata.value("identity", Json::object());
  for (const auto& [key, value] : identity.items()) {
    if (const Json before = earlier.value(key, Json()); before != value) {
      reject("cannot resume from {}: {} was {} and is now {}; restore it, or leave out --resume to start afresh",
             path_.string(), key, before.dump(), value.dump());
    }
  }
  for (const Json& stage : archive_.metadata.at("stages")) resumed_from_ += stage.at("step").get<int64_t>();
}

std::optional<Archive> Checkpoint::find(const std::string& stage) const {
  if (path_.empty() || !archive_.metadata.at("stages").contains(stage)) return std::nullopt;
  return Archive{archive_.metadata["stages"][stage], under(archive_.tensors, stage + "/")};
}

void Checkpoint::save(const std::string& stage, const Archive& state) {
  if (path_.empty()) return;
  archive_.metadata["stages"][stage] = state.metadata;
  std::erase_if(archive_.tensors, [&](const auto& entry) { return entry.first.starts_with(stage + "/"); });
  add_prefixed(archive_.tensors, stage + "/", moved(cloned(state.tensors), c10::kCPU));
  write_archive(path_, archive_);
}

}  // namespace fieldcast
