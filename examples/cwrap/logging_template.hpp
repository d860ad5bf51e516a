// The template that cwrap fills unless it is given another.
#pragma once

namespace cwrap {

// A static inline function costs nothing until it is called, so a header may declare functions
// that its library lacks.
inline constexpr const char* logging_template =
    R"(/* Include this after the header. logged_F logs the call, and passes it on to F. */
#ifndef CWRAP_LOG
#include <stdio.h>
#define CWRAP_LOG(name) fprintf(stderr, "call %s\n", name)
#endif

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
{{#functions}}
{{#variadic}}\
#define logged_{{name}}(...) (CWRAP_LOG("{{name}}"), {{name}}(__VA_ARGS__))
{{/variadic}}\
{{^variadic}}\
static inline {{result}} logged_{{name}}({{parameter_list}}) {
    CWRAP_LOG("{{name}}");
    {{#returns}}return {{/returns}}({{name}})({{arguments}});
}
{{/variadic}}\
{{/functions}}
#pragma GCC diagnostic pop
)";

}  // namespace cwrap
