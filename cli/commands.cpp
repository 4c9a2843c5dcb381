// Each command: call the public interface, and print.
#include <c10/util/Exception.h>

#include <functional>
#include <iostream>
#include <map>

#include "base/check.h"
#include "base/distinct_notes.h"
#include "base/files.h"
#include "base/ranks.h"
#include "base/scratch.h"
#include "base/text.h"
#include "command.h"
#include "console.h"
#include "fieldcast/device.h"
#include "fieldcast/files.h"
#include "fieldcast/models.h"
#include "fieldcast/plot.h"
#include "fieldcast/report.h"
#include "fieldcast/simulate.h"
#include "fieldcast/threads.h"
#include "jobs.h"
#include "jobs/planning.h"
#include "launcher.h"
#include "signals.h"

namespace fieldcast::cli {
namespace {

const Job& job_named(std::string_view name) {
  if (name == "dynamics") return dynamics_job();
  if (name == "steady") return steady_job();
  if (name != "stations") reject("this fieldcast has no job '{}'; upgrade fieldcast", name);
  return stations_job();
}

void refuse_to_overwrite_inputs(const Command& command) {
  std::vector<Path> inputs{command.model, command.start,      command.at,     command.config,
                           command.grid,  command.parameters, command.forcing};
  inputs.insert(inputs.end(), command.files.begin(), command.files.end());
  inputs.insert(inputs.end(), command.truth.begin(), command.truth.end());
  inputs.insert(inputs.end(), command.targets.begin(), command.targets.end());
  for (const Path& input : inputs) {
    if (std::error_code absent; std::filesystem::equivalent(input, command.output, absent)) {
      reject("the output {} is also an input; choose another name", command.output.string());
    }
  }
  // Meshes are written into a folder: the output itself, or one named after a series.
  const Path folder = command.output.extension() == ".pvd" ? Path(command.output).replace_extension() : command.output;
  for (const Path& input : command.files) {
    const Path own = std::filesystem::is_directory(input) ? input : std::filesystem::absolute(input).parent_path();
    if (std::error_code absent; std::filesystem::equivalent(own, folder, absent) && !is_table(input))
      reject("the output would go into the folder {}, among the given files; choose another name", folder.string());
  }
}

void print(const Command& command, const Json& result, const std::function<std::string(const Json&)>& as_text) {
  std::cout << (command.json ? result.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n" : as_text(result));
}

void inspect(const Command& command, Console& console) {
  // A safetensors file has a length of eight bytes, and then JSON.
  const Path& first = command.files[0];
  if (command.files.size() == 1 && std::filesystem::is_regular_file(first) &&
      read_bytes(first, 12).ends_with(R"({"__)")) {
    const Job& job = job_named(job_of(first));
    return print(command, job.summary(first), job.text);
  }
  DistinctNotes notes(console);
  const auto show = [&](const auto& data, const auto& as_text) {
    Json description = describe(data);
    description["notes"] = notes.said();
    print(command, description, as_text);
  };
  if (command.job == "steady") return show(read_cases(command.files, reading_of(command), notes), cases_text);
  if (command.job == "dynamics") return show(read_runs(command.files, reading_of(command), notes), runs_text);
  if (command.job == "stations" || !command.tables.sensors.empty() || is_table(first))
    return show(readings_of(command, table_reading_of(command), notes), readings_text);
  const auto data = read_runs_or_cases(command.files, reading_of(command), notes);
  std::visit([&](const auto& either) { show(either, std::holds_alternative<Runs>(data) ? runs_text : cases_text); },
             data);
}

void simulate_sensors(const Command& command, Console& console) {
  const SensorNetwork request = sensor_network(command, command.seed);
  check_table_output(command.output);
  const Path& truth = command.truth_output;
  if (!truth.empty()) check_output(truth);
  if (!truth.empty() && std::filesystem::weakly_canonical(std::filesystem::absolute(truth)) ==
                            std::filesystem::weakly_canonical(std::filesystem::absolute(command.output)))
    reject("--truth and -o both name {}; choose two names", truth.string());
  const Table readings = simulate(request, console);
  if (!truth.empty()) write_dataset(truth, simulate_truth(request, console));
  write_table(command.output, readings);
}

void simulate_runs(const Command& command, Console& console) {
  if (command.kind == "sensors") return simulate_sensors(command, console);
  if (!command.truth_output.empty()) reject("--truth is for `simulate sensors`");
  check_output(command.output);
  write_dataset(command.output, simulated_fields(command, command.seed, console));
}

void fit(const Command& command, Console& console) {
  const Job& job = job_named(command.job);
  if (!command.target_fields.empty() && command.job != "steady") reject("--target is for steady; use --variables");
  if (!command.start.empty() && command.preset != "default")
    reject("fine-tuning keeps the settings of {}, so leave out --preset", command.start.string());
  Settings settings = command.start.empty() ? job.settings(command.preset) : job.settings_of(command.start);
  if (!command.config.empty()) read_settings(command.config, settings);
  for (const std::string& assignment : command.assignments) settings.assign(assignment);

  // As with `-o *.nc` and no name for the model.
  if (is_named_as_data(command.output)) {
    reject("the model would be written to {}, which is named like a data file; try a name that ends in .safetensors",
           command.output.string());
  }

  FitPlan plan{
      command.minutes, command.steps, command.started, command.seed, {}, command.resume, find_device(command.device)};
  const FitFiles files(command.output, plan, console);
  const Path log = command.output.string() + ".log.jsonl";
  ranks::on_leader([&] { require_writable(log); });
  if (command.resume && command.threads == 0) resume_threads(plan, console);
  console.log_to(log);
  const Json summary = job.fit(command, settings, plan, files, console);
  claim_the_ending();
  console.log({{"event", "done"}, {"summary", summary}});
  if (ranks::leads()) print(command, summary, job.text);
}

void predict(const Command& command, Console& console) { job_named(job_of(command.model)).predict(command, console); }

void evaluate(const Command& command, Console& console) {
  if (!command.output.empty()) check_report_path(command.output);
  const Job& job = job_named(job_of(command.model));
  print(command, job.evaluate(command, console), job.text);
}

void plot(const Command& command, Console& console) {
  if (lower_case(command.output.extension().string()) != ".png")
    reject("plot writes PNG; name a file that ends in .png, not {}", command.output.string());
  require_writable(command.output);
  Reading of_forecast;
  of_forecast.variables = command.variables;
  plot_comparison(read_runs(command.files, of_forecast, console),
                  read_runs(command.truth, reading_of(command), console), command.output);
}

void options(const Command& command, Console& /*console*/) {
  const Job& job = job_named(command.job.empty() ? "dynamics" : command.job);
  std::cout << options_text(job.options(), job.settings("paper"));
}

void join_ranks() {
  const Launch launch = find_launch();
  if (launch.ranks == 1) return;
  ranks::join();
  // The sizes of blocks follow from it, and machines may differ in memory.
  setenv("FIELDCAST_RESIDENT_MB", fmt::format("{}", ranks::agreed(resident_allowance()) / 1e6).c_str(), 1);
  if (launch.ranks == 0 || launch.ranks == ranks::count()) return;
  reject(
      "the launcher started {} processes, but MPI sees {}; use the mpirun beside fieldcast, or srun --mpi=pmi2, or set "
      "FIELDCAST_MPI=0 for processes that are meant to be apart",
      launch.ranks, ranks::count());
}

void run(const Command& command) {
  static const std::map<std::string, void (*)(const Command&, Console&)> commands{
      {"inspect", inspect}, {"simulate", simulate_runs}, {"fit", fit}, {"predict", predict}, {"evaluate", evaluate},
      {"plot", plot},       {"options", options}};
  join_ranks();
  watch_signals(command.name == "fit");
  std::optional<ranks::Alone> alone;
  if (command.name != "fit" && command.name != "predict") {
    if (!ranks::leads()) return;
    alone.emplace();
  }
  find_device(command.device);
  refuse_to_overwrite_inputs(command);
  use_threads(command.threads);
  Console console(command.started);
  commands.at(command.name)(command, console);
  if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
}

// The exit status, and the message if it is not 0.
std::pair<int, std::string> ending_of(const Command& command) {
  try {
    run(command);
    return {0, ""};
  } catch (const InputError& error) {
    return {kBadInput, error.what()};
  } catch (const Interrupted& error) {
    const char* const hint = command.name == "fit" ? "; the same command with --resume goes on from there" : "";
    return {kFailure, fmt::format("{}{}", error.what(), hint)};
  } catch (const RankFailure& error) {
    return {error.status, error.what()};
  } catch (const c10::Error& error) {
    return {kFailure, error.what_without_backtrace()};
  } catch (const std::exception& error) {
    return {kFailure, error.what()};
  }
}

}  // namespace

std::vector<double> quantiles_of(const Command& command) {
  std::vector<double> levels;
  for (const std::string& text : command.quantiles) {
    if (std::isnan(levels.emplace_back(parse_number(text).value_or(NAN))))
      reject("--quantiles takes shares such as 0.05,0.95, not '{}'", text);
  }
  return levels;
}

std::map<std::string, double> thresholds_of(const Command& command) {
  std::map<std::string, double> thresholds;
  for (const auto& [variable, text] : pairs_of(command.thresholds, "--exceed")) {
    thresholds[variable] = parse_number(text).value_or(NAN);
    if (std::isnan(thresholds[variable])) reject("--exceed {}={}: the threshold must be a number", variable, text);
  }
  return thresholds;
}

std::optional<Domain> places_of(const Command& command, const Domain& like, Console& console) {
  if (!command.at.empty()) return read_places(command.at, console, like);
  if (command.grid.empty()) return std::nullopt;
  return grid_is_file(command) ? read_places(command.grid, console, like) : grid_domain(command.grid);
}

ReportRequest report_of(const Command& command, const Console& console) {
  return {command.output, command.model.filename().string(), console.notes()};
}

bool grid_is_file(const Command& command) {
  return command.grid.find('=') == std::string::npos || std::filesystem::exists(command.grid);
}

}  // namespace fieldcast::cli

int fieldcast_run_command(const fieldcast::cli::Command& command) {
  namespace cli = fieldcast::cli;
  const auto [status, message] = cli::ending_of(command);
  cli::claim_the_ending();
  if (status != 0 && cli::find_launch().rank == 0) std::cerr << "fieldcast: " + fieldcast::printable(message) + "\n";
  fieldcast::ranks::leave(status, message);
  return status;
}
