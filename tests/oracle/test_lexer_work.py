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

    def test_a_long_rival_that_cannot_come_or_fails(self):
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
