// Predictions for the rows of a table.
#include "base/check.h"
#include "base/distinct_notes.h"
#include "base/ranks.h"
#include "data/tables/parts.h"
#include "data/tables/queries.h"
#include "jobs/stations/summaries.h"

namespace fieldcast {

struct RowPredictor::State {
  stations::Summariser summariser;
  Observer& observer;
};

namespace {

// Each rank answers some of the questions.
stations::Summaries summaries_for(const stations::Summariser& summariser, const stations::Questions& questions,
                                  const std::vector<int64_t>& variables) {
  const ranks::Span span = ranks::share_of(questions.site.numel());
  const auto some = [&](const Tensor& column) { return column.slice(0, span.first, span.stop); };
  stations::Summaries own = summariser.summarise(
      {questions.sites, some(questions.site), some(questions.time), some(questions.cutoff)}, variables, at::kDouble);
  if (ranks::count() == 1) return own;
  const auto joined = [](const Tensor& part) {
    std::vector<Tensor> parts;
    ranks::in_turns(
        ranks::count(), [&](int64_t /*rank*/) { return part; },
        [&](int64_t /*rank*/, const Tensor& made) { parts.push_back(made); });
    return at::cat(parts, -1);
  };
  return {joined(own.values), joined(own.blind)};
}

// Adds to `limits`, which are those of `limits_of`.
std::vector<Column> columns_for(const stations::Summariser& summariser, const Queries& queries, bool flagged,
                                const Tensor& limits) {
  const stations::Survey& survey = summariser.survey();
  const std::vector<std::string>& names = summariser.columns();
  std::vector<int64_t> variables;
  for (const std::string& name : queries.variables) variables.push_back(survey.index_of(name, queries.source));
  if (variables.empty()) reject("{} has no rows to predict", queries.source);
  // Rows that differ only in their variable are one question.
  const auto [times, time_of] = at::_unique(queries.time, true, true);
  const auto [keys, question_of] = at::_unique(time_of * queries.sites.count() + queries.site, true, true);
  const Tensor time = rows_at(survey.cadence.own_times(times), keys.floor_divide(queries.sites.count()));
  const stations::Questions questions{survey.geometry.place(queries.sites, queries.source),
                                      keys.remainder(queries.sites.count()), time, time - summariser.request().lead};
  const stations::Summaries all = summaries_for(summariser, questions, variables);
  limits.add_(stations::limits_of(survey, queries.sites.positions, all.blind));

  const Tensor cells = queries.variable.to(at::kLong) * keys.numel() + question_of;
  std::vector<Column> columns;
  for (size_t c = 0; c < names.size(); ++c) {
    columns.push_back({names[c], rows_at(all.values.select(1, static_cast<int64_t>(c)).flatten(), cells)});
  }
  if (flagged) columns.push_back({"flag", {}, rows_at(all.blind, question_of).to(at::kInt), {"", "climatology"}});
  return columns;
}

void answer_parts(const RowPredictor::State& state, const TableInParts& rows, const TableReading& reading,
                  const TableUse& use) {
  const Tensor times = tables::times_of_queries(rows, reading, state.observer);
  const bool flagged = state.summariser.any_blind(times);
  const Tensor limits = at::zeros({2}, at::kLong);
  tables::Tally tally;
  int64_t done = 0;
  rows([&](Table table) {
    Queries queries = tables::untimed_queries(tables::layout_of_queries(table, reading, tally), reading, tally);
    if (done + table.rows() > times.size(0)) reject("{} grew while it was read; predict again", table.source);
    queries.time = times.narrow(0, std::exchange(done, done + table.rows()), table.rows());
    tables::add_answers(table, columns_for(state.summariser, queries, flagged, limits));
    use(table);
  });
  tally.report(state.observer);
  stations::note_limits(limits, state.observer);
}

}  // namespace

std::vector<Column> StationsModel::predict(const Readings& given, const Queries& queries,
                                           const StationsRequest& request, Observer& observer) const {
  const stations::Summariser summariser(parts_, given, request, observer);
  const Tensor limits = at::zeros({2}, at::kLong);
  std::vector<Column> columns = columns_for(summariser, queries, true, limits);
  if (count_true(columns.back().codes) == 0) columns.pop_back();
  stations::note_limits(limits, observer);
  return columns;
}

RowPredictor StationsModel::predict_in_blocks(const Readings& given, const StationsRequest& request,
                                              Observer& observer) const {
  return RowPredictor(
      std::make_shared<RowPredictor::State>(stations::Summariser(parts_, given, request, observer), observer));
}

TableInParts RowPredictor::answered(const TableInParts& rows, const TableReading& reading) const {
  return [state = state_, rows, reading](const TableUse& use) { answer_parts(*state, rows, reading, use); };
}

}  // namespace fieldcast
