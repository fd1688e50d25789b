"""Feeds spoiled share codes to their reader, which must open each one or refuse it with a cause.

python -m tools.fuzz_share_codes --seconds 600 [--seed 1]

It spoils the line as a chat program or a slip of the hand would. To get past the checksum it also
spoils the compressed bytes, and the file inside them, and gives those a checksum that is right.
"""

import argparse
import random
import re
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from game.formats import share_codes
from game.formats.decoding import LARGEST_FILE
from game.formats.setups import setup_data
from game.formats.share_codes import code_around, compressed, read_share_code
from game.formats.shipped import world_paths
from game.sim.setup import Setup
from game.text.parsing import UserError

_SLOWEST = 5.0  # seconds to read one code
_NOISE = [" ", "\n", "\r\n", "\n> ", "\t", "\u00a0", "\u200b", "\u00ad", "*", "_", "`", "-\n", "\\"]
_WRAPPINGS = ["{}", '"{}"', "“{}”", "`{}`", "```\n{}\n```", "**{}**", "Try 2: {} ok?", "Ось: {}!"]
_ODD_VALUES = [
    *(b"nan", b"inf", b"-1", b"0", b"1e308", b"1e-320", b"9" * 400, b"true", b"1979-05-27"),
    *(b'""', b"[]", b"{}", b"[[]]", b"[[0, 0], [0, 0]]", b"[" * 500, b"{a = {b = 1}}", b"[1, 'a']"),
    *(b'"mine.py"', b'"../mine.py"', b'"__import__(1)"', b'"9^9^9^9"', b'"\\u0000"', b'"{0.x}"'),
]


class Sample(NamedTuple):
    content: bytes
    code: str
    setup: Setup


def samples() -> list[Sample]:
    contents = [path.read_bytes() for path in world_paths().values()]
    codes = [code_around(compressed(content)) for content in contents]
    return list(map(Sample, contents, codes, map(read_share_code, codes)))


def through_a_chat(dice: random.Random, sample: Sample) -> str:
    """This one must still open."""
    signs = list(sample.code)
    for _change in range(dice.randrange(40)):
        signs.insert(dice.randrange(len(signs)), dice.choice(_NOISE))
    return dice.choice(_WRAPPINGS).format("".join(signs))


def spoiled_line(dice: random.Random, sample: Sample) -> str:
    return _spoiled(dice, sample.code.encode()).decode("latin-1")


def spoiled_packing(dice: random.Random, sample: Sample) -> str:
    return code_around(_spoiled(dice, compressed(sample.content)))


def spoiled_file(dice: random.Random, sample: Sample) -> str:
    return code_around(compressed(_spoiled(dice, sample.content)))


def odd_values(dice: random.Random, sample: Sample) -> str:
    """Still TOML, as a rule, so that it reaches the checks of a world."""
    lines = sample.content.split(b"\n")
    places = [n for n, line in enumerate(lines) if re.match(rb"[\w.]+ = ", line)]
    for n in dice.sample(places, dice.randint(1, 2)):
        key, _equals, value = lines[n].partition(b" = ")
        other_key, _equals, other_value = lines[dice.choice(places)].partition(b" = ")
        odd = dice.choice(_ODD_VALUES)
        lines[n] = b" = ".join(dice.choice([(key, odd), (key, other_value), (other_key, value)]))
    return code_around(compressed(b"\n".join(lines)))


def swollen(dice: random.Random, sample: Sample) -> str:
    """This one must be refused."""
    size = LARGEST_FILE + dice.choice([1, 1000, LARGEST_FILE])
    return code_around(compressed(sample.content.ljust(size, b"#")))


def _spoiled(dice: random.Random, data: bytes) -> bytes:
    for _change in range(dice.randint(1, 3)):
        start = dice.randrange(min(len(data), dice.choice([24, len(data)])) + 1)
        end = start + dice.choice([0, 1, 1, 8, 200, len(data)])
        other = dice.randrange(len(data) + 1)
        new = [b"", dice.randbytes(dice.randint(1, 4)), data[other : other + 1], data[other:][:60]]
        data = data[:start] + dice.choice(new) + data[end:]
    return data


Spoiler = Callable[[random.Random, Sample], str]
SPOILERS: dict[Spoiler, int] = {  # with how often each is picked
    through_a_chat: 4,
    spoiled_line: 10,
    spoiled_packing: 10,
    spoiled_file: 10,
    odd_values: 20,
    swollen: 1,
}


def trial(spoil: Spoiler, dice: random.Random, sample: Sample) -> str:
    """Says "opened" or "refused". Any exception is a fault."""
    message = spoil(dice, sample)
    try:
        setup = read_share_code(message)
    except UserError as error:
        assert spoil is not through_a_chat and str(error).strip(), error
        return "refused"
    assert spoil is not swollen and not setup.code_files()
    if spoil in (through_a_chat, spoiled_line):
        assert setup_data(setup) == setup_data(sample.setup), "it opened as another world"
    else:
        setup.build()
    return "opened"


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--seed", type=int, default=0, help="of the first trial")
    options = parser.parse_args(arguments)
    known, counts, seed, faults = samples(), Counter[str](), options.seed, 0
    end = time.monotonic() + options.seconds
    while not counts or time.monotonic() < end:
        dice, began = random.Random(seed), time.monotonic()
        (spoil,) = dice.choices(list(SPOILERS), list(SPOILERS.values()))
        try:
            result = trial(spoil, dice, dice.choice(known))
            assert time.monotonic() - began < _SLOWEST, "it took too long"
        except Exception:
            print(f"To see this again: --seconds 0 --seed {seed}\n{traceback.format_exc(-4)}")
            result, faults = "FAULT", faults + 1
        counts[f"{spoil.__name__}: {result}"] += 1
        seed += 1
    for name, count in sorted(counts.items()):
        print(f"{count:8} {name}")
    print(f"{counts.total()} codes of version {share_codes.VERSION}, {faults} faults")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
