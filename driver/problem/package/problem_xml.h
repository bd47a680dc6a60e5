// A Polygon package's problem.xml. Every Error names the file and the line.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace refute {

class ProblemXml {
 public:
  explicit ProblemXml(std::filesystem::path file);

  pugi::xml_node problem() const { return document_.document_element(); }
  pugi::xml_node required(pugi::xml_node parent, const char* name) const;

  // A positive whole number; nothing if the element is not there.
  std::optional<std::uint64_t> limit(pugi::xml_node element) const;

  // The element's `path`, which must stay inside the package.
  std::filesystem::path path_in(pugi::xml_node element) const;

  // The path that a pattern such as "tests/%02d" gives for a test.
  std::filesystem::path numbered_path(pugi::xml_node pattern, std::size_t number) const;

  // The arguments of a command of the element. Double quotes keep words together.
  std::vector<std::string> words(pugi::xml_node element, std::string_view command) const;

  [[noreturn]] void refuse(pugi::xml_node element, const std::string& why) const;

 private:
  std::filesystem::path inside(pugi::xml_node element, const std::filesystem::path& path) const;
  [[noreturn]] void refuse_at(std::ptrdiff_t offset, const std::string& why) const;

  std::filesystem::path file_;
  std::string text_;
  pugi::xml_document document_;
};

}  // namespace refute
