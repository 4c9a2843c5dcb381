// Every operation is one that does not block, and is then polled. A waiting rank can so give up its core, and the first
// can hear of another's failure where a blocking call would hang.
#include "base/link.h"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <thread>

namespace fieldcast {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

constexpr size_t kMostAtOnce = size_t{1} << 30;  // counts are ints
constexpr auto kSpinning = 20ms;                 // a longer wait is not for the next step
// Ranks that fail alike do so at about the same time, and can then end in good order.
constexpr auto kWaitBeforeListening = 1s;
constexpr auto kWaitForOthersToFail = 3s;

// Returns false if `gives_up` does first.
bool wait_for(std::vector<MPI_Request>& requests, const std::function<bool(Clock::duration)>& gives_up) {
  const Clock::time_point began = Clock::now();
  while (true) {
    int done = 0;
    MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done, MPI_STATUSES_IGNORE);
    if (done != 0) return true;
    const Clock::duration waited = Clock::now() - began;
    if (gives_up(waited)) return false;
    if (waited < kSpinning) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::min<Clock::duration>(waited / 1000, 1ms));
    }
  }
}

Link::Place find_place() {
  Link::Place place;
  MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
  MPI_Comm_size(MPI_COMM_WORLD, &place.ranks);
  MPI_Comm node = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_rank(node, &place.on_node);
#ifdef __linux__
  cpu_set_t own{};
  sched_getaffinity(0, sizeof(own), &own);
  std::vector<int> users(CPU_SETSIZE);
  for (int core = 0; core < CPU_SETSIZE; ++core) users[core] = CPU_ISSET(core, &own) ? 1 : 0;
  MPI_Allreduce(MPI_IN_PLACE, users.data(), CPU_SETSIZE, MPI_INT, MPI_SUM, node);
  for (int core = 0; core < CPU_SETSIZE; ++core)
    place.crowding = std::max(place.crowding, CPU_ISSET(core, &own) ? users[core] : 0);
#else
  MPI_Comm_size(node, &place.crowding);
#endif
  MPI_Comm_free(&node);
  return place;
}

class MpiLink final : public Link {
 public:
  MpiLink() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_dup(MPI_COMM_WORLD, &endings_);
    place_ = find_place();
  }

  [[nodiscard]] Place place() const override { return place_; }
  void sum(float* values, size_t count) override { sum_as(MPI_FLOAT, values, count); }
  void sum(double* values, size_t count) override { sum_as(MPI_DOUBLE, values, count); }

  void spread(const std::vector<Piece>& pieces) override {
    for (const Piece& piece : pieces) {
      start(piece.bytes, [&](size_t at, int count, MPI_Request* request) {
        MPI_Ibcast(static_cast<char*>(piece.data) + at, count, MPI_BYTE, piece.owner, MPI_COMM_WORLD, request);
      });
    }
    complete();
  }

  void send(const void* data, size_t bytes, int to) override {
    start(bytes, [&](size_t at, int count, MPI_Request* request) {
      MPI_Isend(static_cast<const char*>(data) + at, count, MPI_BYTE, to, 0, MPI_COMM_WORLD, request);
    });
    complete();
  }

  void receive(void* data, size_t bytes, int from) override {
    start(bytes, [&](size_t at, int count, MPI_Request* request) {
      MPI_Irecv(static_cast<char*>(data) + at, count, MPI_BYTE, from, 0, MPI_COMM_WORLD, request);
    });
    complete();
  }

  void leave(int status, const std::string& message) override {
    if (!pending_.empty()) MPI_Abort(MPI_COMM_WORLD, status);
    const bool first = place_.rank == 0;
    int reports = !first && status != 0 ? 1 : 0;
    if (reports > 0) {
      MPI_Isend(message.data(), static_cast<int>(message.size()), MPI_CHAR, 0, status, endings_,
                &pending_.emplace_back());
    }
    std::vector<MPI_Request> meeting(1);
    MPI_Iallreduce(MPI_IN_PLACE, &reports, 1, MPI_INT, MPI_SUM, endings_, meeting.data());
    if (!wait_for(meeting,
                  [&](Clock::duration waited) { return first && status != 0 && waited > kWaitForOthersToFail; }))
      MPI_Abort(MPI_COMM_WORLD, status);
    while (first && reports-- > 0) next_report();
    wait_for(pending_, [](Clock::duration /*waited*/) { return false; });
    MPI_Comm_free(&endings_);
    MPI_Finalize();
  }

 private:
  void start(size_t count, const std::function<void(size_t at, int count, MPI_Request*)>& operation) {
    for (size_t at = 0; at < count; at += kMostAtOnce)
      operation(at, static_cast<int>(std::min(kMostAtOnce, count - at)), &pending_.emplace_back());
  }

  void sum_as(MPI_Datatype type, auto* values, size_t size) {
    start(size, [&](size_t at, int count, MPI_Request* request) {
      MPI_Iallreduce(MPI_IN_PLACE, values + at, count, type, MPI_SUM, MPI_COMM_WORLD, request);
    });
    complete();
  }

  void complete() {
    const auto another_failed = [&](Clock::duration waited) {
      int found = 0;
      if (place_.rank == 0 && waited > kWaitBeforeListening)
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, endings_, &found, MPI_STATUS_IGNORE);
      return found != 0;
    };
    if (!wait_for(pending_, another_failed)) throw next_report();
    pending_.clear();
  }

  // Its tag is the exit status.
  RankFailure next_report() {
    MPI_Status sent;
    MPI_Probe(MPI_ANY_SOURCE, MPI_ANY_TAG, endings_, &sent);
    int length = 0;
    MPI_Get_count(&sent, MPI_CHAR, &length);
    std::string message(length, ' ');
    MPI_Recv(message.data(), length, MPI_CHAR, sent.MPI_SOURCE, sent.MPI_TAG, endings_, MPI_STATUS_IGNORE);
    return {"on rank " + std::to_string(sent.MPI_SOURCE) + ": " + message, sent.MPI_TAG};
  }

  Place place_;
  MPI_Comm endings_ = MPI_COMM_NULL;
  std::vector<MPI_Request> pending_;
};

}  // namespace
}  // namespace fieldcast

fieldcast::Link* fieldcast_mpi_link() {
  static fieldcast::MpiLink link;
  return &link;
}
