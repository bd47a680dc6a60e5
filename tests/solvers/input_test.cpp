#include <gmock/gmock.h>

#include "solvers/cheese_input.h"
#include "solvers/heater_input.h"

namespace refute {
namespace {

template <class Value>
std::string fault_in(const Parsed<Value>& parsed) {
  const auto* error = std::get_if<InputError>(&parsed);
  if (error == nullptr) return "valid";
  return std::to_string(error->line) + ":" + std::to_string(error->column) + ": " + error->message;
}

struct Refusal {
  std::string input;
  std::string fault;
};

TEST(HeaterInput, NamesThePlaceAndTheRule) {
  const std::string room = "2 3 9\n1 0 5\n0 0 3\n";
  const Refusal refusals[] = {
      {"", "1:1: expected R, an integer from 2 to 20, but found the end of the input"},
      {"1 2 1", "1:1: R must be from 2 to 20, but is '1'"},
      {"2 21 1", "1:3: C must be from 2 to 20, but is '21'"},
      {"2 2 1001", "1:5: K must be from 1 to 1000, but is '1001'"},
      {"2 2 -5", "1:5: K must be from 1 to 1000, but is '-5'"},
      {"2 2 4294967297", "1:5: K must be from 1 to 1000, but is '4294967297'"},
      {"2 2 07", "1:5: K must have no leading zero or sign, but is '07'"},
      {"2 2 1.5", "1:5: expected K, an integer from 1 to 1000, but found '1.5'"},
      {"2 2\n1", "1:4: expected K, an integer from 1 to 1000, but found the end of the line"},
      {"2 2 1 1 5", "1:7: expected the end of the line after R, C and K, but found '1'"},
      {"2 2 1\n1 6\n", "2:3: a cell must be from 0 to 5, but is '6'"},
      {"2 2 1\n1 5 0\n",
       "2:5: expected the end of the line after the row's last cell, but found '0'"},
      {"2 2 1\n5  3\n", "2:4: the heater at (1, 2) faces out of the room"},
      {"2 2 1\n5 1\n", "2:3: the heater at (1, 2) faces out of the room"},
      {"2 2 1\n5 0\n2 0\n", "3:1: the heater at (2, 1) faces out of the room"},
      {"2 2 1\n5 0\n0 4\n", "3:3: the heater at (2, 2) faces out of the room"},
      {"2 2 1\n5 0\n0 0\n0\n", "2:1: the room must have at least one heater (a cell from 1 to 4)"},
      {"2 2 1\n1 0\n0 0\n0\n", "2:1: the room must have at least one probe (a cell that is 5)"},
      {room + "7\n", "4:1: the number of walls W must be from 0 to 6, but is '7'"},
      {room + "2\n3 1 0\n2 1 0\n", "5:1: a wall's row x must be from 1 to 2, but is '3'"},
      {room + "2\n2 1 2\n2 1 0\n", "5:5: a wall's kind t must be from 0 to 1, but is '2'"},
      {room + "2\n1 2 0\n2 1 0\n",
       "5:1: wall (1, 2, 0) lies outside the room: with t=0, x must be above 1"},
      {room + "1\n2 3 1\n",
       "5:3: wall (2, 3, 1) lies outside the room: with t=1, y must be below C=3"},
      {room + "1\n1 1 1\n", "5:1: wall (1, 1, 1) stands between a heater and the cell it faces"},
      {room + "1\n2 3 0\n", "5:1: wall (2, 3, 0) stands between a heater and the cell it faces"},
      {room + "2\n2 1 0\n2 1 0\n", "6:1: wall (2, 1, 0) is listed twice"},
      {room + "2\n2 1 0\n",
       "6:1: expected a wall's row x, an integer from 1 to 2, but found the end of the input"},
      {room + "0\n2 1 0\n", "5:1: expected the end of the input after the W walls, but found '2'"},
  };
  for (const auto& [input, fault] : refusals) EXPECT_EQ(fault_in(heater::parse(input)), fault);
}

TEST(CheeseInput, NamesThePlaceAndTheRule) {
  const Refusal refusals[] = {
      {"3 3\r0 0 0", "1:5: lines must end with LF or CRLF, not with CR alone"},
      {"2 3", "1:1: n must be from 3 to 100, but is '2'"},
      {"3 101", "1:3: m must be from 3 to 100, but is '101'"},
      {"3 3\n000\n", "2:1: a cell must have no leading zero or sign, but is '000'"},
      {"3 6\n0 0 0 0 0 0\n0 2 0 0 0 0\n", "3:3: a cell must be from 0 to 1, but is '2'"},
      {"3 3\n0 1 0\n", "2:3: the plate's edge must be all 0, but (1, 2) is cheese"},
      {"3 3\n0 0 0\n0 1 1\n", "3:5: the plate's edge must be all 0, but (2, 3) is cheese"},
      {"3 3\n0 0 0\n0 0 0\n0 0 0\n", "2:1: the plate must have at least one cell of cheese"},
      {"3 3\n0 0 0\n0 1 0\n0 0 0\n0\n",
       "5:1: expected the end of the input after the n rows, but found '0'"},
  };
  for (const auto& [input, fault] : refusals) EXPECT_EQ(fault_in(cheese::parse(input)), fault);
}

TEST(Scanner, QuotesStrangeBytesSafely) {
  EXPECT_THAT(fault_in(cheese::parse("\x1b[2J\xff")),
              testing::EndsWith("found '\\x1b[2J\\xff', which is not plain ASCII"));
  EXPECT_THAT(fault_in(cheese::parse(std::string(1000, 'x'))),
              testing::EndsWith("found '" + std::string(20, 'x') + "...'"));
}

std::string replaced(std::string_view text, char from, std::string_view to) {
  std::string result;
  for (const char& c : text) result += c == from ? to : std::string_view(&c, 1);
  return result;
}

template <class Value>
void expect_tolerance(Parsed<Value> (*parse)(std::string_view), const std::string& clean) {
  for (const std::string& text :
       {clean, replaced(clean, '\n', "\r\n"), replaced(clean, ' ', "\t"),
        replaced(clean, ' ', "  "), replaced(clean, '\n', " \n"), replaced(clean, '\n', "\n \n  "),
        "\n" + clean, "\xef\xbb\xbf" + clean, clean.substr(0, clean.size() - 1)}) {
    const Parsed<Value> parsed = parse(text);
    ASSERT_EQ(fault_in(parsed), "valid") << text;
    EXPECT_EQ(print(std::get<Value>(parsed)), clean);
  }
}

TEST(Scanner, ReadsFilesAsEditorsSaveThem) {
  expect_tolerance(
      heater::parse,
      "2 11 9\n1 0 0 0 0 0 0 0 0 0 5\n0 0 3 0 0 0 0 0 0 0 2\n3\n2 1 0\n1 10 1\n2 11 0\n");
  expect_tolerance(cheese::parse, "3 6\n0 0 0 0 0 0\n0 1 0 1 1 0\n0 0 0 0 0 0\n");
}

}  // namespace
}  // namespace refute
