// The program `plyx`.
#include <ios>

#include "tools/command_line/command_line.hpp"

int main(int argc, char** argv) {
    std::ios::sync_with_stdio(false);
    return plyx::command::run_plyx(argc, argv);
}
