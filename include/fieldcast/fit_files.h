#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "fieldcast/fit_plan.h"
#include "fieldcast/observer.h"

namespace fieldcast {

/// One fit's hold on its model's file, and on the checkpoint beside that. Make it before reading the data:
///
///     const FitFiles files(path, plan, observer);
///     const auto model = DynamicsModel::fit(runs, settings, plan, observer);
///     files.finish(model);
class FitFiles {
 public:
  /// Sets `plan.checkpoint`, and clears away what a killed fit left. Throws `InputError` if the files cannot be
  /// written, or if another fit holds them. The hold ends with this object, or with the process.
  FitFiles(std::filesystem::path model, FitPlan& plan, Observer& observer);
  FitFiles(const FitFiles&) = delete;
  FitFiles& operator=(const FitFiles&) = delete;
  ~FitFiles();

  /// Saves the model and removes its checkpoint. If it cannot be saved, the checkpoint stays, the model goes to the
  /// system's folder for temporary files if it can, and a `std::runtime_error` says so.
  template <class Model>
  void finish(const Model& model) const {
    finish_with([&](const std::filesystem::path& path) { model.save(path); });
  }

 private:
  using Save = std::function<void(const std::filesystem::path&)>;
  class Lock;

  void take_hold(bool resume, Observer& observer);
  void finish_with(const Save& save) const;
  /// Whether the file at the checkpoint's name is this fit's.
  [[nodiscard]] bool has_checkpoint() const;

  std::filesystem::path model_, checkpoint_;
  std::filesystem::path spare_;  ///< where an earlier fit's checkpoint goes; empty if there is none to keep
  std::unique_ptr<Lock> lock_;
};

}  // namespace fieldcast
