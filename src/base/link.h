// All that the core knows of MPI. The module in src/mpi implements it, and needs no LibTorch.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace fieldcast {

/// What the first rank throws when it learns that another has failed alone. It is no `runtime_error`, because
/// the fit carries on after some of those.
struct RankFailure : std::logic_error {
  RankFailure(const std::string& message, int exit_status) : std::logic_error(message), status(exit_status) {}

  int status;
};

/// Every rank makes the same calls in the same order, from one thread.
class Link {
 public:
  struct Place {
    int rank = 0, ranks = 1;
    int on_node = 0;   ///< its number among the ranks of its machine
    int crowding = 1;  ///< the ranks that may run on its cores, itself included
  };
  /// Memory that one rank has filled, at the same place in the list on every rank.
  struct Piece {
    void* data;
    size_t bytes;
    int owner;
  };

  virtual ~Link() = default;

  [[nodiscard]] virtual Place place() const = 0;
  /// In place. All ranks get the same bits.
  virtual void sum(float* values, size_t count) = 0;
  virtual void sum(double* values, size_t count) = 0;
  /// Copies each piece from its owner to all the others.
  virtual void spread(const std::vector<Piece>& pieces) = 0;
  /// These two concern only the pair of ranks.
  virtual void send(const void* data, size_t bytes, int to) = 0;
  virtual void receive(void* data, size_t bytes, int from) = 0;
  /// The last call. After a failure that only some ranks met, it ends all the processes and does not return.
  virtual void leave(int status, const std::string& message) = 0;
};

}  // namespace fieldcast

/// Starts MPI.
extern "C" fieldcast::Link* fieldcast_mpi_link();
