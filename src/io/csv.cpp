#include <arrow/array/array_binary.h>
#include <arrow/buffer.h>
#include <arrow/csv/reader.h>
#include <arrow/io/memory.h>
#include <arrow/table.h>

#include <algorithm>
#include <fstream>
#include <set>

#include "base/check.h"
#include "base/text.h"
#include "data/clock.h"
#include "data/domain.h"
#include "data/roles.h"
#include "io/formats.h"

namespace fieldcast::io {
namespace {

constexpr int64_t kMostTitleLines = 50;

// The axis that a column's heading names, if any. Units may follow, as in "x (m)".
std::string axis_of(std::string_view heading) {
  heading = heading.substr(0, heading.find_first_of("(["));
  std::string word(trimmed(heading));
  std::erase(word, '"');
  const std::string role = role_of_name(std::string(trimmed(word)));
  return role == "time" || role == "run" ? "" : role;
}

struct Header {
  size_t offset = 0;
  int64_t line = 1;
  char separator = ',';
};

// The line, and the separator, that name the most axes.
Header find_header(std::string_view text, const std::string& source) {
  Header best;
  int64_t most = 0;
  size_t offset = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  for (int64_t line = 1; line <= kMostTitleLines && offset < text.size(); ++line) {
    const size_t end = std::min(text.find_first_of("\r\n", offset), text.size());
    for (const char separator : {',', ';', '\t', '|'}) {
      const int64_t axes = std::ranges::count_if(split(text.substr(offset, end - offset), separator),
                                                 [](const std::string& heading) { return !axis_of(heading).empty(); });
      if (axes > most) {
        most = axes;
        best = {offset, line, separator};
      }
    }
    offset = end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
  }
  if (most == 0)
    reject("{} has no header that names its coordinates; it needs UTF-8 text with columns x [, y, z] or lon, lat",
           source);
  return best;
}

// The cells of each column, as text. Blank lines stay, so that rows keep their line numbers.
std::vector<std::pair<std::string, std::vector<std::string>>> read_columns(const std::string& text,
                                                                           const Header& header,
                                                                           const std::string& source) {
  auto parsing = arrow::csv::ParseOptions::Defaults();
  parsing.delimiter = header.separator;
  parsing.ignore_empty_lines = false;
  parsing.newlines_in_values = true;
  parsing.invalid_row_handler = [](const arrow::csv::InvalidRow& row) {
    return trimmed(row.text).empty() ? arrow::csv::InvalidRowResult::Skip : arrow::csv::InvalidRowResult::Error;
  };
  auto reading = arrow::csv::ReadOptions::Defaults();
  reading.use_threads = false;
  auto converting = arrow::csv::ConvertOptions::Defaults();
  const auto read = [&] {
    const auto input = std::make_shared<arrow::io::BufferReader>(
        std::make_shared<arrow::Buffer>(std::string_view(text).substr(header.offset)));
    auto reader = arrow::csv::TableReader::Make(arrow::io::default_io_context(), input, reading, parsing, converting);
    const auto table = reader.ok() ? (*reader)->Read() : reader.status();
    if (!table.ok()) reject("{}: {} (counting the header as row 1)", source, table.status().message());
    return *table;
  };
  for (const std::string& name : read()->ColumnNames()) converting.column_types[name] = arrow::binary();
  const std::shared_ptr<arrow::Table> table = read();
  std::vector<std::pair<std::string, std::vector<std::string>>> columns;
  for (int c = 0; c < table->num_columns(); ++c) {
    std::vector<std::string>& cells = columns.emplace_back(table->field(c)->name(), std::vector<std::string>()).second;
    for (const auto& chunk : table->column(c)->chunks()) {
      const auto& strings = dynamic_cast<const arrow::BinaryArray&>(*chunk);
      for (int64_t row = 0; row < strings.length(); ++row) cells.emplace_back(trimmed(strings.GetView(row)));
    }
  }
  return columns;
}

// Quoted where needed, and marked as text where a spreadsheet would take it for a formula.
std::string as_text(const std::string& text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return text.find_first_of(",\"\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

class Column {
 public:
  Column(const Array& array, const std::vector<Dimension>& dimensions)
      : values_(arranged(array, dimensions).to(at::kDouble).contiguous()),
        single_(array.values.scalar_type() == at::kFloat) {
    if (array.text("units").find(" since ") != std::string::npos)
      clock_.emplace(array.text("units"), array.text("calendar"));
  }

  [[nodiscard]] std::string cell(int64_t row) const {
    const double value = values_.const_data_ptr<double>()[row];
    if (std::isnan(value)) return "";
    if (clock_ && clock_->dated()) return clock_->stamp(value);
    return single_ ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  }

 private:
  Tensor values_;
  bool single_;
  std::optional<Clock> clock_;
};

}  // namespace

Dataset read_csv_places(const Path& path) {
  Dataset dataset{path.string(), {}};
  const std::string text = read_bytes(path);
  const Header header = find_header(text, dataset.source);
  const auto columns = read_columns(text, header, dataset.source);
  const auto is_blank = [&](size_t row) {
    return std::ranges::all_of(columns, [&](const auto& column) { return column.second[row].empty(); });
  };
  std::set<std::string> seen;
  for (const auto& [heading, cells] : columns) {
    const std::string axis = axis_of(heading);
    if (axis.empty()) continue;
    if (!seen.insert(axis).second) reject("{} has two columns for {}; keep one", dataset.source, axis);
    std::vector<double> values;
    for (size_t row = 0; row < cells.size(); ++row) {
      if (is_blank(row)) continue;
      std::string cell = cells[row];
      if (header.separator == ';') std::ranges::replace(cell, ',', '.');
      const auto value = parse_number(cell);
      if (!value) {
        reject("{}, line {}: '{}' in column {} is not a number; write it like -1234.5", dataset.source,
               header.line + 1 + row, cells[row], heading);
      }
      values.push_back(*value);
    }
    dataset.arrays.push_back({axis, {"point"}, at::tensor(values, at::kDouble)});
  }
  return dataset;
}

void write_csv(const Path& path, const Dataset& dataset) {
  const Array& largest =
      *std::ranges::max_element(dataset.arrays, {}, [](const Array& array) { return array.values.dim(); });
  std::vector<Dimension> dimensions;
  for (const std::string& name : largest.dimensions)
    dimensions.push_back({name, largest.values.size(std::ssize(dimensions))});
  std::vector<Column> columns;
  std::vector<std::string> cells;
  for (const Array& array : dataset.arrays) {
    columns.emplace_back(array, dimensions);
    cells.push_back(as_text(array.name));
  }
  std::ofstream stream(path, std::ios::binary);
  stream << fmt::format("{}\n", fmt::join(cells, ","));
  for (int64_t row = 0; row < largest.values.numel(); ++row) {
    std::ranges::transform(columns, cells.begin(), [&](const Column& column) { return column.cell(row); });
    stream << fmt::format("{}\n", fmt::join(cells, ","));
  }
  stream.close();
  if (!stream) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace fieldcast::io
