// Lays a .proto file out, with one statement on each line. It keeps every comment in its place.
#pragma once

#include <string>

#include "proto_tables.hpp"

std::string format(const proto::Ast& ast);
