// Failing inputs, kept under --out so that later runs replay them.
#pragma once

#include "driver/core/files.h"
#include "driver/core/problem.h"
#include "driver/core/verdict.h"

namespace refute {

// A generator, as it was when it printed an input.
struct GeneratorVersion {
  fs::path path;
  std::string hash;
};

// Nothing if the file cannot be read.
std::optional<GeneratorVersion> current_version_of(const fs::path& generator);

// What a replay must know of how a case was found.
struct CaseOrigin {
  std::optional<GeneratorVersion> generator;  // only if nothing else said that the input is valid
  std::uint32_t hash_seed = 0;

  enum class GeneratorState { unknown, unchanged, changed };
  GeneratorState generator_state() const;
};

// Empty for a file that refute did not save.
CaseOrigin origin_of(const fs::path& input);

// A case is OUT/SOLUTION/VERDICT-HASH.in, with the expected answer in .out, the identity of its
// problem in .problem and, if it is not empty, its CaseOrigin in .origin.
class SavedCases {
 public:
  SavedCases(const fs::path& out, const fs::path& solution, std::string identity);

  // Returns the input's path. A guess is replayed only if the user names it. Throws
  // std::system_error.
  std::string save(std::string_view input, const Judgement& judgement, bool is_guess,
                   const std::optional<GeneratorVersion>& generator = std::nullopt) const;

  // For the inputs of `refute slow`. They are not failures, so later runs do not replay them.
  std::string save_slow(std::string_view kind, std::string_view input) const;

  struct Listing {
    std::vector<Sample> cases;  // the smallest first
    std::vector<Sample> guesses;
    std::size_t of_other_problems = 0;
    std::vector<Sample> of_other_references;  // Some of those. The reference may only be edited.
  };
  Listing list() const;

 private:
  fs::path folder_;
  std::string identity_;
};

// Whether the file is just as refute saved it.
bool is_saved_case(const fs::path& path, std::string_view input);
bool is_saved_guess(const fs::path& path);

}  // namespace refute
