// Part of the core in a build for GPUs. It meets the other ranks through `ranks`, and so needs no MPI itself.
#include "train/nccl.h"

#include <c10/cuda/CUDAGuard.h>
#include <nccl.h>

#include "base/ranks.h"

namespace fieldcast {
namespace {

void check(ncclResult_t result) { TORCH_CHECK(result == ncclSuccess, "NCCL failed: ", ncclGetErrorString(result)); }

// For the current card. It lasts as long as the process.
ncclComm_t connect() {
  ncclUniqueId id{};
  if (ranks::leads()) check(ncclGetUniqueId(&id));
  ncclComm_t communicator = nullptr;
  check(ncclCommInitRank(&communicator, ranks::place().ranks, ranks::agreed(id), ranks::place().rank));
  return communicator;
}

}  // namespace

void sum_by_nccl(const Tensor& values) {
  const bool single = values.scalar_type() == at::kFloat;
  TORCH_CHECK(values.is_cuda() && values.is_contiguous() && (single || values.scalar_type() == at::kDouble),
              "sum_by_nccl: needs contiguous floats on a card");
  const c10::cuda::CUDAGuard on_card(values.device());
  static ncclComm* const communicator = connect();
  check(ncclAllReduce(values.const_data_ptr(), values.data_ptr(), values.numel(), single ? ncclFloat : ncclDouble,
                      ncclSum, communicator, c10::cuda::getCurrentCUDAStream()));
}

}  // namespace fieldcast
