// Parses the flags, and only then loads the library: LibTorch takes far longer to load than help takes to print.
#include <dlfcn.h>

#include <CLI/CLI.hpp>
#include <functional>
#include <iostream>

#include "command.h"
#include "launcher.h"

namespace fieldcast::cli {
namespace {

CLI::Validator is_a_job() { return CLI::IsMember({"dynamics", "steady", "stations"}); }

void add_list(CLI::App& app, const std::string& flag, std::vector<std::string>& list, const std::string& form,
              const std::string& help) {
  app.add_option(flag, list, help)->delimiter(',')->allow_extra_args(false)->type_name(form);
}

// What adds a flag of one word, or of a list, to a group.
auto word_adder(CLI::App& group) {
  return [&group](const char* flag, std::string& text, const char* form, const char* help) {
    group.add_option(flag, text, help)->type_name(form);
  };
}
auto list_adder(CLI::App& group) { return std::bind_front(add_list, std::ref(group)); }

void add_reading(CLI::App& app, Command& command) {
  CLI::App& group = *app.add_option_group("Reading", "For files that do not say what they hold");
  declare_array_flags(command, list_adder(group), word_adder(group));
  group.add_option("--parameters", command.parameters, "A CSV file with a row of parameters for each run or case");
}

void add_table_flags(CLI::App& app, TableFlags& flags) {
  CLI::App& group = *app.add_option_group("Tables", "For stations, whose tables of readings do not say what they hold");
  declare_table_flags(flags, list_adder(group), word_adder(group));
}

void add_threads(CLI::App& app, Command& command) {
  app.add_option("--threads", command.threads, "Threads (default: all the cores allowed)")->check(CLI::Range(1, 4096));
}

void add_machine(CLI::App& app, Command& command) {
  add_threads(app, command);
  app.add_option("--device", command.device, "Where to compute")->check(CLI::IsMember({"cpu", "cuda"}));
}

void add_json(CLI::App& app, Command& command) { app.add_flag("--json", command.json, "Print one JSON object"); }

void add_inspect(CLI::App& app, Command& command) {
  app.add_option("FILE", command.files, "Data files, or one model")->required();
  app.add_option("--job", command.job, "The job to read them for (default: by what they hold)")->check(is_a_job());
  add_json(app, command);
  add_reading(app, command);
  add_table_flags(app, command.tables);
}

void add_simulate(CLI::App& app, Command& command) {
  app.add_option("KIND", command.kind, "What to simulate")
      ->required()
      ->check(CLI::IsMember({"navier-stokes", "shallow-water", "airfoils", "sensors"}));
  app.add_option("-o,--output", command.output, "A .nc or .npz file; for sensors, a .csv file")->required();
  app.add_option("--runs", command.runs, "Runs (default: 16; for airfoils, 200 cases)");
  app.add_option("--frames", command.frames, "Frames in each, one time unit apart (default: 40; for sensors, 730)");
  app.add_option(
      "--resolution", command.resolution,
      "Nodes along each side (default: 64; for shallow-water, 256 longitudes; for airfoils, 96 round the profile)");
  app.add_option("--viscosity", command.viscosity, "Viscosity, or LOW:HIGH to give each run its own (default: 0.001)");
  app.add_option("--burn-in", command.burn_in, "Time before the first frame (default: 28.5)");
  app.add_option("--stations", command.stations, "For sensors: stations (default: 200)");
  app.add_option("--step", command.step, "For sensors: the time between frames, such as 1h (default: 1d)");
  app.add_option("--truth", command.truth_output, "For sensors: a .nc file for the true fields on a grid");
  app.add_option("--seed", command.seed, "Seed");
  add_threads(app, command);
}

CLI::Option* add_job(CLI::App& app, Command& command) {
  return app.add_option("JOB", command.job, "What to learn")->check(is_a_job());
}

void add_fit(CLI::App& app, Command& command) {
  add_job(app, command)->required();
  app.add_option("FILE", command.files, "NetCDF, HDF5, NumPy, MATLAB or VTK files; for stations, CSV files")
      ->required();
  app.add_option("-o,--output", command.output, "The model file")->required();
  CLI::Option* const minutes = app.add_option("--minutes", command.minutes, "Bound on the wall time (default: 5)");
  app.add_option("--steps", command.steps, "Steps of each stage, for a result that repeats exactly")->excludes(minutes);
  app.add_option("--preset", command.preset,
                 "default, or paper[:navier-stokes|shallow-water|elasticity|naca|pipe|climsim|epa]");
  app.add_option("--from-model", command.start, "A model to fine-tune; --from MODEL does the same");
  app.add_option("--config", command.config, "A TOML file of settings");
  app.add_option("--set", command.assignments, "One setting; `fieldcast options` lists them")
      ->allow_extra_args(false)
      ->type_name("KEY=VALUE");
  add_list(app, "--target", command.target_fields, "NAMES", "For steady: the fields to learn; all else is an input");
  app.add_option("--history", command.history, "Frames that a forecast starts from (default: 1)");
  app.add_option("--horizon", command.longest_lead, "For stations: the longest lead, such as 7d")
      ->type_name("DURATION");
  app.add_option("--targets", command.targets, "For stations with --preset paper: whole fields to learn");
  app.add_option("--seed", command.seed, "Seed");
  app.add_flag("--resume", command.resume, "Go on from the checkpoint, if there is one");
  add_machine(app, command);
  add_json(app, command);
  add_reading(app, command);
  add_table_flags(app, command.tables);
}

void add_predict(CLI::App& app, Command& command) {
  app.add_option("MODEL", command.model, "A model file")->required();
  app.add_option("--given", command.files, "Runs to go on with, from their last frames; or cases; or readings")
      ->required();
  app.add_option("-o,--output", command.output,
                 "A .nc, .npz or .csv file; for meshes, also a VTK file or a folder; for a map of stations, also .png")
      ->required();
  CLI::Option* const at = app.add_option(
      "--at", command.at, "A CSV file of points (default: the given points); for stations, with time and variable");
  app.add_option("--grid", command.grid, "x=FIRST:LAST:STEP,y=..., or a NetCDF file whose grid to use")->excludes(at);
  CLI::Option* const steps =
      app.add_option("--steps", command.steps, "Steps ahead; writes the start too (default: the validated horizon)");
  add_list(app, "--times", command.times, "LIST",
           "Times after the start, such as 0.5,1,2.5 or 6h,2d; for stations, a map's ISO times");
  app.get_option("--times")->excludes(steps);
  app.add_option("--lead", command.lead,
                 "One time after the start; for stations, how old the newest reading used must be")
      ->excludes(steps)
      ->type_name("DURATION");
  app.add_option("--forcing", command.forcing, "For dynamics: the forcing series over the forecast");
  add_list(app, "--quantiles", command.quantiles, "LIST", "The quantiles to write (default: 0.05,0.95)");
  add_list(app, "--exceed", command.thresholds, "VARIABLE=VALUE", "Also write the chance of exceeding a value");
  app.add_option("--png", command.png, "For stations: also draw the map");
  add_machine(app, command);
  add_reading(app, command);
  add_table_flags(app, command.tables);
}

void add_evaluate(CLI::App& app, Command& command) {
  app.add_option("MODEL", command.model, "A model file")->required();
  app.add_option("FILE", command.files, "Runs, cases or readings that the model has not seen")->required();
  app.add_option("--horizon", command.horizon,
                 "Steps ahead (default: whole runs; for a single run, the validated horizon)");
  app.add_option("--lead", command.lead, "For stations: the lead of the forecasts (default: one step)")
      ->type_name("DURATION");
  app.add_option("--report", command.output, "Also write a page with maps and charts")->type_name("FILE.html");
  add_machine(app, command);
  add_json(app, command);
  add_reading(app, command);
  add_table_flags(app, command.tables);
}

void add_plot(CLI::App& app, Command& command) {
  app.add_option("FORECAST", command.files, "A NetCDF file from predict")->required()->expected(1);
  app.add_option("--truth", command.truth, "The runs to compare with; the reading flags apply to these")->required();
  app.add_option("-o,--output", command.output, "A .png file")->required();
  add_reading(app, command);
}

int run(const Command& command) {
  void* const module = dlopen(FIELDCAST_COMMANDS_MODULE, RTLD_LAZY);
  void* const entry = module == nullptr ? nullptr : dlsym(module, "fieldcast_run_command");
  if (entry == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<decltype(&fieldcast_run_command)>(entry)(command);
}

bool names_a_model(const std::string& word) {
  std::error_code absent;
  return word.ends_with(".safetensors") || std::filesystem::is_regular_file(word, absent);
}

int parse_and_run(int count, char** words) {
  Command command;
  CLI::App app("Learns continuous fields from scientific data, and forecasts them at any point and time.", "fieldcast");
  app.set_version_flag("--version", FIELDCAST_VERSION);
  app.require_subcommand(0, 1);
  add_inspect(*app.add_subcommand("inspect", "Show what is understood of data files or a model"), command);
  add_simulate(*app.add_subcommand("simulate", "Make benchmark data"), command);
  add_fit(*app.add_subcommand("fit", "Learn a model, and score it beside the baselines"), command);
  add_predict(*app.add_subcommand("predict", "Forecast or map with a model"), command);
  add_evaluate(*app.add_subcommand("evaluate", "Score a model on other data, beside the baselines"), command);
  add_plot(*app.add_subcommand("plot", "Draw a forecast beside the truth"), command);
  add_job(*app.add_subcommand("options", "List the settings of a job (default: dynamics)"), command);
  std::ostream nowhere(nullptr);
  std::ostream& out = find_launch().rank == 0 ? std::cout : nowhere;
  std::ostream& faults = find_launch().rank == 0 ? std::cerr : nowhere;
  try {
    app.parse(count, words);
  } catch (const CLI::ParseError& error) {
    return app.exit(error, out, faults) == 0 ? 0 : kBadInput;
  }
  if (app.get_subcommands().empty()) {
    faults << app.help();
    return kBadInput;
  }
  command.name = app.get_subcommands().front()->get_name();
  // Otherwise --from is the first time of a table.
  if (std::string& from = command.tables.from; command.name == "fit" && command.start.empty() && names_a_model(from))
    command.start = std::exchange(from, "");
  return run(command);
}

}  // namespace
}  // namespace fieldcast::cli

int main(int count, char** words) {
  try {
    return fieldcast::cli::parse_and_run(count, words);
  } catch (const std::exception& error) {
    std::cerr << "fieldcast: " << error.what() << '\n';
    return fieldcast::cli::kFailure;
  }
}
