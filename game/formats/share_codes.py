"""A world as one line of text, to be sent through a chat program.

A code is the mark, a version, a length, a checksum, and then the world's own file, compressed.

Chat programs wrap lines, add quotes and read _ * ~ as formatting. So a code has only letters and
digits, and the reader passes over every other character. The length tells it where the code stops
and a friend's own words begin.
"""

import math
import re
import string
import zlib
from itertools import islice

from game.formats.code_files import NeedsConsent
from game.formats.decoding import LARGEST_FILE
from game.formats.setups import SETUP_KEYS, file_data, parse_setup
from game.formats.share_words import COMMON_WORDS
from game.formats.shipped import shipped_names
from game.formats.toml_editing import toml_text
from game.formats.toml_file import parse_toml
from game.sim.setup import Setup
from game.text.language import _
from game.text.parsing import UserError
from game.text.phrases import tr

MARK, VERSION = "MotionLabCode", "1"
_DIGITS = string.digits + string.ascii_uppercase + string.ascii_lowercase  # of base 62
_VALUES = {digit: value for value, digit in enumerate(_DIGITS)}
_BLOCK_BYTES, _BLOCK_DIGITS = 32, 43  # 62⁴³ is only just more than 256³²
_LENGTH_DIGITS = _CHECKSUM_BYTES = 4
_NO_HEADER = -15  # tells zlib to leave out its own header and checksum
_LONGEST_CODE = 2 * LARGEST_FILE  # characters; no file within the limit needs as many
_LONGEST_MESSAGE = 4 * LARGEST_FILE  # characters
_MOST_TRIED = 5  # codes in one message
_NO_PROGRAMS = _("This is written in Python, and a share code never holds a program.")


def share_code(setup: Setup) -> str:
    """What would not open is not shared."""
    if setup.name not in shipped_names() or setup.code_files():
        raise UserError(tr(_NO_PROGRAMS))
    content = toml_text(file_data(setup)).encode("utf-8", "replace")
    _setup_in(content)
    return code_around(compressed(content))


def read_share_code(message: str) -> Setup:
    """The first code in a message that can be read. It is data, as a file is, and runs nothing."""
    if len(message) > _LONGEST_MESSAGE:
        raise _too_large()
    text = re.sub("[^0-9A-Za-z]+", "", message)
    problems = []
    for mark in islice(re.finditer(MARK, text), _MOST_TRIED):
        try:
            return _setup_in(_inflated(_unwrapped(text[mark.end() :])))
        except UserError as problem:
            problems.append(problem)
    if problems:
        raise problems[-1]
    raise UserError(
        tr("There is no share code on the clipboard. Copy all of one, from {mark} on.", mark=MARK)
    )


def compressed(content: bytes) -> bytes:
    packer = zlib.compressobj(9, wbits=_NO_HEADER, zdict=COMMON_WORDS)
    return packer.compress(content) + packer.flush()


def code_around(packed: bytes) -> str:
    """The whole line, for what has been compressed."""
    data = _checksum(packed) + packed
    blocks = (data[at : at + _BLOCK_BYTES] for at in range(0, len(data), _BLOCK_BYTES))
    digits = "".join(
        _spelled(int.from_bytes(block), math.ceil(len(block) * _BLOCK_DIGITS / _BLOCK_BYTES))
        for block in blocks
    )
    return MARK + VERSION + _spelled(len(digits), _LENGTH_DIGITS) + digits


def _unwrapped(text: str) -> bytes:
    """The reverse of code_around(), given all that follows the mark."""
    version, head, rest = text[:1], text[1 : 1 + _LENGTH_DIGITS], text[1 + _LENGTH_DIGITS :]
    if version.isdigit() and version > VERSION:
        raise UserError(tr("This share code is from a later version. Update Motion Lab."))
    if len(head) < _LENGTH_DIGITS or not rest:
        raise UserError(tr("This share code is cut off: only its beginning is here."))
    if version != VERSION:
        raise _damaged()
    if (length := _number(head)) > _LONGEST_CODE:
        raise _too_large()
    if len(rest) < length:
        message = tr(
            "This share code is cut off: {count} of its characters are missing. Copy all of it.",
            count=str(length - len(rest)),
        )
        raise UserError(message)
    blocks = (rest[at : min(at + _BLOCK_DIGITS, length)] for at in range(0, length, _BLOCK_DIGITS))
    try:
        data = b"".join(
            _number(block).to_bytes(len(block) * _BLOCK_BYTES // _BLOCK_DIGITS) for block in blocks
        )
    except OverflowError:
        raise _damaged() from None
    checksum, packed = data[:_CHECKSUM_BYTES], data[_CHECKSUM_BYTES:]
    if checksum != _checksum(packed):
        raise _damaged()
    return packed


def _inflated(packed: bytes) -> bytes:
    """It stops one byte past the limit, however much more there would be."""
    unpacker = zlib.decompressobj(_NO_HEADER, COMMON_WORDS)
    try:
        content = unpacker.decompress(packed, LARGEST_FILE + 1)
    except zlib.error:
        raise _damaged() from None
    if len(content) <= LARGEST_FILE and (not unpacker.eof or unpacker.unused_data):
        raise _damaged()
    return content


def _setup_in(content: bytes) -> Setup:
    """By the same reader as a file, and so with the same checks and limits."""
    if len(content) > LARGEST_FILE:
        raise _too_large()
    try:
        text = content.decode()
    except UnicodeError:
        raise _damaged() from None
    try:
        return parse_setup(parse_toml(text, tr("The share code")).with_keys(SETUP_KEYS))
    except NeedsConsent:  # a stranger's line of text should not even get to ask
        raise UserError(tr(_NO_PROGRAMS)) from None


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECKSUM_BYTES)


def _spelled(number: int, width: int) -> str:
    digits = ""
    for _place in range(width):
        number, value = divmod(number, len(_DIGITS))
        digits = _DIGITS[value] + digits
    return digits


def _number(digits: str) -> int:
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + _VALUES[digit]
    return number


def _damaged() -> UserError:
    return UserError(
        tr("This share code is damaged: some of it has been changed or lost. Ask for it again.")
    )


def _too_large() -> UserError:
    return UserError(tr("This is too large for a share code: the limit is a world of 1 MB."))
