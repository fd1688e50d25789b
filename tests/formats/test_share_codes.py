import hashlib
import random
import textwrap
import tracemalloc
import zlib
from pathlib import Path

import pytest

from game.formats.share_codes import code_around, compressed, read_share_code, share_code
from game.formats.share_words import COMMON_WORDS
from game.formats.shipped import find_setup
from game.formats.targets import read_file
from game.quest.boss import Boss
from game.sim.setup import Setup
from game.text.parsing import UserError
from tools import fuzz_share_codes as fuzzer

FIXTURES = Path(__file__).parents[1] / "fixtures" / "format3"
CODE = (FIXTURES / "share_code.txt").read_text().strip()
WORLD = read_file(FIXTURES / "breaking.toml").world


def test_a_code_that_was_once_sent_still_opens():
    assert read_share_code(CODE).world == WORLD
    assert hashlib.sha256(COMMON_WORDS).hexdigest()[:12] == "947fe6083647"


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.toml")), ids=lambda path: path.stem)
def test_a_world_comes_back_whole_from_letters_and_digits_shorter_than_its_file(path):
    setup = read_file(path)
    code = share_code(setup)
    assert code.isascii() and code.isalnum() and len(code) < 0.8 * path.stat().st_size
    assert read_share_code(code).world == setup.world


def test_a_tuned_scene_can_be_shared_and_a_program_cannot():
    tuned = find_setup("circle").with_typed([("radius", 77)])
    assert read_share_code(share_code(tuned)).values == {"radius": 77}
    with pytest.raises(UserError, match="never holds a program"):
        share_code(Setup(Boss))


@pytest.mark.parametrize(
    "message",
    [
        "\r\n".join(textwrap.wrap(CODE, 7)),
        textwrap.indent(textwrap.fill(CODE, 72), "> > "),
        "-\n".join(textwrap.wrap(CODE, 40)),
        "\u200b".join(CODE),
        f"```text\n{CODE}\n```",
        f"“_{CODE}_”",
        f"[10:32] Оля: try this {CODE} 2 stars so far, lol",
        f"My Motion Lab Code is: {CODE}",
        f"{CODE[:200]} oops, again: {CODE}",
    ],
    ids=range(9),
)
def test_it_survives_a_chat_program(message):
    assert read_share_code(message).world == WORLD


def holding(text):
    return code_around(compressed(text.encode()))


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ("", "no share code"),
        (CODE[5:], "no share code"),
        (CODE[:15], "cut off"),
        (CODE[:-37] + "…", "cut off: 37 of"),
        (CODE[:90] + CODE[90:].swapcase(), "damaged"),
        (CODE[:90] + " Read more " + CODE[90:], "damaged"),
        (CODE.replace("Code1", "Code2"), "later version"),
        (CODE[:14] + "zzzz" + CODE[18:], "too large"),
        (code_around(compressed(b"gravity = 1")[:-1]), "damaged"),
        (code_around(compressed(b"\xff")), "damaged"),
        (holding('scene = "mine.py"'), "mine.py.*not found"),
        (holding("[[body]]\nname = 'a'\nmass = -1"), "line 3.*mass"),
    ],
    ids=range(12),
)
def test_a_bad_one_is_refused_with_the_cause(message, cause):
    with pytest.raises(UserError, match=cause):
        read_share_code(message)


def test_the_limit_is_that_of_a_file_and_nothing_is_unpacked_past_it():
    whole = 'scene = "circle"\n'.ljust(1_000_000, "#")
    assert read_share_code(holding(whole)).name == "circle"
    with pytest.raises(UserError, match="too large"):
        read_share_code(holding(whole + "#"))
    bomb = code_around(zlib.compress(bytes(30_000_000), 9, wbits=-15))
    tracemalloc.start()
    with pytest.raises(UserError, match="too large"):
        read_share_code(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4_000_000


def test_the_fuzzer_gets_past_the_checksum():
    sample = fuzzer.Sample((FIXTURES / "breaking.toml").read_bytes(), CODE, read_share_code(CODE))
    results = {
        spoil: {fuzzer.trial(spoil, random.Random(seed), sample) for seed in range(2 * share)}
        for spoil, share in fuzzer.SPOILERS.items()
    }
    assert results[fuzzer.odd_values] == {"opened", "refused"}
