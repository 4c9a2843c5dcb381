// What mpirun or srun says in the environment. It is read before any library loads.
#pragma once

#include <cstdlib>
#include <initializer_list>
#include <string_view>

namespace fieldcast::cli {

struct Launch {
  long rank = 0;
  long ranks = 1;  ///< 0 if the launcher does not say
};

/// One process alone, if there is no launcher or FIELDCAST_MPI is 0.
inline Launch find_launch() {
  if (const char* const wanted = std::getenv("FIELDCAST_MPI"); wanted != nullptr && std::string_view(wanted) == "0")
    return {};
  const auto first_of = [](std::initializer_list<const char*> names) {
    for (const char* const name : names) {
      if (const char* const text = std::getenv(name)) return std::strtol(text, nullptr, 10);
    }
    return 0L;
  };
  const long ranks = first_of({"PMI_SIZE", "OMPI_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"});
  if (ranks == 0 && std::getenv("PMIX_RANK") == nullptr) return {};
  return {first_of({"PMI_RANK", "OMPI_COMM_WORLD_RANK", "PMIX_RANK", "SLURM_PROCID"}), ranks};
}

}  // namespace fieldcast::cli
