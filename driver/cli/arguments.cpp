#include "driver/cli/arguments.h"

#include <sched.h>

#include <boost/program_options.hpp>
#include <cmath>
#include <random>

#include "driver/cli/config_file.h"
#include "driver/cli/options_table.h"
#include "driver/compile/language.h"
#include "driver/core/files.h"
#include "driver/core/nearest.h"
#include "driver/core/strings.h"

namespace refute {
namespace {

namespace po = boost::program_options;

constexpr std::uint64_t kLargestSeed = (1ULL << 53) - 1;  // exact in JSON
constexpr double kLongestSeconds = 1e7;
constexpr double kDefaultBudget = 10;

// Values are kept as text: Program_options would read -1 into an unsigned without complaint.
class Values {
 public:
  Values() = default;

  explicit Values(const std::vector<std::string>& words) {
    po::options_description known;
    for (const OptionInfo& option : option_table()) {
      std::string name = (option.name.size() == 1 ? "," : "") + std::string(option.name);
      name += replace_all(option.short_flag(), "-", ",");
      known.add_options()(name.c_str(), option.value.empty() ? new po::untyped_value(true)
                                                             : new po::untyped_value(false));
    }
    const int style = po::command_line_style::unix_style & ~po::command_line_style::allow_guessing;
    try {
      for (po::option& given :
           po::command_line_parser(words).options(known).style(style).run().options) {
        std::string value = given.value.empty() ? "" : given.value.front();
        values_[given.string_key == "-I" ? "I" : given.string_key].push_back(std::move(value));
      }
    } catch (const po::unknown_option& error) {
      throw unknown_flag(error.get_option_name());
    } catch (const po::error& error) {
      throw usage_error(error.what());
    }
    refuse_repeats();
  }

  explicit Values(const std::vector<Setting>& settings) {
    for (const Setting& setting : settings) values_[setting.name].push_back(setting.value);
    refuse_repeats();
  }

  // Takes the flags that `command` uses and that are still open, and returns them.
  Values add_defaults(const Values& defaults, std::string_view command) {
    Values taken;
    for (const OptionInfo& option : option_table()) {
      if (!defaults.values_.contains(option.name) || !takes_default(command, option)) continue;
      if (values_.contains(option.name) || has(rival_of(option.name))) continue;
      taken.values_.insert(*defaults.values_.find(option.name));
    }
    values_.insert(taken.values_.begin(), taken.values_.end());
    return taken;
  }

  bool empty() const { return values_.empty(); }

  bool has(std::string_view name) const {
    const auto found = values_.find(name);
    return found != values_.end() && found->second.front() != kSwitchedOff;
  }

  std::vector<std::string> all(std::string_view name) const {
    return has(name) ? values_.find(name)->second : std::vector<std::string>();
  }

  std::string text(std::string_view name) const { return has(name) ? all(name).front() : ""; }

  template <class Number>
  std::optional<Number> number(std::string_view name, Number least, Number most) const {
    if (!has(name)) return std::nullopt;
    const std::optional<Number> value = parse_number<Number>(text(name));
    if (value && *value >= least && *value <= most) return value;
    throw usage_error(fmt::format("--{} takes a {}number from {} to {}, not '{}'", name,
                                  std::is_integral_v<Number> ? "whole " : "", least, most,
                                  text(name)));
  }

  // The choices stand in the table in the order of the enumeration.
  template <class Choice>
  std::optional<Choice> choice(std::string_view name) const {
    return has(name) ? std::optional(choice_of<Choice>(name, text(name))) : std::nullopt;
  }

  template <class Choice>
  static Choice choice_of(std::string_view name, const std::string& given) {
    const auto& choices = std::ranges::find(option_table(), name, &OptionInfo::name)->choices;
    const auto found = std::ranges::find(choices, given);
    if (found != choices.end()) return static_cast<Choice>(found - choices.begin());
    throw usage_error(fmt::format("--{} takes one of {}, not '{}'.{}", name, join(choices, ", "),
                                  given, did_you_mean(given, choices)));
  }

  // Split as a shell would, though no shell ever sees them.
  std::vector<std::string> words(std::string_view name) const {
    return split(name, join(all(name), " "));
  }

  static std::vector<std::string> split(std::string_view name, const std::string& value) {
    try {
      return po::split_unix(value);
    } catch (const std::exception& error) {
      throw usage_error(fmt::format("--{}: {}", name, error.what()));
    }
  }

 private:
  void refuse_repeats() const {
    for (const OptionInfo& option : option_table()) {
      if (all(option.name).size() > 1 && !option.repeatable && !option.value.empty()) {
        throw usage_error(option.flag() + " is given twice, and takes only one value");
      }
    }
  }

  static Error unknown_flag(const std::string& typed) {
    std::vector<std::string> flags;
    for (const OptionInfo& option : option_table()) flags.push_back(option.flag());
    const std::string flag = typed.substr(0, typed.find('='));
    // The manual calls the program of --brute the reference.
    const std::string hint =
        flag.size() > 2 ? did_you_mean(flag.starts_with("--ref") ? "--brute" : flag, flags) : "";
    return usage_error(
        fmt::format("unknown flag {}.{}", flag, hint.empty() ? " See refute --help." : hint));
  }

