#include "fieldcast/models.h"

#include "base/archive.h"
#include "base/check.h"

namespace fieldcast {

std::string job_of(const Path& model) {
  const Json job = read_metadata(model).value("job", Json());
  if (!job.is_string()) reject("{} is not a model; a checkpoint is for `fit --resume` only", model.string());
  return job;
}

}  // namespace fieldcast
