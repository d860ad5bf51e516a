// A generator of tables links this library too, and has a `main` of its own. The linker takes whole
// objects from a library, so this one must define nothing else that the generator could need.
int run_tests(int argc, char** argv);

int main(int argc, char** argv) {
    return run_tests(argc, argv);
}
