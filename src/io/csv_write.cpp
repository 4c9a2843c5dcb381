// Arrow's writer quotes all text or none, and knows nothing of spreadsheets.
#include <arrow/io/compressed.h>
#include <arrow/io/file.h>
#include <fmt/compile.h>

#include "base/check.h"
#include "data/tables/numbers.h"
#include "io/formats.h"
#include "io/text_stream.h"

namespace fieldcast::io {
namespace {

// Quoted where needed, and marked as text where a spreadsheet would take it for a formula.
std::string as_cell(const std::string& text, char separator) {
  const bool formula =
      text.size() > 1 && text.find_first_of("=+-@\t\r") == 0 && !tables::looks_numeric(text) && !tables::is_blank(text);
  std::string cell = formula ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return text.find_first_of(std::string{separator, '"', '\r', '\n'}) == std::string::npos ? cell : '"' + cell + '"';
}

class Cells {
 public:
  Cells(const Column& column, char separator)
      : single_(column.numbers.defined() && column.numbers.scalar_type() == at::kFloat),
        cells_((column.codes.defined() ? column.codes : column.numbers.to(at::kDouble)).contiguous()) {
    if (column.codes.defined()) {
      codes_ = cells_.const_data_ptr<int32_t>();
    } else {
      numbers_ = cells_.const_data_ptr<double>();
    }
    for (const std::string& text : column.texts) texts_.push_back(as_cell(text, separator));
  }

  [[nodiscard]] int64_t rows() const { return cells_.numel(); }

  void append(int64_t row, fmt::memory_buffer& out) const {
    if (numbers_ == nullptr) return out.append(texts_[codes_[row]]);
    if (std::isnan(numbers_[row])) return;
    if (single_) {
      fmt::format_to(fmt::appender(out), FMT_COMPILE("{}"), static_cast<float>(numbers_[row]));
    } else {
      fmt::format_to(fmt::appender(out), FMT_COMPILE("{}"), numbers_[row]);
    }
  }

 private:
  bool single_;
  Tensor cells_;
  const int32_t* codes_ = nullptr;
  const double* numbers_ = nullptr;
  std::vector<std::string> texts_;
};

}  // namespace

void write_csv(const Path& path, const TableInParts& parts, const CsvWriting& writing) {
  const auto require = [&](const arrow::Status& status) {
    if (!status.ok()) throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), status.message()));
  };
  const auto opened = [&](const auto& result) -> std::shared_ptr<arrow::io::OutputStream> {
    require(result.status());
    return *result;
  };
  auto stream = opened(arrow::io::FileOutputStream::Open(path.string()));
  if (writing.packed) stream = opened(arrow::io::CompressedOutputStream::Make(&gzip(), stream));

  fmt::memory_buffer out;
  const auto flush = [&] {
    require(stream->Write(out.data(), std::ssize(out)));
    out.clear();
  };
  bool headed = false;
  parts([&](const Table& table) {
    std::vector<Cells> columns;
    for (const Column& column : table.columns) {
      const bool spelled =
          column.times != Times::kNone || (column.numbers.defined() && !column.numbers.is_floating_point());
      if (columns.emplace_back(spelled ? tables::as_text(column) : column, writing.separator).rows() != table.rows())
        reject("cannot write the table: the column {} has another length", column.name);
      if (headed) continue;
      out.append(as_cell(column.name, writing.separator));
      out.push_back(columns.size() == table.columns.size() ? '\n' : writing.separator);
    }
    headed = true;
    for (int64_t row = 0, rows = table.rows(); row < rows; ++row) {
      for (const Cells& cells : columns) {
        cells.append(row, out);
        out.push_back(&cells == &columns.back() ? '\n' : writing.separator);
      }
      if (out.size() > 1 << 20) flush();
    }
  });
  flush();
  require(stream->Close());
}

}  // namespace fieldcast::io
