"""The example `embed`. PLYX_EMBED may give the command that runs one for another system."""

import os
import shlex

from projects import ProjectTest
from support import BIN

EMBED = shlex.split(os.environ.get("PLYX_EMBED", "")) or [BIN / "embed"]


class EmbedTest(ProjectTest):
    def test_embed_filters_its_products(self):
        for text, names in [
            ("price >= 14.5", "cheese saffron"),
            ('name != "pear" and stock > 5', "apple cheese"),
            ("stock == 0 or price < 4 and stock <= 1", "pear"),
            ("(stock == 0 or price < 4) and not stock in [0, 1]", "apple"),
            ("name in []", ""),
            (" or ".join(f"price == {n}.25" for n in range(200)), "pear"),
        ]:
            self.assertEqual(self.call(*EMBED, text).split(), names.split())

    def test_embed_shows_a_bad_filter_to_its_user(self):
        for text, message in [
            ("cost < 1", "filter:1:1: error: there is no field 'cost'"),
            ('price in [1, "two"]', "filter:1:14: error: price is a number"),
            ("price < and", "expected a number or a string"),
        ]:
            self.assertIn(message, self.call(*EMBED, text, ok=False))
