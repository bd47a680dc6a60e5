#include "driver/cases/saved_cases.h"

#include <algorithm>

#include "driver/core/hash.h"
#include "driver/core/set_aside.h"
#include "gen/normalize.h"

namespace refute {
namespace {

constexpr std::string_view kGuessPrefix = "guess-";

std::string name_ending(std::string_view input) {
  return fmt::format("-{}.in", hex_hash_of(input).substr(0, 6));
}

fs::path beside(fs::path path, std::string_view extension) {
  return path.replace_extension(extension);
}

}  // namespace

std::optional<GeneratorVersion> current_version_of(const fs::path& generator) {
  try {
    return GeneratorVersion{generator,
                            hex_hash_of(normalize(read_file(generator), Cleaning::encoding))};
  } catch (const Error&) {
    return std::nullopt;
  }
}

CaseOrigin::GeneratorState CaseOrigin::generator_state() const {
  const auto current = generator ? current_version_of(generator->path) : std::nullopt;
  if (!current) return GeneratorState::unknown;
  return current->hash == generator->hash ? GeneratorState::unchanged : GeneratorState::changed;
}

CaseOrigin origin_of(const fs::path& input) {
  CaseOrigin origin;
  if (!fs::is_regular_file(beside(input, ".origin"))) return origin;
  const std::string text = read_file(beside(input, ".origin"));
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = trim_end(take_line(rest));
    const std::string_view key = take_word(line);
    const std::string_view value = take_word(line);
    if (key == "hash-seed") origin.hash_seed = parse_number<std::uint32_t>(value).value_or(0);
    if (key == "generator" && !line.empty()) {
      line.remove_prefix(line.find_first_not_of(" \t"));
      origin.generator = {input.parent_path() / line, std::string(value)};
    }
  }
  return origin;
}

SavedCases::SavedCases(const fs::path& out, const fs::path& solution, std::string identity)
    : folder_(out / solution.stem()), identity_(std::move(identity)) {}

std::string SavedCases::save(std::string_view input, const Judgement& judgement, bool is_guess,
                             const std::optional<GeneratorVersion>& generator) const {
  std::string name(is_guess ? kGuessPrefix : "");
  for (const char c : name_of(judgement.verdict)) name += static_cast<char>(std::tolower(c));
  const fs::path path = folder_ / (name + name_ending(input));
  set_aside_other_test(path, input);
  // The input is written last, so that no other run sees half a case.
  write_file(beside(path, ".problem"), identity_ + "\n");
  if (judgement.expected) write_file(beside(path, ".out"), *judgement.expected);
  std::string origin;
  if (generator) {
    // The path starts at the case, so that it holds from any folder, and after both have moved.
    origin += fmt::format("generator {} {}\n", generator->hash,
                          fs::proximate(generator->path, folder_).string());
  }
  if (judgement.hash_seed != 0) origin += fmt::format("hash-seed {}\n", judgement.hash_seed);
  if (!origin.empty() || fs::exists(beside(path, ".origin")))
    write_file(beside(path, ".origin"), origin);
  write_file(path, input);
  return path;
}

std::string SavedCases::save_slow(std::string_view kind, std::string_view input) const {
  const fs::path path = folder_ / "slow" / (std::string(kind) + name_ending(input));
  set_aside_other_test(path, input);
  write_file(path, input);
  return path;
}

SavedCases::Listing SavedCases::list() const {
  std::vector<std::pair<std::uintmax_t, fs::path>> inputs;
  std::error_code none;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, none)) {
    const fs::path& path = entry.path();
    if (path.extension() == ".in" && entry.is_regular_file())
      inputs.emplace_back(entry.file_size(), path);
  }
  std::ranges::sort(inputs);

  Listing listing;
  for (const auto& [size, path] : inputs) {
    const fs::path problem = beside(path, ".problem");
    Sample saved = {path};
    if (fs::exists(beside(path, ".out"))) saved.answer_path = beside(path, ".out");
    const std::string identity = fs::exists(problem) ? read_file(problem) : identity_;
    const bool is_guess = is_saved_guess(path);
    if (trim_end(identity) == identity_) {
      (is_guess ? listing.guesses : listing.cases).push_back(saved);
      continue;
    }
    if (is_guess) continue;
    ++listing.of_other_problems;
    if (identity.starts_with("reference-") && identity_.starts_with("reference-"))
      listing.of_other_references.push_back(saved);
  }
  return listing;
}

bool is_saved_guess(const fs::path& path) {
  return path.filename().string().starts_with(kGuessPrefix);
}

bool is_saved_case(const fs::path& path, std::string_view input) {
  return path.string().ends_with(name_ending(input));
}

}  // namespace refute
