#include "shared_blocks.h"

#include "base/ranks.h"
#include "base/stopping.h"
#include "data/pieces.h"

namespace fieldcast::cli {
namespace {

// The pieces go round the ranks in the order of writing.
int64_t owner_of(const BlockedDataset& blocked, IndexRange items, IndexRange points) {
  const int64_t per_section = (blocked.points + blocked.points_at_once - 1) / blocked.points_at_once;
  return (items.first / blocked.items_at_once * per_section + points.first / blocked.points_at_once) % ranks::count();
}

// With all the notes so far; the first rank's console says each once.
void send(const Piece& piece, const Console& console) {
  const Json header = {{"values", piece.values.size()}, {"sums", piece.sums.defined()}, {"notes", console.notes()}};
  ranks::send(at::tensor(Json::to_cbor(header), at::kByte), 0);
  for (const Tensor& values : piece.values) ranks::send(values, 0);
  if (piece.sums.defined()) ranks::send(piece.sums, 0);
}

Piece received(int64_t rank, Console& console) {
  const Json header = Json::from_cbor(to_vector<uint8_t>(ranks::receive(rank)));
  for (const Json& note : header.at("notes")) console.note(note);
  Piece piece{std::vector<Tensor>(header.at("values").get<size_t>())};
  for (Tensor& values : piece.values) values = ranks::receive(rank);
  if (header.at("sums")) piece.sums = ranks::receive(rank);
  return piece;
}

void serve(const BlockedDataset& blocked, Console& console) {
  for (const IndexRange items : ranges_of(blocked.items, blocked.items_at_once)) {
    Section section;
    for (const IndexRange points : ranges_of(blocked.points, blocked.points_at_once)) {
      if (owner_of(blocked, items, points) != ranks::own()) continue;
      stop_if_asked(console);
      if (!section.piece) section = blocked.section(items);
      send(section.piece(points), console);
    }
  }
}

}  // namespace

void write_shared_blocks(const std::filesystem::path& path, const BlockedDataset& blocked, Console& console) {
  if (!ranks::leads()) return serve(blocked, console);
  BlockedDataset shared = blocked;
  shared.section = [&](IndexRange items) {
    Section section = blocked.section(items);
    section.piece = [&, items, own = section.piece](IndexRange points) {
      const int64_t owner = owner_of(blocked, items, points);
      return owner == 0 ? own(points) : received(owner, console);
    };
    return section;
  };
  write_blocks(path, shared);
}

}  // namespace fieldcast::cli
