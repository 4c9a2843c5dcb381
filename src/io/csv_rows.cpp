#include "io/csv_rows.h"

#include <ATen/Parallel.h>
#include <arrow/buffer.h>
#include <arrow/csv/chunker.h>
#include <arrow/csv/parser.h>

#include <algorithm>
#include <atomic>

#include "base/huge_pages.h"
#include "base/memory.h"
#include "base/text.h"
#include "data/tables/cells.h"
#include "io/dictionary.h"
#include "io/limits.h"

namespace fieldcast::io {
namespace {

using Bytes = std::shared_ptr<arrow::Buffer>;

constexpr int64_t kPieceBytes = 1 << 20;
constexpr int64_t kPiecesInPart = 4;
constexpr int32_t kMostCellsInPiece = 1 << 25;  // a blank line has one for each column
constexpr size_t kMostTexts = 1 << 17;          // beyond this, a dictionary of numbers costs more than the numbers

// Cuts text into pieces of whole rows.
class Pieces {
 public:
  Pieces(const TextFile& file, int64_t start, char separator)
      : file_(file), stream_(open_text(file)), parsing_(parsing_with(separator)) {
    require_read(stream_->Read(start).status(), file_.name());
  }

  void allow(int64_t pieces) { allowed_ = pieces; }
  [[nodiscard]] bool limited() const { return allowed_ <= kPiecesInPart; }
  [[nodiscard]] bool ended() const { return ended_ || overlong(); }

  // Fewer once the allowed ones are out, at the end, and at a row that is too long.
  std::vector<Bytes> next(int64_t count) {
    std::vector<Bytes> pieces;
    while (std::ssize(pieces) < std::min(count, allowed_) && !ended()) {
      const Bytes text = extended(rest_);
      ended_ = text->size() == rest_->size();
      const int64_t whole = ended_ ? text->size() : whole_rows(text);
      rest_ = arrow::SliceBuffer(text, whole);
      if (whole > 0) pieces.push_back(arrow::SliceBuffer(text, 0, whole));
    }
    allowed_ -= std::ssize(pieces);
    return pieces;
  }

  [[nodiscard]] bool overlong() const { return rest_->size() > kMostRowBytes; }

 private:
  Bytes extended(const Bytes& start) {
    const Bytes text = read_result(arrow::AllocateBuffer(start->size() + kPieceBytes), file_.name());
    uint8_t* const end = std::copy_n(start->data(), start->size(), text->mutable_data());
    const int64_t count = read_result(stream_->Read(kPieceBytes, end), file_.name());
    unpacked_ += count;
    if (unpacked_ > std::max(kFreeUnpackedBytes, kMostTextGrowth * stored_)) {
      reject("{} unpacks to over {} times its size, as no table of data does; if it is one, unpack it first",
             file_.name(), kMostTextGrowth);
    }
    return arrow::SliceBuffer(text, 0, start->size() + count);
  }

  int64_t whole_rows(const Bytes& text) {
    const std::string_view view(*text);
    // With no quotes, any line break ends a row. A last \r may be the first half of one.
    parsing_.newlines_in_values = view.find('"') != std::string_view::npos;
    Bytes whole;
    Bytes partial;
    const Bytes certain = arrow::SliceBuffer(text, 0, text->size() - (view.ends_with('\r') ? 1 : 0));
    require_read(arrow::csv::MakeChunker(parsing_)->Process(certain, &whole, &partial), file_.name());
    return whole->size();
  }

  const TextFile& file_;
  std::shared_ptr<arrow::io::InputStream> stream_;
  arrow::csv::ParseOptions parsing_;
  Bytes rest_ = arrow::Buffer::FromString("");
  int64_t stored_ = static_cast<int64_t>(std::filesystem::file_size(file_.path)), unpacked_ = 0;
  int64_t allowed_ = 0;
  bool ended_ = false;
};

// Its rows count from its own start.
struct Piece {
  std::unique_ptr<arrow::csv::BlockParser> parser;
  CsvRows odd;

  void parse(std::string_view text, char separator, int32_t columns, const std::string& source) {
    const auto fail = [this](int64_t row, const std::string& fault) {
      if (odd.faulty_row >= 0) return;
      odd.faulty_row = row;
      odd.fault = fault;
    };
    auto parsing = parsing_with(separator);
    parsing.invalid_row_handler = [&](const arrow::csv::InvalidRow& row) {
      if (row.text.find_first_not_of(" \t\r\n\x1a,;") == std::string_view::npos) {
        odd.skipped.push_back(row.number - 1);
      } else if (odd.faulty_row < 0) {
        fail(row.number - 1,
             fmt::format("has {} field(s), but the header has {}; put quotes around any cell that holds a separator",
                         row.actual_columns, columns));
      }
      return arrow::csv::InvalidRowResult::Skip;
    };
    parser = std::make_unique<arrow::csv::BlockParser>(parsing, columns, 1, kMostCellsInPiece / columns);
    uint32_t size = 0;
    require_read(parser->ParseFinal(text, &size), source);
    if (size < text.size()) fail(parser->total_num_rows(), "follows thousands of blank lines; remove them");
  }
};

class ColumnBuilder {
 public:
  explicit ColumnBuilder(bool may_be_numbers) : may_be_numbers_(may_be_numbers) {}

  void reserve(size_t rows) { reserve_rows(codes_, rows); }

  void append(const arrow::csv::BlockParser& parser, int32_t column) {
    if (may_be_numbers_ && dictionary_.texts().size() > kMostTexts) to_numbers();
    std::ignore = parser.VisitColumn(column, [&](const uint8_t* bytes, uint32_t size, bool /*quoted*/) {
      const std::string_view text(reinterpret_cast<const char*>(bytes), size);
      if (!numbers_.empty() && !add_number(text, numbers_)) to_texts();
      if (numbers_.empty()) codes_.push_back(dictionary_.code_of(text));
      return arrow::Status::OK();
    });
  }

