// A plain folder, as one solution in it sees it: which names are its own, and which are not.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "driver/problem/package/package.h"
#include "driver/problem/package/usual_names.h"

namespace refute {

enum class Owner {
  this_solution,  // a_brute.py, for a.cpp
  nobody,         // brute.py
  unclear,        // brute_dp.py
  another,        // b_brute.py, for a.cpp
};

struct NamedFile {
  std::filesystem::path path;
  RoleName name;
  Owner owner = Owner::nobody;
};

class FolderView {
 public:
  FolderView(const std::filesystem::path& folder, const RolesWanted& wanted);

  const std::filesystem::path& folder() const { return folder_; }
  // The files whose names mean a role, but not those that a flag names.
  const std::vector<NamedFile>& files() const { return files_; }

  // Whether a folded name is the solution's, or its label, as "a" is for a_fast.cpp.
  bool is_own(const std::string& problem) const;
  bool is_other_solution(const std::string& problem) const;
  bool has_label() const { return !label_of(solution_).empty(); }
  // Whether the names show that the folder has solutions of other problems too.
  bool holds_other_problems() const { return holds_other_problems_; }

 private:
  Owner owner_of(const RoleName& name) const;

  std::filesystem::path folder_;
  std::string solution_;
  std::set<std::string> other_solutions_;
  std::vector<NamedFile> files_;
  std::set<FileRole> own_roles_;
  bool holds_other_problems_ = false;
};

}  // namespace refute
