"""examples/proto, against protoc."""

import random
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from support import ProgramTest

INCLUDE = Path("/usr/include")
FILES = sorted(INCLUDE.glob("google/protobuf/**/*.proto"))
COMMENT = r"//[^\n]*|/\*(?s:.*?)\*/"
TOKEN = re.compile(rf"""{COMMENT}|"(?:[^"\\\n]|\\.)*"|\w+|\S""")
# What protoc says in the checks that the example does not have.
UNCHECKED = re.compile(r"[Oo]ption |[Dd]efault|JSON|packed")

# What Debian's files lack: services, extensions, groups, reserved names and values of options.
SAMPLE = """syntax = "proto2";
package shop.v1;
import public "google/protobuf/timestamp.proto";
import "google/protobuf/descriptor.proto";
message Order {
  required int64 id = 1;
  repeated group Line = 2 { optional string sku = 1; optional Money price = 2; }
  map<string, Money> totals = 3;
  oneof payment { string card = 4; .shop.v1.Money cash = 5; }
  optional google.protobuf.Timestamp time = 0x10;
  optional State state = 6;
  reserved 7, 9 to 12;
  reserved "sku", "card2";
  extensions 100 to max;
  enum State { OPEN = 0; PAID = 1; LOST = -1; reserved 2, 5 to 7; reserved "id"; }
}
message Money { optional int64 units = 1; optional Order.State state = 2; }
service Shop {
  rpc Place(Order) returns (stream Money);
  rpc Find(stream v1.Money) returns (Order.Line) {}
}
"""
ODD = """/* head */ syntax="proto3";option(a.b).c={x:1,/* in */y{z:[1,-2]}};


message   A{ // opens
repeated // broken
.A a=1[deprecated=true];;
      // alone

message B{}
/* last */}
service S{rpc F(.A)returns(stream A);} // end"""
FORMATTED = """/* head */
syntax = "proto3";
option (a.b).c = {
  x: 1, /* in */
  y {
    z: [1, -2]
  }
};

message A { // opens
  repeated // broken
      .A a = 1 [deprecated = true];;
  // alone

  message B {}
  /* last */
}
service S {
  rpc F(.A) returns (stream A);
} // end
"""


def tokens(text):
    return TOKEN.findall(text)


class ProtoTest(ProgramTest):
    def check(self, *files, status=1):
        return self.run_program("proto", "check", "-I", ".", *files, status=status).stderr

    def test_a_duplicate_field_number_has_a_note_at_the_first(self):
        self.write("a.proto", 'syntax = "proto3";\nmessage A {\n  bool x = 1;\n  bool y = 1;\n}\n')
        self.assertEqual(
            re.findall(r"a\.proto:.*", self.check("a.proto")),
            [
                "a.proto:4:12: error: duplicate field number 1",
                "a.proto:3:12: note: first used here",
            ],
        )

    def test_a_name_is_visible_through_a_direct_or_a_public_import(self):
        head = 'syntax = "proto3";\n'
        self.write("c.proto", head + "message C {}")
        self.write("a.proto", head + 'import "b.proto";\nmessage A { C c = 1; }')
        self.write("b.proto", head + 'import public "c.proto";')
        self.check("a.proto", status=0)
        self.write("b.proto", head + 'import "c.proto";')
        self.assertIn("a.proto:3:13: error: 'C' is not defined", self.check("a.proto"))
        self.write("b.proto", head + 'import public "c.proto";\nenum C { X = 0; }')
        self.assertIn("c.proto:2:9: note: first defined here", self.check("a.proto"))
        self.write("b.proto", head + 'import "a.proto";')
        self.assertEqual(
            re.findall("error: (.*)", self.check("a.proto")), ["this import makes a cycle"]
        )

    def test_the_formatter_leaves_each_comment_in_its_place(self):
        self.assertEqual(
            self.run_program("proto", "format", self.write("a.proto", ODD)).stdout, FORMATTED
        )


@unittest.skipUnless(shutil.which("protoc") and FILES, "protoc or its .proto files are missing")
class ProtocTest(ProgramTest):
    def protoc(self, name):
        command = ["protoc", "-I.", f"-I{INCLUDE}", "-o", "out.pb", name]
        return subprocess.run(command, cwd=self.dir, capture_output=True, text=True, check=False)

    def rejected(self, names):
        arguments = ["check", "-I.", f"-I{INCLUDE}", *names]
        printed = self.run_program("proto", *arguments, status=None)
        self.assertIn(printed.returncode, (0, 1), printed.stderr)
        return set(re.findall(r"(?m)^(\S+):\d+:\d+: error", printed.stderr))

    def test_the_real_files_are_correct(self):
        self.write("sample.proto", SAMPLE)
        self.assertEqual(self.protoc("sample.proto").returncode, 0)
        self.assertEqual(self.rejected(["sample.proto", *FILES]), set())

    def test_verdicts_on_mutants_agree(self):
        chance = random.Random(1)
        texts = [path.read_text() for path in FILES] + [SAMPLE] * len(FILES)
        originals = [tokens(re.sub(COMMENT, "", re.sub(r"(?m)^option .*", "", t))) for t in texts]
        names = [f"m{number}.proto" for number in range(100)]
        for name in names:
            words = list(chance.choice(originals))
            kind = chance.choice([r"\d", r"\d", "[A-Z]", "[A-Z]", "[a-z]", ""])
            places = [i for i, word in enumerate(words) if re.match(kind, word)] or [0]
            other = words[chance.choice(places)]
            edits = {r"\d": [other, other, "0", "10", "19000", "536870912"], "": ["", other]}
            words[chance.choice(places)] = chance.choice(edits.get(kind, [other]))
            self.write(name, re.sub("([;{]) ", "\\1\n", " ".join(words)))

        rejected = self.rejected(names)
        agreed = {True: 0, False: 0}
        for name in names:
            verdict = self.protoc(name)
            errors = [line for line in verdict.stderr.splitlines() if "warning" not in line.lower()]
            if verdict.returncode and name not in rejected and UNCHECKED.search(errors[0]):
                continue
            with self.subTest(name):
                shown = verdict.stderr + (self.dir / name).read_text()[:1500]
                self.assertEqual(name in rejected, verdict.returncode != 0, shown)
            agreed[name in rejected] += 1
        self.assertGreater(agreed[True], len(names) // 2)
        self.assertGreater(agreed[False], len(names) // 8)

    def test_formatting_keeps_tokens_and_comments_and_then_changes_nothing(self):
        originals = [*FILES, self.write("sample.proto", SAMPLE), self.write("odd.proto", ODD)]
        for path in originals:
            once = self.run_program("proto", "format", path).stdout
            self.assertEqual(tokens(once), tokens(path.read_text()))
            self.assertEqual(
                self.run_program("proto", "format", self.write("once.proto", once)).stdout, once
            )
