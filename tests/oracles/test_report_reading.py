"""The HTML report as a reader uses it: with a mouse and by keyboard, on a desk and on a phone."""

import re

from browser import NARROW, WIDE, BrowserTest
from support import SHARED, needs_shared

TAB, ENTER, ESCAPE = "\ue004", "\ue007", "\ue00c"
MARKUP = ["'</script>'", "'<b id=leak>'", "'<!--'", "'\"&amp;'", r"'\\'", r"'\''", "'`'"]
KEYWORDS = [f"'k{number}'" for number in range(30)]
GRAMMAR = f"""
%state text exclusive
%flags ignorecase
%nocase
t_ignore = ' '
t_NAME = r'[a-z]+'
t_NUMBER = r'[0-9]+(\\.[0-9]+)?'
t_OPEN = '~' -> push(text)
t_text_CLOSE = '~' -> pop
statement : 'if' long_condition 'then' statement ['else' statement] | expr ';' | lists | hebrew
long_condition : '(' expr ')'
expr : expr '</script>' expr | expr '\\'' expr | call | OPEN CLOSE | NUMBER | word
call : NAME '(' expr* % ',' ')' ('!' | '?')?
word : {" | ".join(MARKUP[1:] + KEYWORDS)} | '</script>' '!'
lists : '[' ('a'+ % '.')+ % ('<' 'b'+ % ('x' 'y') '>') ']'
hebrew : 'אחת' 'שתיים' 'שלוש'
"""


