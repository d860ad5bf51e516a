"""Linear time and bounded memory, by counting instructions and bytes at two sizes."""

from support import WorkTest


class LinearTest(WorkTest):
    def test_ten_times_the_input_takes_ten_times_the_work(self):
        for name, size in {
            "switch_from_actions": 1000,
            "lines_within_a_line": 1000,
            "group_of_a_short_match": 1000,
            "expected_in_a_right_list": 500,
            "errors_in_a_right_list": 300,
            "many_repairs": 100,
            "keywords_in_a_right_list": 500,
            "reported_repairs_in_a_right_list": 100,
            "many_open_strings": 100,
            "many_states_open_on_a_line": 1000,
            "failures_deep_down": 300,
            "repairs_in_deep_states": 150,
            "forks_and_errors": 500,
            "many_walks_that_fail": 30_000,
            "names_in_deep_scopes": 500,
        }.items():
            with self.subTest(name):
                start, small, large = (
                    self.instructions("workloads", name, str(count))
                    for count in (10, size, 10 * size)
                )
                self.assertLess(large - start, 13 * (small - start))

    def test_a_match_that_fails_far_ahead_takes_little_memory(self):
        for name in ["many_walks_that_fail", "unclosed_string"]:
            with self.subTest(name):
                self.assertLess(int(self.run_program("workloads", name, "1000000").stdout), 500_000)

    def test_a_stream_that_callbacks_read_by_hand_keeps_little_of_its_text(self):
        held = int(self.run_program("workloads", "counted_strings", "20000000").stdout)
        self.assertLess(held, 1_000_000)
