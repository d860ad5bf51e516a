// The ABI version. Users' compiled code depends on the layouts of the types in this folder.
#pragma once

#include "plyx/detail/compiler.hpp"

// Raise the number in both macros if those layouts change after a release. Generated source checks
// it. Every Spec is made through the namespace, so code that was compiled for another version fails
// to link.
#define PLYX_ENGINE 3
#define PLYX_ENGINE_NAMESPACE engine_3

// Source from plyx 0.1 and 0.2 tests this in an `#if`, where the compiler rejects and prints it.
#define PLYX_CODED_DRIVER "an older plyx generated this file: regenerate it"
