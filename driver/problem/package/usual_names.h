// What the name of a file in a plain folder says about it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

enum class FileRole { reference, generator, format, validator, checker, interactor, grader };

enum class NameKind {
  standard,  // such as brute.cpp. A folder that is complete with these names needs no others.
  usual,     // such as slow.cpp
  doubtful,  // such as ok.cpp. It is only ever suggested.
};

struct RoleName {
  FileRole role;
  NameKind kind;
  std::string problem;  // The rest of the name, folded: "a" for A__Good.cpp and for gen_a.py.
};

// Nothing for a name that means no role, such as a solution's.
std::optional<RoleName> read_role_name(std::string_view filename);

// In lower case, with one "_" between words: "a_brute" for "A__Brute", "a-brute" and "aBrute".
std::string folded(std::string_view stem);

// The contest's label that a folded name starts with: "a" for "a_fast", "b2", "1850c". It is empty
// if there is none.
std::string label_of(std::string_view name);

// Whether two folded names have the labels of different problems. "a1" and "a2" may be two attempts
// at one problem.
bool have_different_labels(std::string_view left, std::string_view right);

// Such as "sol" and "main", which name no problem.
bool is_generic_name(std::string_view name);

// An input's name, folded and without a word such as "input": "a_1" for a_1.in and a_input1.txt.
// Nothing for a name that is not an input's.
std::optional<std::string> stem_of_input(const std::string& filename);

// The names that an input's answer may have, the likeliest first.
std::vector<std::string> answer_names(const std::string& filename);

}  // namespace refute
