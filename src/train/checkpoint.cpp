#include "train/checkpoint.h"

#include "base/check.h"
#include "base/ranks.h"
#include "train/spare_name.h"

namespace fieldcast {
namespace {

// Raise it with any change to what a stage keeps, or to what a fit does with that.
constexpr int64_t kVersion = 2;

[[noreturn]] void refuse(const Path& path, std::string_view cause, std::string_view remedy) {
  reject("cannot resume from {}: {}; {}, or leave out --resume to start afresh", path.string(), cause, remedy);
}

Archive read_checkpoint(const Path& path, const Json& identity) {
  const Json header = read_metadata(path);
  if (!header.contains("stages") || !header["stages"].is_object()) refuse(path, "it is no checkpoint", "restore it");
  if (header.value("checkpoint_version", Json()) != kVersion)
    refuse(path, "another version of fieldcast made it", "use that version");
  Archive archive = read_archive(path);
  for (const auto& [key, value] : identity.items()) {
    if (const Json before = archive.metadata.at("identity").value(key, Json()); before != value)
      refuse(path, fmt::format("{} was {} and is now {}", key, before.dump(), value.dump()), "restore it");
  }
  return archive;
}

// As it will read back, where text that is not UTF-8 has been replaced.
Json as_stored(const Json& value) { return Json::parse(value.dump(-1, ' ', false, Json::error_handler_t::replace)); }

}  // namespace

Checkpoint::Checkpoint(Path path, const Json& identity, bool resume)
    : path_(std::move(path)),
      archive_{{{"checkpoint_version", kVersion}, {"identity", identity}, {"stages", Json::object()}}, {}} {
  if (path_.empty() || !resume || !std::filesystem::exists(path_)) return;
  try {
    archive_ = read_checkpoint(path_, as_stored(identity));
    for (const Json& stage : archive_.metadata.at("stages")) resumed_from_ += stage.at("step").get<int64_t>();
  } catch (const Json::exception& error) {
    refuse(path_, fmt::format("it is damaged ({})", error.what()), "restore it");
  }
}

std::optional<Archive> Checkpoint::find(const std::string& stage) const {
  if (path_.empty() || !archive_.metadata.at("stages").contains(stage)) return std::nullopt;
  return Archive{archive_.metadata["stages"][stage], under(archive_.tensors, stage + "/")};
}

void Checkpoint::save(const std::string& stage, const Archive& state) {
  if (path_.empty()) return;
  ranks::on_leader([&] {
    if (archive_.metadata["stages"].empty() && std::filesystem::exists(path_))
      std::filesystem::rename(path_, spare_name(path_));
    archive_.metadata["stages"][stage] = state.metadata;
    std::erase_if(archive_.tensors, [&](const auto& entry) { return entry.first.starts_with(stage + "/"); });
    add_prefixed(archive_.tensors, stage + "/", moved(cloned(state.tensors), c10::kCPU));
    write_archive(path_, archive_);
  });
}

}  // namespace fieldcast
