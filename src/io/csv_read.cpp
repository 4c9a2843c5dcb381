// Delimited text as a table: the header, the line of each row, and the rows that hold nothing.
#include <arrow/csv/parser.h>

#include <algorithm>

#include "base/check.h"
#include "base/text.h"
#include "data/tables/cells.h"
#include "io/csv_rows.h"
#include "io/formats.h"
#include "io/limits.h"

namespace fieldcast::io {
namespace {

constexpr int64_t kMostTitleLines = 500;
constexpr size_t kMostSpill = 1 << 16;  // of a header beyond its first line, in quoted line breaks

struct Header {
  std::vector<std::string> names;
  char separator = ',';
  size_t end = 0;  // where the rows begin
  int64_t next_line = 0;
};

int64_t line_breaks(std::string_view text) { return std::ranges::count(text, '\n'); }

Header header_at(std::string_view text, size_t offset, int64_t line, char separator) {
  arrow::csv::BlockParser parser(parsing_with(separator), -1, -1, 1);
  uint32_t size = 0;
  Header header{{}, separator};
  // The parser sets aside room for all that it is given.
  const size_t length = std::min(text.find_first_of("\r\n", offset), text.size()) - offset + kMostSpill;
  if (!parser.ParseFinal(text.substr(offset, length), &size).ok() || parser.num_rows() == 0) return header;
  header.end = offset + size;
  header.next_line = line + 1;
  std::ignore = parser.VisitLastRow([&](const uint8_t* bytes, uint32_t length, bool /*quoted*/) {
    header.next_line += line_breaks(header.names.emplace_back(reinterpret_cast<const char*>(bytes), length));
    return arrow::Status::OK();
  });
  return header;
}

// The line, and the separator, that give the most known headings.
Header find_header(const TextFile& file, const CsvReading& reading) {
  const std::string text = start_of_text(file, kMostHeaderBytes);
  Header best;
  int64_t most = 0;
  size_t offset = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  const std::string first_line = text.substr(offset, std::min<size_t>(text.find_first_of("\r\n") - offset, 300));
  for (int64_t line = 1; line <= kMostTitleLines && offset < text.size(); ++line) {
    const size_t end = std::min(text.find_first_of("\r\n", offset), text.size());
    for (const char separator : {',', ';', '\t', '|'}) {
      if (separator != ',' && std::string_view(text).substr(offset, end - offset).find(separator) == std::string::npos)
        continue;
      Header header = header_at(text, offset, line, separator);
      const int64_t known = std::ranges::count_if(header.names, reading.is_known);
      if (known > most) {
        most = known;
        best = std::move(header);
      }
    }
    offset = end + (std::string_view(text).substr(end).starts_with("\r\n") ? 2 : 1);
  }
  if (most > 0) return best;
  if (text.empty()) reject("{} is empty", file.name());
  if (text.find('\0') != std::string::npos)
    reject("{} is not UTF-8 text; if it is text, name its encoding with --encoding, such as utf-16", file.name());
  reject("{} has no header that names its columns, and begins '{}'; {}", file.name(), first_line, reading.advice);
}

// [rows] of `measure` on each cell's text; undefined where it is 0 throughout.
Tensor per_row(const Column& column, const std::function<int64_t(const std::string&)>& measure, at::ScalarType type) {
  std::vector<int64_t> by_code;
  for (const std::string& text : column.texts) by_code.push_back(measure(text));
  if (std::ranges::count(by_code, 0) == std::ssize(by_code)) return {};
  return at::tensor(by_code, at::kLong).to(type).index_select(0, column.codes);
}

// Gives each row its line, where skipped rows or cells of several lines shift them. Returns the next row's.
int64_t number_lines(Table& table, const CsvRows& odd) {
  const int64_t rows = table.rows();
  Tensor extra;  // [rows + 1], the lines just before each row that begin no row
  const auto extra_lines = [&] { return extra = extra.defined() ? extra : at::zeros(rows + 1, at::kLong); };
  for (const Column& column : table.columns) {
    if (const Tensor breaks = per_row(column, line_breaks, at::kLong); breaks.defined())
      extra_lines().slice(0, 1).add_(breaks);
  }
  int64_t skipped = 0;
  for (const int64_t row : odd.skipped) {
    if (odd.faulty_row >= 0 && row > odd.faulty_row) break;
    ++extra_lines().data_ptr<int64_t>()[row - skipped++];
  }
  if (extra.defined()) table.lines = extra.cumsum_(0).add_(at::arange(rows + 1) + table.first_line);
  if (odd.faulty_row >= 0) reject("{} {}", table.place(odd.faulty_row - skipped), odd.fault);
  if (!extra.defined()) return table.first_line + rows;
  table.lines = extra.slice(0, 0, rows);
  return extra[rows].item<int64_t>();
}

// A quote that is never closed would swallow the rows after it.
void refuse_swallowed_rows(const Table& table) {
  const auto holds_a_row = [&](const std::string& text) {
    const size_t second_line = text.find('\n');
    return second_line != std::string::npos &&
           std::ranges::count(text.substr(second_line), table.separator) >= std::ssize(table.columns) - 1;
  };
  for (const Column& column : table.columns) {
    const Tensor rows = per_row(column, holds_a_row, at::kBool);
    if (!rows.defined()) continue;
    reject("{}: the quote that opens the cell in column {} takes in the next rows too; close or remove it",
           table.place(indices_where(rows)[0].item<int64_t>()), column.name);
  }
}

bool is_heading(const std::string& text, const Column& column) {
  return text == column.name || text == "\xEF\xBB\xBF" + column.name;
}

// Blank rows, and the headers inside files that were joined end to end.
void drop_idle_rows(Table& table) {
  Tensor idle;
  for (const Column& column : table.columns) {
    const auto is_idle = [&](const std::string& text) { return trimmed(text).empty() || is_heading(text, column); };
    const Tensor own = column.codes.defined() ? per_row(column, is_idle, at::kBool) : column.numbers.isnan();
    if (!own.defined()) return;
    idle = idle.defined() ? idle & own : own;
  }
  if (count_true(idle) == 0) return;
  const Tensor kept = indices_where(~idle);
  table.lines = table.lines.defined() ? table.lines.index_select(0, kept) : kept + table.first_line;
  for (Column& column : table.columns) {
    Tensor& cells = column.codes.defined() ? column.codes : column.numbers;
    cells = cells.index_select(0, kept);
    // Rules that look at all of a column's texts must not see a heading among them.
    for (int64_t code = 0; code < std::ssize(column.texts); ++code) {
      if (is_heading(column.texts[code], column) && count_true(cells == code) == 0) column.texts[code].clear();
    }
  }
}

}  // namespace

void read_csv(const Path& path, const CsvReading& reading, bool in_parts, const std::function<void(Table)>& use) {
  const TextFile file{path, reading.encoding, reading.member};
  const Header header = find_header(file, reading);
  if (std::ssize(header.names) > kMostColumns || header.end >= kMostHeaderBytes) {
    reject("{} has a header of over {} columns or {} MB; save the table in long form, with a row for each value",
           file.name(), kMostColumns, kMostHeaderBytes >> 20);
  }
  std::vector<bool> may_be_numbers;
  for (const std::string& name : header.names)
    may_be_numbers.push_back(header.separator != ';' && reading.may_be_numbers && reading.may_be_numbers(name));
  int64_t line = header.next_line;
  read_rows(file, static_cast<int64_t>(header.end), header.separator, may_be_numbers, in_parts, [&](CsvRows rows) {
    Table table{file.name(), std::move(rows.columns), header.separator, line};
    for (size_t c = 0; c < header.names.size(); ++c) table.columns[c].name = header.names[c];
    line = number_lines(table, rows);
    refuse_swallowed_rows(table);
    drop_idle_rows(table);
    use(std::move(table));
  });
}

}  // namespace fieldcast::io
