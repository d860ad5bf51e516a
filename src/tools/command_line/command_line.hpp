// Reads the command line of `plyx`, and runs the subcommand that it names.
#pragma once

namespace plyx::command {

// Prints any error, and returns the exit status.
int run_plyx(int argc, char** argv);

}  // namespace plyx::command
