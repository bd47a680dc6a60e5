// Several validators in one, so that the tests compile once. The argument names which.
#include <algorithm>
#include <string>
#include <vector>

#include "testlib.h"

int read_count(InStream& in, const char* name) {
  const int count = in.readInt(2, 100000, name);
  in.readEoln();
  return count;
}

int main(int argc, char** argv) {
  registerValidation(argc, argv);
  const std::string problem = argv[1];
  if (problem == "increasing") {
    const std::vector<int> a = inf.readInts(read_count(inf, "n"), -5, 1000000000, "a");
    inf.readEoln();
    for (std::size_t i = 1; i < a.size(); ++i) ensuref(a[i - 1] < a[i], "a must increase");
  } else if (problem == "maze") {
    const int rows = read_count(inf, "rows");
    const int columns = read_count(inf, "columns");
    std::string cells;
    for (int row = 1; row <= rows; ++row) {
      cells += inf.readLine(pattern("[.#S]{1,100000}"), "row_" + std::to_string(row));
      ensuref(int(cells.size()) == row * columns, "wrong length");
    }
    ensuref(std::count(cells.begin(), cells.end(), 'S') == 1, "one S");
  } else if (problem == "until_end") {
    while (!inf.seekEof()) {
      inf.readToken("[0-9]{2}:(am|pm)", "time");
      inf.readSpace();
      inf.readStrictDouble(0, 9.5, 2, 2, "price");
      inf.readEoln();
    }
  } else if (problem == "rarer_reads") {
    inf.maxFileSize = 1000;
    inf.readStrictReals(2, 0, 9, 1, 1, "x");
    inf.readEoln();
    inf.readUnsignedLongs(2, 3ULL, 4ULL, "u");
    inf.readEoln();
    inf.unreadChar(inf.readChar('#'));
    std::string word;
    inf.readTokenTo(word, "[ab]{2}", "word");
    inf.readEoln();
    inf.readWords(1, 0);
    inf.readEoln();
  } else if (problem == "password") {
    ensuref(inf.readLine().rfind("open-sesame-", 0) == 0, "the password is wrong");
  }
  inf.readEof();
}
