"""The lexer's promises of linear time, by counting instructions at one size and at ten times that."""

from support import WorkTest


class LexerWorkTest(WorkTest):
    def check_linear(self, work, size):
        start, small, large = (work(count) for count in (1, size, 10 * size))
        self.assertLess(large - start, 13 * (small - start))

    def parsing(self, grammar, text):
        grammar, text = self.write("g.plyx", grammar), self.write("input", text)
        return self.instructions("plyx", "parse", "--quiet", grammar, text)

    def test_a_long_winner_that_cannot_come(self):
        grammar = "%contextual\n%match longest\nt_REST = '.+'\ns : ('+' | '-')* | '#' REST\n"
        self.check_linear(lambda count: self.parsing(grammar, "+-" * count), 500)

    def test_a_long_alternative_that_cannot_come_or_fails(self):
        grammar = """%contextual
            %match ordered
            t_A = '-'  t_LONG = '-+'  t_FAILS = '-+;'  t_B = '-'
            s : B* | '#' A LONG FAILS
        """
        self.check_linear(lambda count: self.parsing(grammar, "-" * count), 1000)

    def test_a_choice_at_each_item_of_a_right_recursive_list(self):
        grammar = """%contextual
            t_A = '-'  t_B = '-'
            s : list | '#' list A
            list : B list | B
        """
        self.check_linear(lambda count: self.parsing(grammar, "-" * count), 500)

    def scanning(self, grammar, text):
        return self.parsing(grammar, text) - self.parsing(grammar, "")

    def test_a_long_trailing_context(self):
        grammar = "%flags longest\nt_A = 'a+(?=[a ]*;)'\nt_ignore = ' ;'\ns : A*\n"
        self.check_linear(lambda count: self.parsing(grammar, "a " * count + ";"), 300)

    def test_a_prefilter_that_matches_far_ahead(self):
        grammar = "t_TWICE = r'([a-z]+)\\1;'\nt_A = '[a-z]+'\nt_ignore = ' ;'\ns : (A | TWICE)*\n"
        self.check_linear(lambda count: self.parsing(grammar, "ab " * count + ";"), 300)

    def test_a_trailing_context_of_one_character_costs_what_a_lookahead_does(self):
        grammar = "t_W = r'\\n *(?=\\()'\ns : (W '(')*\n"
        text = "\n  (" * 1000
        self.assertLess(
            self.scanning("%flags longest\n" + grammar, text), 1.2 * self.scanning(grammar, text)
        )

    def test_a_long_rule_that_cannot_come_is_not_tried(self):
        grammar = "%contextual\nt_ignore = ' '\nt_A = '[a-z]+'\ns : ('{' A* '}')*"
        with_tail = grammar + " | '`' TAIL\nt_TAIL = r'\\}[^`]*`'\n"

        def cost_of_tail(name_size):
            text = f"{{ {'a' * name_size} }} " * 200
            return self.scanning(with_tail, text) - self.scanning(grammar, text)

        # TAIL matches from each `}` to the end of the text, which is 100 times as far away here.
        self.assertLess(cost_of_tail(500), 1.2 * cost_of_tail(1))

    def test_many_rules_that_overlap(self):
        def work(count):
            rules = "".join(
                f"t_F{i} = '[A-Z0-9]{{{i % 7 + 1},{i % 11 + 7}}}'\n" for i in range(count)
            )
            uses = " | ".join(f"'k{i}' F{i}" for i in range(count))
            grammar = self.write("g.plyx", f"%contextual\n{rules}s : {uses}\n")
            return self.instructions("plyx", "check", grammar)

        self.assertLess(work(40), 6 * work(10))

    def test_many_lexer_states(self):
        def work(count):
            text = "t_A = 'a' -> begin(s0)\n"
            for i in range(count):
                text += f"%state s{i} exclusive\nt_s{i}_A = 'a' -> begin(s{(i + 1) % count})\n"
                text += f"t_s{i}_B = 'a+b'\n"
            return self.instructions(
                "plyx", "check", self.write("g.plyx", text + "%allow shadowed\n")
            )

        self.check_linear(work, 100)
