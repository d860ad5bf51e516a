// The benchmark's languages for plyx, without their actions.
#pragma once

#include <filesystem>
#include <plyx/plyx.hpp>

plyx::Spec load_spec(const std::filesystem::path& grammar);

// For plyx_generate, which calls them in this directory.
plyx::Spec json_spec();
plyx::Spec expr_spec();
plyx::Spec php_spec();
plyx::Spec lua_spec();
plyx::Spec sql_spec();

// What it makes of them. They are declared here so that this code can be checked without a build.
const plyx::Tables& json_tables();
const plyx::Tables& expr_tables();
const plyx::Tables& php_tables();
const plyx::Tables& lua_tables();
const plyx::Tables& sql_tables();
const plyx::Tables& example_lua_tables();
