// The version of all that users' compiled code knows of the engine: the layouts in this folder.
#pragma once

// Raise both with any change to those. Generated code of another version is left out, and the
// tables serve. Every Spec is made through the namespace, so other code fails to link.
#define PLYX_ENGINE 2
#define PLYX_ENGINE_NAMESPACE engine_2

// Generated source asks this. Unoptimized, its code would be slower than the library's own loop.
#ifdef __OPTIMIZE__
#define PLYX_CODED_DRIVER PLYX_ENGINE
#else
#define PLYX_CODED_DRIVER 0
#endif
