#include "base/ranks.h"

#include <ATen/Parallel.h>
#include <dlfcn.h>

#include <array>
#include <thread>

#include "base/check.h"

namespace fieldcast::ranks {
namespace {

Link* joined = nullptr;
Link::Place joined_place;
std::thread::id main_thread;
int solitudes = 0;

Link& link() {
  TORCH_CHECK(std::this_thread::get_id() == main_thread && !at::in_parallel_region(),
              "ranks cannot confer inside a parallel region");
  return *joined;
}

// What goes ahead of a tensor.
struct Form {
  at::ScalarType type = at::kFloat;
  size_t dimensions = 0;
  std::array<int64_t, 8> sizes{};

  static Form of(const Tensor& tensor) {
    Form form{tensor.scalar_type(), tensor.sizes().size()};
    for (size_t d = 0; d < form.dimensions; ++d) form.sizes.at(d) = tensor.sizes()[d];
    return form;
  }
  [[nodiscard]] Tensor empty() const { return at::empty({sizes.data(), dimensions}, type); }
};

Tensor tensor_of(int64_t rank, const Tensor& given) {
  if (count() == 1) return given;
  Form form = rank == own() ? Form::of(given) : Form();
  link().spread({{&form, sizeof(form), static_cast<int>(rank)}});
  Tensor tensor = rank == own() ? given.contiguous() : form.empty();
  spread({{tensor, rank}});
  return tensor;
}

}  // namespace

void join() {
  // MPI libraries load parts of their own, which look for its symbols.
  void* const library = dlopen("$ORIGIN/libfieldcast_mpi.so", RTLD_LAZY | RTLD_GLOBAL);
  void* const entry = library == nullptr ? nullptr : dlsym(library, "fieldcast_mpi_link");
  if (entry == nullptr)
    reject("cannot load the part for MPI ({}); build with MPI, or run without a launcher", dlerror());
  joined = reinterpret_cast<decltype(&fieldcast_mpi_link)>(entry)();
  joined_place = joined->place();
  main_thread = std::this_thread::get_id();
}

void leave(int status, const std::string& message) {
  if (joined != nullptr) std::exchange(joined, nullptr)->leave(status, message);
}

Link::Place place() { return solitudes > 0 ? Link::Place() : joined_place; }

Alone::Alone() { ++solitudes; }
Alone::~Alone() { --solitudes; }

void sum(const Tensor& values) {
  if (count() == 1) return;
  TORCH_CHECK(values.is_contiguous(), "ranks::sum: needs a contiguous tensor");
  const Tensor host = values.cpu();
  if (host.scalar_type() == at::kFloat) {
    link().sum(host.data_ptr<float>(), host.numel());
  } else {
    link().sum(host.data_ptr<double>(), host.numel());
  }
  if (!values.is_cpu()) values.copy_(host);
}

void spread(const std::vector<std::pair<Tensor, int64_t>>& owned) {
  if (count() == 1) return;
  std::vector<Link::Piece> pieces;
  for (const auto& [tensor, owner] : owned) {
    TORCH_CHECK(tensor.is_contiguous() && tensor.is_cpu(), "ranks::spread: needs contiguous tensors on the host");
    pieces.push_back({tensor.data_ptr(), tensor.nbytes(), static_cast<int>(owner)});
  }
  link().spread(pieces);
}

void in_turns(int64_t items, const std::function<Tensor(int64_t)>& make,
              const std::function<void(int64_t, const Tensor&)>& use) {
  for (int64_t first = 0; first < items; first += count()) {
    Tensor made;
    if (const int64_t item = first + own(); item < items) {
      const Alone alone;
      made = make(item);
    }
    for (int64_t rank = 0; rank < std::min(count(), items - first); ++rank) use(first + rank, tensor_of(rank, made));
  }
}

std::string text_of(int64_t rank, std::string text) {
  if (count() == 1) return text;
  size_t length = text.size();
  link().spread({{&length, sizeof(length), static_cast<int>(rank)}});
  text.resize(length);
  link().spread({{text.data(), length, static_cast<int>(rank)}});
  return text;
}

bool any(bool flag) {
  float flags = flag ? 1 : 0;
  if (count() > 1) link().sum(&flags, 1);
  return flags > 0;
}

void send(const Tensor& tensor, int64_t to) {
  const Form form = Form::of(tensor);
  const Tensor packed = tensor.contiguous();
  link().send(&form, sizeof(form), static_cast<int>(to));
  link().send(packed.const_data_ptr(), packed.nbytes(), static_cast<int>(to));
}

Tensor receive(int64_t from) {
  Form form;
  link().receive(&form, sizeof(form), static_cast<int>(from));
  Tensor tensor = form.empty();
  link().receive(tensor.data_ptr(), tensor.nbytes(), static_cast<int>(from));
  return tensor;
}

void on_leader(const std::function<void()>& work) {
  if (count() == 1) return work();
  enum class Result : uint8_t { kDone, kBadInput, kFailed };
  Result result = Result::kDone;
  std::string message;
  try {
    if (leads()) {
      const Alone alone;
      work();
    }
  } catch (const std::runtime_error& error) {
    result = dynamic_cast<const InputError*>(&error) != nullptr ? Result::kBadInput : Result::kFailed;
    message = error.what();
  }
  result = agreed(result);
  if (result == Result::kBadInput) throw InputError(text_of(0, message));
  if (result == Result::kFailed) throw std::runtime_error(text_of(0, message));
}

}  // namespace fieldcast::ranks
