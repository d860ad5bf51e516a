"""The flags and JSON keys that release 0.2 added to the command."""

from support import ProgramTest

LIMITS = """pattern_size dfa_states lr_states expansions max_errors max_repair_steps max_glr_steps
    max_repeats max_steps""".split()


class SecondRelease(ProgramTest):
    def test_check_takes_standard_input_and_each_limit(self):
        flags = [word for name in LIMITS for word in ("--limit", f"{name}=1000")]
        (checked,) = self.plyx_json("check", "-", *flags, stdin="e : e '+' e | 'n'")
        self.assertLessEqual({"file", "end_line", "end_column"}, set(checked["diagnostics"][0]))
