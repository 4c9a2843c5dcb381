// What every job's model file has in common. A job lists each stored value once, in a function that takes `carry`,
// and a `ModelWriter` or a `ModelReader` carries it in either direction.
#pragma once

#include "base/archive.h"
#include "base/check.h"
#include "fieldcast/runs.h"
#include "jobs/model_shapes.h"

namespace fieldcast {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Variable, name, attributes, named)

/// For `Components`.
void transfer_basis(auto& carry, const std::string& prefix, auto& basis) {
  carry(prefix + "modes", basis.modes);
  carry(prefix + "variances", basis.variances);
  carry(prefix + "rest", basis.rest);
}

struct ModelWriter {
  Archive archive;

  ModelWriter(const std::string& job, int64_t version) : archive{{{"format_version", version}, {"job", job}}, {}} {}

  void operator()(const std::string& name, const Tensor& tensor) {
    if (tensor.defined()) archive.tensors[name] = tensor;
  }
  template <class Value>
  void operator()(const std::string& name, const Value& value) {
    archive.metadata[name] = value;
  }

  void weights(const std::string& prefix, const Tensors& weights) {
    for (const auto& [name, weight] : weights)
      TORCH_CHECK(count_true(~weight.isfinite()) == 0, "the weight ", prefix, name,
                  " is not finite, so no model is saved");
    add_prefixed(archive.tensors, prefix, weights);
  }

  void write(const Path& path) {
    // How a fit was interrupted is no part of the model, so a resumed fit writes the same bytes.
    archive.metadata["summary"].erase("resumed_from");
    write_archive(path, archive);
  }
};

struct ModelReader {
  Archive archive;

  /// Throws `InputError` unless the file holds a model of this job, in a format up to `newest`.
  ModelReader(const Path& path, const std::string& job, int64_t newest) {
    // The header first, because a newer format may hold what would look like damage.
    const Json header = read_metadata(path);
    if (header.value("job", "") != job)
      reject("{} is not a {} model; a checkpoint is for `fit --resume` only", path.string(), job);
    const auto version = header.at("format_version").get<int64_t>();
    if (version > newest) {
      reject("{} has the model format {}, and this fieldcast reads up to {}; upgrade fieldcast", path.string(), version,
             newest);
    }
    archive = read_archive(path);
    if (version < 1) reject("{} is damaged: there is no model format {}; fit it anew", path.string(), version);
  }

  void operator()(const std::string& name, Tensor& tensor) const {
    if (const auto found = archive.tensors.find(name); found != archive.tensors.end()) tensor = found->second;
  }
  template <class Value>
  void operator()(const std::string& name, Value& value) const {
    value = archive.metadata.at(name).get<Value>();
  }
};

/// Calls `read`, and blames the file for any value that it finds missing or unfit.
void blaming_file(const Path& path, const auto& read) {
  const auto damaged = [&](const char* cause) { reject("{} is damaged: {}; fit it anew", path.string(), cause); };
  try {
    read();
  } catch (const Json::exception& error) {
    damaged(error.what());
  } catch (const c10::Error& error) {
    damaged(error.what_without_backtrace());
  } catch (const std::logic_error& error) {
    damaged(error.what());
  }
}

}  // namespace fieldcast