  Column finish() {
    if (!numbers_.empty()) return {"", owning(std::move(numbers_))};
    return {"", {}, owning(std::move(codes_)), dictionary_.take()};
  }

 private:
  template <class T>
  static Tensor owning(std::vector<T> values) {
    const auto kept = std::make_shared<std::vector<T>>(std::move(values));
    return at::from_blob(kept->data(), {std::ssize(*kept)}, [kept](void*) {}, c10::CppTypeToScalarType<T>::value);
  }

  static bool add_number(std::string_view text, std::vector<double>& numbers) {
    const auto number = parse_number(text);
    if (!number && !tables::is_blank(text)) return false;
    numbers.push_back(number.value_or(NAN));
    return true;
  }

  void to_numbers() {
    may_be_numbers_ = false;
    std::vector<double> numbers;
    if (!std::ranges::all_of(dictionary_.texts(), [&](const std::string& text) { return add_number(text, numbers); }))
      return;
    reserve_rows(numbers_, codes_.capacity());
    for (const int32_t code : std::exchange(codes_, {})) numbers_.push_back(numbers[code]);
    dictionary_ = {};
  }

  void to_texts() {
    for (const double number : std::exchange(numbers_, {}))
      codes_.push_back(dictionary_.code_of(std::isnan(number) ? "" : fmt::format("{}", number)));
  }

  bool may_be_numbers_;
  Dictionary dictionary_;
  std::vector<int32_t> codes_;
  std::vector<double> numbers_;
};

// Each thread takes the next task when it is free, since the tasks differ in length.
void share_out(const std::vector<std::function<void()>>& tasks) {
  std::atomic<size_t> next = 0;
  at::parallel_for(0, at::get_num_threads(), 1, [&](int64_t /*begin*/, int64_t /*end*/) {
    for (size_t task = next++; task < tasks.size(); task = next++) tasks[task]();
  });
}

// Takes a piece's odd rows into the count of the whole, which has `seen` rows before it.
void add_odd_rows(const CsvRows& own, int64_t seen, CsvRows& all) {
  if (all.faulty_row >= 0) return;
  for (const int64_t row : own.skipped) all.skipped.push_back(seen + row);
  if (own.faulty_row < 0) return;
  all.faulty_row = seen + own.faulty_row;
  all.fault = own.fault;
}

// Each round reads some pieces, parses those that the last round read, and stores those that it parsed.
CsvRows rows_from(Pieces& source, const TextFile& file, char separator, const std::vector<bool>& may_be_numbers) {
  const auto columns = static_cast<int32_t>(may_be_numbers.size());
  const int64_t at_once = 2 * int64_t{at::get_num_threads()};
  std::vector<ColumnBuilder> builders(may_be_numbers.begin(), may_be_numbers.end());
  CsvRows rows;
  int64_t seen = 0;
  std::vector<Bytes> texts = source.next(1);
  std::vector<Piece> parsed;
  while (!texts.empty() || !parsed.empty()) {
    std::vector<Bytes> later;
    std::vector<Piece> fresh(texts.size());
    std::vector<std::function<void()>> tasks{[&] { later = source.next(at_once); }};
    for (int32_t c = 0; c < columns; ++c) {
      tasks.emplace_back([&, c] {
        for (const Piece& piece : parsed) builders[c].append(*piece.parser, c);
      });
    }
    for (size_t p = 0; p < texts.size(); ++p)
      tasks.emplace_back([&, p] { fresh[p].parse(std::string_view(*texts[p]), separator, columns, file.name()); });
    share_out(tasks);
    if (seen == 0 && !later.empty() && file.member.empty() && !source.limited()) {
      const auto pieces = static_cast<double>(std::filesystem::file_size(file.path)) / kPieceBytes;
      const double expected = std::min(1.1 * pieces * fresh[0].parser->num_rows(), 1e9 / columns);
      for (ColumnBuilder& builder : builders) builder.reserve(static_cast<size_t>(expected));
    }
    for (const Piece& piece : fresh)
      add_odd_rows(piece.odd, std::exchange(seen, seen + piece.parser->total_num_rows()), rows);
    require_memory(kBytesPerCell * static_cast<double>(seen * columns), "reading " + file.name(), "split it");
    parsed = std::move(fresh);
    texts = rows.faulty_row < 0 ? std::move(later) : std::vector<Bytes>();
  }
  if (source.overlong()) {
    add_odd_rows({.faulty_row = 0,
                  .fault = fmt::format("begins a row of over {} MB; close the quote there, if one is open",
                                       kMostRowBytes >> 20)},
                 seen, rows);
  }
  for (ColumnBuilder& builder : builders) rows.columns.push_back(builder.finish());
  return rows;
}

}  // namespace

arrow::csv::ParseOptions parsing_with(char separator) {
  auto parsing = arrow::csv::ParseOptions::Defaults();
  parsing.delimiter = separator;
  parsing.ignore_empty_lines = false;  // so that rows keep their line numbers
  parsing.newlines_in_values = true;
  return parsing;
}

void read_rows(const TextFile& file, int64_t start, char separator, const std::vector<bool>& may_be_numbers,
               bool in_parts, const std::function<void(CsvRows)>& use) {
  Pieces source(file, start, separator);
  while (!source.ended()) {
    source.allow(in_parts ? kPiecesInPart : INT64_MAX);
    use(rows_from(source, file, separator, may_be_numbers));
  }
}

}  // namespace fieldcast::io
