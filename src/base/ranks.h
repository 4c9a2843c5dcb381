// The processes that share one command. Each holds the whole model, and all take the same path through the code: what
// is marked collective must be called by all, in the same order and outside parallel regions. A process that has not
// joined is the only rank, and every function here then costs nothing.
#pragma once

#include <functional>

#include "base/link.h"
#include "base/tensors.h"

namespace fieldcast::ranks {

/// Loads the MPI module and starts it. Throws `InputError` if this build has none.
void join();
/// See `Link::leave`.
void leave(int status, const std::string& message);

Link::Place place();
inline int64_t own() { return place().rank; }
inline int64_t count() { return place().ranks; }
/// The first rank writes and speaks.
inline bool leads() { return own() == 0; }

/// While one lives, this process counts as the only rank.
class Alone {
 public:
  Alone();
  Alone(const Alone&) = delete;
  Alone& operator=(const Alone&) = delete;
  ~Alone();
};

struct Span {
  int64_t first, stop;
};
/// A rank's part of so many items. It may be empty.
inline Span share_of(int64_t items, int64_t rank = own()) {
  return {items * rank / count(), items * (rank + 1) / count()};
}

/// Collective: sums a contiguous float32 or float64 tensor in place.
void sum(const Tensor& values);
/// Collective: overwrites each contiguous tensor with that of the rank beside it.
void spread(const std::vector<std::pair<Tensor, int64_t>>& owned);
/// Collective: the ranks take turns to `make` tensors on the host, each alone, and all `use` every one, in order. The
/// result is then the same, bit for bit, for any number of ranks.
void in_turns(int64_t items, const std::function<Tensor(int64_t)>& make,
              const std::function<void(int64_t, const Tensor&)>& use);
/// Collective.
std::string text_of(int64_t rank, std::string text);
/// Collective: the first rank's value.
template <class Value>
  requires std::is_trivially_copyable_v<Value>
Value agreed(Value value) {
  if (count() > 1) spread({{at::from_blob(&value, {sizeof(Value)}, at::kByte), 0}});
  return value;
}
/// Collective.
bool any(bool flag);
/// Between two ranks, for a tensor on the host.
void send(const Tensor& tensor, int64_t to);
Tensor receive(int64_t from);
/// Collective: only the first rank does the work, and all throw what it throws.
void on_leader(const std::function<void()>& work);

}  // namespace fieldcast::ranks
