// Arrays beyond memory. They are ordinary tensors over mapped files, whose pages the system fetches when they are used.
#pragma once

#include "base/files.h"
#include "base/tensors.h"

namespace fieldcast {

/// The bytes that all of `roomy_empty`'s tensors may take in memory: FIELDCAST_RESIDENT_MB, or a quarter of the limit.
double resident_allowance();

/// How many points or rows to work on at once: `usual`, or fewer under a small allowance.
int64_t block_size(int64_t usual);

/// Like `at::empty`, but beyond the allowance it is `scratch_empty`. `what` is for messages.
Tensor roomy_empty(at::IntArrayRef sizes, at::ScalarType type, const std::string& what);

/// Like `at::empty`, in a file under TMPDIR or /var/tmp. The file has no name, so even a kill leaves nothing behind.
/// Where that folder has no room, memory stands in if it can, and otherwise this throws `InputError`.
Tensor scratch_empty(at::IntArrayRef sizes, at::ScalarType type, const std::string& what);

/// A file's bytes, which must not be written to. Throws `InputError` when it cannot be read.
Tensor mapped_bytes(const Path& path);

/// Lets go of the mapped pages once many are resident. Loops over large arrays call this now and then.
void release_pages();

/// `to.copy_(from)` for tensors of one shape, which touches few pages at a time however their axes are ordered.
void copy_in_tiles(const Tensor& to, const Tensor& from);

}  // namespace fieldcast