  std::map<std::string, std::vector<std::string>, std::less<>> values_;
};

Shard parse_shard(const std::string& text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  const auto index = parse_number<std::uint32_t>(text.substr(0, slash));
  const auto count = parse_number<std::uint32_t>(text.substr(std::min(slash + 1, text.size())));
  if (!index || !count || *index < 1 || *index > *count) {
    throw usage_error(fmt::format("--shard takes I/N with I from 1 to N, not '{}'", text));
  }
  return {*index, *count};
}

UpperLimits parse_upper_limits(const std::vector<std::string>& lists) {
  UpperLimits most;
  const std::string lines = replace_all(join(lists, ","), ",", "\n");
  for (std::string_view rest = lines; !rest.empty();) {
    const std::string item = replace_all(std::string(take_line(rest)), " ", "");
    const std::size_t equals = item.find('=');
    // A long double holds every 64-bit integer, and also reads 2e5.
    const auto value = parse_number<long double>(std::string_view(item).substr(equals + 1));
    if (equals == 0 || equals == std::string::npos || !value || *value != std::floor(*value) ||
        std::abs(*value) > INT64_MAX) {
      throw usage_error(
          fmt::format("--max takes NAME=VALUE with a whole number, as in n=8, not '{}'", item));
    }
    most[item.substr(0, equals)] = static_cast<std::int64_t>(*value);
  }
  return most;
}

ProblemFlags read_problem(const Values& values) {
  ProblemFlags flags{.problem = values.text("problem"),
                     .brute = values.text("brute"),
                     .generators = values.all("gen"),
                     .format = values.text("format"),
                     .validator = values.text("validator"),
                     .checker = values.text("checker"),
                     .interactor = values.text("interactor"),
                     .compare = values.choice<CompareMode>("compare"),
                     .ignore_case = values.has("ignore-case"),
                     .tolerance = values.number("tolerance", 0.0, 1e9),
                     .time_limit = values.number("time-limit", 0.001, 3600.0),
                     .memory_limit = values.number<std::uint64_t>("memory-limit", 4, 1 << 20),
                     .helper_time_limit = values.number("helper-time-limit", 0.001, 3600.0),
                     .cxxflags = values.words("cxxflags"),
                     .include_folders = values.all("I"),
                     .language = values.text("lang"),
                     .reference_language = values.text("brute-lang")};
  flags.most = parse_upper_limits(values.all("max"));
  flags.companions = values.all("with");
  flags.ignores_format = values.has("no-format");
  if (flags.ignores_format && !flags.format.empty())
    throw usage_error("give --format or --no-format, not both");
  if (values.has("gen-args")) flags.generator_arguments.clear();
  for (const std::string& text : values.all("gen-args"))
    flags.generator_arguments.push_back(Values::split("gen-args", text));
  if (const std::size_t lists = flags.generator_arguments.size();
      lists > 1 && lists != flags.generators.size()) {
    throw usage_error("give --gen-args once for all the generators, or once for each --gen");
  }
  for (const std::string& folder : flags.include_folders) {
    if (!fs::is_directory(folder)) throw usage_error(fmt::format("-I {}: no such folder", folder));
  }
  return flags;
}

std::vector<std::string> replayed_words(const Values& values) {
  std::vector<std::string> words;
  for (const OptionInfo& option : option_table()) {
    if (!option.group.is_replayed) continue;
    for (const std::string& value : values.all(option.name)) {
      if (option.value.empty()) {
        words.push_back(option.flag());
      } else if (value.starts_with('-') && option.name.size() > 1) {
        words.push_back(option.flag() + "=" + value);
      } else {
        append(words, {option.flag(), value});
      }
    }
  }
  return words;
}

SearchOptions read_search(const Values& values) {
  SearchOptions search{
      .seed = values.number<std::uint64_t>("seed", 0, kLargestSeed)
                  .value_or(std::random_device()() % 1'000'000'000),
      .seconds = values.number("budget", 0.0, kLongestSeconds),
      .cases = values.number<std::uint64_t>("cases", 1, kLargestSeed),
      .workers = values.number("jobs", 1U, 1024U).value_or(usable_cores()),
      .sanitize = values.choice<Sanitize>("sanitize").value_or(Sanitize::automatic)};
  search.is_random_only = values.choice<int>("search") == 1;
  for (const std::string& part : values.all("without"))
    search.without.insert(Values::choice_of<Feature>("without", part));
  if (!search.seconds && !search.cases) search.seconds = kDefaultBudget;
  if (values.has("shard")) {
    search.shard = parse_shard(values.text("shard"));
    if (!values.has("seed")) throw usage_error("--shard needs --seed, the same for every shard");
  }
  return search;
}

std::string take_command(std::vector<std::string>& operands) {
  if (operands.empty() || operands.front().find_first_of("/.") != std::string::npos) return "run";
  std::vector<std::string> names;
  for (const CommandInfo& command : command_table()) names.emplace_back(command.name);
  std::string word = operands.front();
  if (std::ranges::count(names, word) > 0) {
    operands.erase(operands.begin());
    return word;
  }
  if (fs::is_directory(word)) return "run";
  const std::string hint =
      fs::exists(word) ? " For the file, write ./" + word : did_you_mean(word, names);
  throw usage_error(
      fmt::format("unknown command '{}'.{}", word, hint.empty() ? " See refute --help." : hint));
}

std::vector<std::string> unused_flags(const Values& values, std::string_view command) {
  std::vector<std::string> flags;
  for (const OptionInfo& option : option_table()) {
    if (values.has(option.name) && !option.is_used_by(command)) flags.push_back(option.flag());
  }
  return flags;
}

Arguments read_flags(const Values& values) {
  Arguments arguments{
      .problem = read_problem(values),
      .search = read_search(values),
      .has_seed = values.has("seed"),
      .case_number = values.number<std::uint64_t>("case", 1, kLargestSeed),
      .engine = values.choice<EngineChoice>("engine").value_or(EngineChoice::automatic),
      .cxx = values.text("cxx"),
      .cc = values.text("cc"),
      .has_out = values.has("out"),
      .json = values.has("json"),
      .junit = values.text("junit"),
      .html = values.text("html"),
      .strict = values.has("strict"),
      .shows_output = values.has("show-output"),
      .watch = values.has("watch"),
      .gdb = values.has("gdb"),
      .naive = values.has("naive"),
      .trace = values.has("trace") || values.has("trace-as"),
      .help = values.has("help"),
      .version = values.has("version")};
  if (const auto form = values.choice<int>("trace-as")) arguments.trace_as_pictures = *form == 0;
  arguments.largest = values.has("largest");
  arguments.add_tests = values.text("add-tests");
  arguments.answers = values.has("answers") || (values.has("brute") && values.has("cases"));
  if (arguments.has_out) arguments.out = values.text("out");
  if (const auto seconds = values.number("shrink-budget", 0.0, kLongestSeconds)) {
    arguments.shrink_seconds = seconds;
  }
  if (values.has("no-shrink") || arguments.shrink_seconds == 0.0) arguments.shrink_seconds.reset();
  return arguments;
}

Values read_defaults(const ConfigFile& file) {
  if (!fs::exists(file.path)) return {};
  const std::vector<Setting> settings =
      parse_config(read_file(file.path), file.path, file.start_of_paths);
  try {
    Values defaults(settings);
    read_flags(defaults);
    return defaults;
  } catch (const Error& error) {
    throw usage_error(fmt::format("{}: {}", file.path, error.what()));
  }
}

}  // namespace

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? static_cast<unsigned>(CPU_COUNT(&cores))
                                                         : 1;
}

Arguments parse_arguments(const std::vector<std::string>& words, const std::string& solution) {
  const Values given(words);
  std::vector<std::string> operands = given.all("");
  const std::string command = given.has("help") && operands.empty() ? "" : take_command(operands);
  const fs::path first_operand = operands.empty() ? "" : operands.front();
  if (!solution.empty()) operands = {solution};

  Values values = given;
  Values replayed = given;
  std::vector<std::string> used_files;
  const auto add_defaults = [&](const ConfigFile& file) {
    Values taken = values.add_defaults(read_defaults(file), command);
    if (!taken.empty()) used_files.push_back(file.path);
    return taken;
  };
  if (!given.has("help") && !given.has("version")) {
    const auto info = std::ranges::find(command_table(), command, &CommandInfo::name);
    const bool names_solution = contains(info->operands, "SOLUTION") && !operands.empty();
    const fs::path path = names_solution ? operands.front() : "";
    add_defaults(config_file_in(fs::is_directory(path) ? path : path.parent_path()));
    // A replay names only the solution, so it would not find the file of the folder above.
    if (!solution.empty())
      replayed.add_defaults(add_defaults(config_file_in(first_operand)), command);
    add_defaults(personal_config_file());
  }
  Arguments arguments = read_flags(values);
  ProblemFlags& problem = arguments.problem;
  problem.replaces_checker =
      given.has("compare") || given.has("tolerance") || given.has("ignore-case");
  // A default such as `lang = pypy3` is not for a solution in C++.
  if (!given.has("lang") && !operands.empty() &&
      !is_dialect_of_file(problem.language, operands.front()).value_or(true)) {
    problem.language.clear();
  }
  arguments.words = words;
  arguments.config_files = std::move(used_files);
  arguments.command = command;
  arguments.operands = std::move(operands);
  arguments.replayed_words = replayed_words(replayed);
  arguments.unused_flags = unused_flags(given, command);
  if (std::ranges::count(arguments.unused_flags, "--watch") > 0) {
    throw usage_error("--watch works only with run, test and debug");
  }
  if (std::ranges::count(arguments.operands, "-") > 0) arguments.shows_output = true;
  return arguments;
}

}  // namespace refute