class ReadingTest(BrowserTest):
    runs_under_sanitizers = False  # It tests the page in the browser.

    def page_of(self, grammar, *options):
        path = grammar if not isinstance(grammar, str) else self.write("g.plyx", grammar)
        self.plyx("report", path, "-o", "g.html", *options)
        return self.dir / "g.html"

    def awk(self):
        return self.page_of(SHARED / "grammars" / "awk.y", "--limit", "max_steps=20000")

    def hits(self):
        return self.js(
            "[...document.querySelectorAll('article')].filter(a => a.offsetParent).map(a => a.id)"
        )

    def named(self, name):
        return self.one(f'article[data-name="{name}"]')

    def focused(self):
        return self.browser.switch_to.active_element

    def test_nothing_overflows_or_leaks_and_no_link_is_dead(self):
        self.visit(self.page_of(GRAMMAR), NARROW)
        self.js("document.querySelectorAll('details').forEach(one => one.open = true)")
        self.js(
            "document.querySelectorAll('article').forEach(a => a.style.contentVisibility = 'visible')"
        )
        self.settle()
        overflow = "[...document.querySelectorAll('html, article')].filter(e => e.scrollWidth > e.clientWidth)"
        self.assertEqual(self.js(overflow), [])
        links = "[...document.querySelectorAll('a')].map(a => a.getAttribute('href').slice(1))"
        self.assertEqual(self.js(links + ".filter(id => !document.getElementById(id))"), [])
        self.assertEqual(self.texts("#leak"), [])
        self.assertEqual(self.js("performance.getEntriesByType('resource')"), [])
        spellings = {*MARKUP, *KEYWORDS}
        self.assertLessEqual(spellings, set(self.texts("svg text")))
        self.assertLessEqual(spellings, {move.split("→")[0] for move in self.texts("#s0 .links a")})
        order = self.texts("#l0 td:nth-child(2)")
        self.assertEqual(order[:4], ["ignore", "t_OPEN", "t_NUMBER", "t_NAME"])
        self.assertEqual(self.texts("#l1 td:nth-child(2)"), ["t_text_CLOSE"])

    def test_the_grammar_is_shown_as_it_was_written(self):
        self.visit(self.page_of(GRAMMAR), WIDE)
        self.assertLessEqual(
            {"%flags ignorecase", "%nocase"}, set(self.texts("#settings pre")[0].split("\n"))
        )
        self.assertNotIn("'''", (self.dir / "g.html").read_text())
        # Each arrow by its height, and whether it points left: only the innermost loop runs back.
        arrows = self.js(
            """[...arguments[0].querySelectorAll('path')].filter(p => /l.*4$/.test(p.getAttribute('d')))
               .map(p => p.getPointAtLength(5).x < p.getPointAtLength(0).x)""",
            self.named("lists"),
        )
        self.assertEqual(arrows, [True, False, True])
        self.scroll_to(self.named("hebrew"))
        self.click(self.named("hebrew").find_element("css selector", "a[href^='#s']"))
        words = self.browser.find_elements("css selector", ".current pre bdi")
        self.assertEqual([word.text for word in words], ["אחת", "שתיים", "שלוש"])
        lefts = [word.rect["x"] for word in words]
        self.assertEqual(lefts, sorted(lefts))

    def test_on_a_phone_the_conflict_is_in_sight_and_a_linked_card_is_below_the_header(self):
        page = self.page_of(GRAMMAR)
        self.visit(page, NARROW)
        self.press("/", "dangling")
        for figure in self.browser.find_elements("css selector", "#results figure"):
            self.scroll_to(figure)
            self.assert_in_sight(figure.find_element("css selector", ".leaf.mark span"))
            self.assertIn(
                "more-left", figure.find_element("css selector", ".wide").get_attribute("class")
            )
        self.click(self.one("#results .links a"))
        self.assert_in_sight(self.one(".current h3"))
        self.visit(page, NARROW, "#s20")
        self.assert_in_sight(self.one("#s20 h3"))

    def test_the_keyboard_alone_finds_follows_and_returns_and_the_page_stays_put(self):
        page = self.page_of(GRAMMAR)
        for width in [WIDE, NARROW]:
            self.visit(page, width)
            self.press("/", "call", ENTER)
            self.assertEqual(self.focused(), self.named("call"))
            while not (self.focused().get_dom_attribute("href") or "").startswith("#s"):
                self.press(TAB)
            link = self.focused()
            top, hits = self.top_of(link), self.hits()
            self.press(ENTER)
            state = self.one(link.get_dom_attribute("href"))
            self.assertEqual(self.focused(), state)
            place = self.top_of(state)
            for keys in ["/", "word" + ESCAPE]:
                self.press(keys)
                self.assertAlmostEqual(self.top_of(state), place, delta=1)
            self.back()
            self.assertEqual((self.focused(), self.hits()), (link, hits))
            self.press(TAB)
            self.assertEqual(self.focused(), self.js("arguments[0].nextElementSibling", link))
            self.assertAlmostEqual(self.top_of(link), top, delta=1)

    def test_templates_labels_and_included_rules_are_shown_as_they_were_written(self):
        self.write("base.plyx", "t_NAME = '[a-z]+'\natom : NAME\ncommas<X> : [X+ % ',' ','?]\n")
        grammar = """%include 'base.plyx' %extend atom %inline op %contextual %reserved 'if'
            expr : expr@left op expr@right -> binary | atom
            op : '+' | '*'
            atom : 'if'@callee '(' commas<expr>@args ')' ('!' | '?')@mood -> call"""
        self.visit(self.page_of(grammar), WIDE)
        self.assertEqual(self.named("commas").find_element("tag name", "code").text, "commas<X>")
        self.assertLessEqual(
            {"commas<expr>@args", "@mood", "-> call", "X"}, set(self.texts("svg text"))
        )
        text = self.texts("main")[0]
        for part in [
            ": [X+ % ',' ','?]",
            ": expr@left op expr@right -> binary",
            "op %inline",
            "atom base.plyx:2 g.plyx:4",
            "%contextual\n%reserved 'if'",
            "does not reduce expr : expr@left op expr@right",
        ]:
            self.assertIn(part, text)
        self.press("/", "commas", ENTER)
        self.click(self.one("#results .links a[href^='#s']"))
        self.assertIn("commas<expr> :", self.one(".current").text)

    def test_each_name_in_an_instance_links_to_its_own_rule(self):
        grammar = (
            "s : pair<a, commas<'x'>>\npair<A, a> : A commas<a>\ncommas<X> : X+ % ','\na : 'y'"
        )
        self.visit(self.page_of(grammar), WIDE)
        targets = """[...arguments[0].querySelectorAll('svg a')].map(a =>
                       [a.textContent, document.querySelector(a.getAttribute('href')).dataset.name])"""
        self.assertEqual(
            self.js(targets, self.named("s")), [[n, n] for n in ("pair", "a", "commas", "'x'")]
        )
        self.assertEqual(self.js(targets, self.named("pair")), [["commas", "commas"]])
        self.click(self.named("s").find_elements("css selector", "svg a")[1])
        self.assertEqual(self.one(".current"), self.named("a"))

    def test_a_card_has_its_patterns_and_links_to_its_conflicts(self):
        grammar = """t_F = '[a-z]+' -> keywords(NIL='nil')
            t_OPEN = r'\\(+'
            s : call | s call | NIL
            call : F | F OPEN | OPEN"""
        self.visit(self.page_of(grammar), WIDE)
        self.assertEqual(self.texts('[data-name="F"] pre'), ["t_F = [a-z]+\n"])
        self.assertEqual(self.texts('[data-name="NIL"] pre'), ["'nil', a keyword of t_F\n"])
        for name, count in [("F", 1), ("OPEN", 1), ("call", 1), ("NIL", 0), ("s", 0)]:
            self.assertEqual(len(self.texts(f'[data-name="{name}"] a[href="#c0"]')), count, name)

    def test_escape_ends_a_search_from_anywhere_and_returns_to_the_place_before_it(self):
        self.visit(self.page_of(GRAMMAR), WIDE, "#s20")
        place = self.top_of(self.one("#s20"))
        for follows_a_link in (False, True):
            self.press("/", "call", ENTER)
            if follows_a_link:
                self.click(self.one("#results .links a"))
                self.back()
            self.press(ESCAPE)
            self.assertEqual(
                (self.one("#search").get_attribute("value"), self.texts(".hit")), ("", [])
            )
            self.assertAlmostEqual(self.top_of(self.one("#s20")), place, delta=1)

    def test_back_finds_a_wide_diagram_scrolled_as_it_was_left(self):
        page = self.page_of(GRAMMAR)
        for keys in (["/", "statement"], []):
            self.visit(page, NARROW)
            self.press(*keys)
            wide = self.named("statement").find_element("css selector", ".wide")
            self.scroll_to(wide)
            self.js("arguments[0].scrollLeft = 9999", wide)
            self.settle()
            link = wide.find_element("xpath", """.//*[text()="'else'"]/..""")
            left = wide.get_property("scrollLeft")
            self.assertGreater(left, 100)
            self.click(link)
            self.back()
            self.assertEqual(wide.get_property("scrollLeft"), left)

    def test_a_match_is_marked_across_links_and_no_range_is_made(self):
        self.visit(self.page_of("s : commas<a>\ncommas<X> : X X\na : 'y'"), WIDE)
        self.js("window.Range = document.createRange = null")
        self.press("/", "mas<a")
        self.assertEqual(self.texts("#results svg .hit"), ["mas", "<", "a"])
        self.assertEqual(self.texts("#results svg text"), ["commas<a>"])

    @needs_shared
    def test_back_returns_to_the_same_hits_at_the_same_place(self):
        page = self.awk()
        for width in [WIDE, NARROW]:
            self.visit(page, width)
            self.press("/", "dangling")
            hits = self.hits()
            link = self.one(f"#{hits[-1]} .links a")
            self.scroll_to(link)
            top = self.top_of(link)
            self.click(link)
            state = self.one(link.get_dom_attribute("href"))
            self.assert_in_sight(state.find_element("tag name", "h3"))
            place = self.top_of(state)
            self.back()
            self.assertEqual(
                (self.one("#search").get_attribute("value"), self.hits()), ("dangling", hits)
            )
            self.assertAlmostEqual(self.top_of(link), top, delta=1)
            self.browser.forward()
            self.settle()
            self.assertAlmostEqual(self.top_of(state), place, delta=1)

    @needs_shared
    def test_a_conflict_has_one_example_and_its_states_mark_what_is_at_stake(self):
        self.visit(self.awk(), WIDE)
        cards = self.js(
            """[...document.querySelectorAll('#conflicts article')].map(card => ({
                 cited: [...card.querySelectorAll('li:first-child code')][0].textContent,
                 linked: [...card.querySelectorAll('h3 code, li:first-child code')].every(c => c.querySelector('a')),
                 says: card.querySelector('li').textContent,
                 drawn: [...card.querySelectorAll('figure:first-child .tree a')].map(a => a.textContent)}))"""
        )
        shifts = [card for card in cards if card["says"].startswith("it shifts for")]
        self.assertGreater(len(shifts), 3)
        for card in shifts:
            self.assertLessEqual(set(card["cited"].split()) - {":", "{...}"}, set(card["drawn"]))
        self.assertTrue(all(card["linked"] for card in cards))

        more = self.one("h3 .rest")
        heading, count = (
            more.find_element("xpath", ".."),
            int(re.search(r"\d+", more.get_attribute("textContent"))[0]),
        )
        self.scroll_to(more)
        commas = heading.text.count(", ")
        self.click(more)
        self.assertEqual(heading.text.count(", "), commas + count)

        for summary in self.texts("#states summary"):
            self.assertRegex(summary, r"\d+ (state|token|rule)s$")
        (checked,) = self.plyx_json("check", SHARED / "grammars" / "awk.y")
        self.js(
            "document.querySelectorAll('#states .conflict details').forEach(one => one.open = true)"
        )
        self.settle()
        for state in {conflict["state"] for conflict in checked["conflicts"]}:
            tokens = {one["token"] for one in checked["conflicts"] if one["state"] == state}
            self.assertEqual(set(self.texts(f"#s{state} b.mark")), tokens)
            self.assertTrue(self.texts(f"#s{state} .loser"))

    @needs_shared
    def test_the_search_puts_the_name_first_and_whole_symbols_before_parts(self):
        self.visit(self.page_of(SHARED / "grammars" / "postgresql.y"), WIDE)
        for name in ["a_expr", "SELECT"]:
            self.press("/", name)
            self.assertEqual(self.one("#results article"), self.named(name))
            self.assertEqual(self.texts("#results article:first-child h3 mark"), [name])
            self.assertEqual(self.hits().count(self.named(name).get_attribute("id")), 1)
            found = self.js(
                """[...document.querySelectorAll('#results article')].map(card => [
                     [...card.querySelectorAll('h3, pre')].map(part => part.textContent).join(' '),
                     card.querySelector('.hit') !== null])"""
            )
            self.assertTrue(all(mark for _, mark in found))
            whole = [bool(re.search(rf"\b{name}\b", text)) for text, _ in found]
            self.assertEqual(whole, sorted(whole, reverse=True))
            self.assertTrue(self.texts("#results article:first-child .links")[-1].startswith("In "))
            self.press(ENTER)
        self.press("/", "postgresql")
        self.assertEqual(self.hits(), [])
