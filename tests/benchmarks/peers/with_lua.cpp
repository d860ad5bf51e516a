// Lua's own compiler, from source to bytecode: `with_lua TASK INPUT`. It computes no sum.
#include <cstdlib>
#include <lua.hpp>
#include <memory>

#include "../harness.hpp"

int main(int /*argc*/, char** argv) {
    const std::string input = bench::read_file(argv[2]);
    return bench::measure(
        [&] {
            lua_State* lua = luaL_newstate();
            if (luaL_loadbuffer(lua, input.data(), input.size(), "input") != LUA_OK) std::abort();
            return std::unique_ptr<lua_State, void (*)(lua_State*)>(lua, lua_close);
        },
        [](const auto&) { return "none"; });
}
