// Replaces libFuzzer: it runs a target once on each file of a folder.
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

int main(int argc, char** argv) {
  if (argc != 2 || !std::filesystem::is_directory(argv[1]) || std::filesystem::is_empty(argv[1])) {
    std::cerr << "usage: " << argv[0] << " FOLDER, which must hold at least one input\n";
    return 2;
  }
  for (const auto& entry : std::filesystem::directory_iterator(argv[1])) {
    std::cerr << entry.path().string() << '\n';
    // Of the exact size, so that a sanitizer sees a read past the end.
    std::vector<char> bytes(entry.file_size());
    if (!std::ifstream(entry.path(), std::ios::binary).read(bytes.data(), std::ssize(bytes)))
      return 2;
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }
}
