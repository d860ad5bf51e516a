#include "compiler/cache/cache.hpp"

#include <doctest/doctest.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "languages.hpp"

namespace plyx::test {
namespace {

namespace fs = std::filesystem;

class Cache {
public:
    Cache() {
        std::string name = fs::temp_directory_path() / "plyx-XXXXXX";
        REQUIRE(::mkdtemp(name.data()) != nullptr);
        root = name;
        directory = root / "cache";
    }
    Cache(const Cache&) = delete;
    Cache& operator=(const Cache&) = delete;
    ~Cache() {
        std::error_code ignored;
        fs::remove_all(root, ignored);
    }

    Parser<Tree> build(const std::string& grammar = sums) const {
        return spec_of(grammar).build_tree({.cache_dir = directory});
    }
    // Builds a grammar that is new to the cache, and returns its file.
    fs::path store(const std::string& grammar = sums) const {
        REQUIRE(build(grammar).origin() == Origin::built);
        for (const detail::CacheFile& file : detail::list_cache(directory)) {
            if ((std::ostringstream() << std::ifstream(file.path).rdbuf()).str() ==
                table_bytes(grammar)) {
                return file.path;
            }
        }
        throw std::runtime_error("the tables were not stored");
    }
    // The file is sparse, so it takes no room.
    fs::path add_file(const std::string& name, std::uintmax_t size, int hours_old) const {
        fs::path path = directory / name;
        std::ofstream(path).close();
        fs::resize_file(path, size);
        age(path, hours_old);
        return path;
    }
    static void age(const fs::path& path, int hours) {
        fs::last_write_time(path, fs::file_time_type::clock::now() - std::chrono::hours(hours));
    }
    std::ptrdiff_t file_count() const {
        return std::distance(fs::directory_iterator(directory), fs::directory_iterator());
    }
    bool builds_each_time() const {
        const Parser<Tree> first = build();
        return parses_sums(first) && first.origin() == Origin::built &&
               build().origin() == Origin::built;
    }

