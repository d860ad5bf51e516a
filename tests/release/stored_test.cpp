// The table source that each release generated. `test_release.py` opens the other stored files.
#include "fixtures/0.1/tasks_tables.hpp"
#include "support/language.hpp"
#include "tables/table_set.hpp"

TEST_CASE("the generated tables of 0.1 are used, or else rebuilt from their grammar") {
    const auto parser = tasks_tables_spec().build_tree({.tables = &tasks_tables()});
    CHECK((parser.origin() == plyx::Origin::linked) == (plyx::detail::table_format_version == 1));
    CHECK(parser.parse("task a after b:\n    run(1 + 2)\n").root().symbol() == "task");
    CHECK(plyx::test::places_of(parser.try_parse("task:").diagnostics()) == "1:5 syntax");
}
