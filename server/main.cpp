#include "cli/command_line.h"

int main(int argc, char** argv) {
  return kopi::cli::run(argc, argv);
}