    fs::path root;
    fs::path directory;
};

const std::string other_sums = sums + "%left '+'\n";

std::string cache_name(char digit) {
    return std::string(32, digit) + ".plyx-tables";
}

TEST_CASE_FIXTURE(Cache, "the second build comes from the cache, with the same warnings") {
    const Parser<Tree> first = build();
    const Parser<Tree> second = build();
    CHECK(first.origin() == Origin::built);
    CHECK(second.origin() == Origin::cache);
    CHECK(parses_sums(second));
    CHECK(first.warnings().size() >= 2);
    CHECK(rendered_warnings(second) == rendered_warnings(first));
}

TEST_CASE_FIXTURE(Cache, "a conflict count that is wrong is an error on a hit too") {
    store();
    CHECK(build(sums + "%expect 1\n").origin() == Origin::cache);
    CHECK_THROWS_AS(build(sums + "%expect 0\n"), GrammarError);
}

TEST_CASE_FIXTURE(Cache, "an edited grammar gets tables of its own") {
    CHECK(store(sums) != store(other_sums));
    CHECK(build(sums).conflicts().size() == 1);
    CHECK(build(other_sums).conflicts().empty());
}

TEST_CASE_FIXTURE(Cache, "a file that does not fit is replaced") {
    const fs::path file = store();
    std::string bytes = table_bytes(sums);
    SUBCASE("empty") {
        bytes.clear();
    }
    SUBCASE("cut short") {
        bytes.pop_back();
    }
    SUBCASE("with a flipped bit") {
        bytes[bytes.size() / 2] ^= 1;
    }
    SUBCASE("of another version") {
        ++bytes[4];
    }
    SUBCASE("of another grammar") {
        bytes = table_bytes(other_sums);
    }
    std::ofstream(file, std::ios::binary) << bytes;

    const Parser<Tree> parser = build();
    CHECK(parser.origin() == Origin::built);
    CHECK(parses_sums(parser));
    CHECK(build().origin() == Origin::cache);
}

TEST_CASE_FIXTURE(Cache, "a pipe in place of a file does not block") {
    const fs::path file = store();
    fs::remove(file);
    REQUIRE(::mkfifo(file.c_str(), 0600) == 0);
    CHECK(build().origin() == Origin::built);
}

TEST_CASE_FIXTURE(Cache, "a directory in place of a file leaves no temporary file") {
    const fs::path file = store();
    fs::remove(file);
    fs::create_directory(file);
    CHECK(builds_each_time());
    CHECK(file_count() == 1);
}

TEST_CASE_FIXTURE(Cache, "a plain file in place of the directory is left alone") {
    std::ofstream(directory) << "mine";
    CHECK(builds_each_time());
    CHECK(fs::file_size(directory) == 4);
}

TEST_CASE_FIXTURE(Cache, "a directory that cannot be written is no error") {
    fs::create_directory(directory);
    fs::permissions(directory, fs::perms::owner_read | fs::perms::owner_exec);
    // Permissions do not hold for root.
    const uid_t user = ::geteuid();
    constexpr uid_t nobody = 65534;
    REQUIRE(::seteuid(user == 0 ? nobody : user) == 0);
    CHECK(builds_each_time());
    REQUIRE(::seteuid(user) == 0);
    CHECK(file_count() == 0);
}

TEST_CASE_FIXTURE(Cache, "the directory and its files are private to their user") {
    CHECK(fs::status(store()).permissions() == (fs::perms::owner_read | fs::perms::owner_write));
    CHECK(fs::status(directory).permissions() == fs::perms::owner_all);
}

TEST_CASE_FIXTURE(Cache, "each missing directory on the way is private too") {
    directory = root / ".cache" / "plyx";
    store();
    CHECK(fs::status(root / ".cache").permissions() == fs::perms::owner_all);
}

TEST_CASE_FIXTURE(Cache, "tables that another version of Unicode made are not taken") {
    const fs::path file = store();
    const detail::TableKey key = detail::CompiledGrammar::of(build())->key;
    fs::rename(file, directory / detail::cache_file_name(key, "1.1"));
    CHECK(build().origin() == Origin::built);
}

TEST_CASE_FIXTURE(Cache, "a limit on the size of files ends no program, and leaves nothing") {
    const pid_t child = ::fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        const rlimit few_bytes{100, 100};
        ::setrlimit(RLIMIT_FSIZE, &few_bytes);
        std::signal(SIGXFSZ, SIG_DFL);
        std::_Exit(builds_each_time() ? 0 : 1);
    }
    int status = -1;
    ::waitpid(child, &status, 0);
    CHECK(status == 0);
    CHECK(file_count() == 0);
    CHECK(build().origin() == Origin::built);
    CHECK(build().origin() == Origin::cache);
}

TEST_CASE_FIXTURE(Cache, "nothing is stored where the cache is off or is not needed") {
    const std::string bytes = table_bytes(sums);
    const Tables tables(bytes);
    spec_of(sums).build_tree({.cache = false, .cache_dir = directory});
    spec_of(sums).build_tree({.tables = &tables, .cache_dir = directory});
    CHECK_THROWS_AS(build(sums + "t_BAD = '('\n"), GrammarError);
    CHECK_FALSE(fs::exists(directory));
}

TEST_CASE_FIXTURE(Cache, "stale linked tables give way to the cache, and still warn") {
    store();
    const std::string bytes = table_bytes(other_sums);
    const Tables tables(bytes);
    const auto parser = spec_of(sums).build_tree({.tables = &tables, .cache_dir = directory});
    CHECK(parser.origin() == Origin::cache);
    CHECK(parser.warnings().front().code == "stale-tables");
}

TEST_CASE_FIXTURE(Cache, "the least recently used files go when the cache is full") {
    const fs::path used = store();
    age(used, 9);
    const fs::path older = add_file(cache_name('a'), detail::max_cache_size / 2, 2);
    const fs::path newer = add_file(cache_name('b'), detail::max_cache_size / 2, 1);
    const fs::path abandoned = add_file(cache_name('c') + ".x1Y2z3", 1, 3);
    REQUIRE(build().origin() == Origin::cache);

    store(other_sums);
    CHECK(fs::exists(used));
    CHECK(fs::exists(newer));
    CHECK_FALSE(fs::exists(older));
    CHECK_FALSE(fs::exists(abandoned));
}

TEST_CASE_FIXTURE(Cache, "files that are not plyx's are neither counted nor removed") {
    store();
    const std::vector<std::string> names = {"notes.txt", "mine.plyx-tables", cache_name('g'),
                                            cache_name('a') + ".bak", "0" + cache_name('a')};
    for (const std::string& name : names) add_file(name, detail::max_cache_size, 5);
    fs::create_symlink(directory / names[0], directory / cache_name('b'));
    fs::create_directory(directory / cache_name('c'));

    store(other_sums);
    CHECK(detail::list_cache(directory).size() == 2);
    CHECK(file_count() == std::ssize(names) + 4);
}

TEST_CASE_FIXTURE(Cache, "64 processes fill one cache at once") {
    // The children wait until the pipe closes.
    std::array<int, 2> gate{};
    REQUIRE(::pipe(gate.data()) == 0);
    std::vector<pid_t> children;
    for (int i = 0; i < 64; ++i) {
        const pid_t child = ::fork();
        REQUIRE(child >= 0);
        if (child == 0) {
            ::close(gate[1]);
            char none = 0;
            const bool ok = ::read(gate[0], &none, 1) == 0 && parses_sums(build()) &&
                            build().origin() == Origin::cache;
            std::_Exit(ok ? 0 : 1);
        }
        children.push_back(child);
    }
    for (const int end : gate) ::close(end);
    for (const pid_t child : children) {
        int status = -1;
        ::waitpid(child, &status, 0);
        CHECK(status == 0);
    }
    CHECK(file_count() == 1);
}

}  // namespace
}  // namespace plyx::test
