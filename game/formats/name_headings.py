"""What a class list writes above its names, and in the rows that are not students."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto


class NamePart(Enum):
    """Which part of a name a column holds, in the order in which they are printed."""

    WHOLE = auto()
    STUDENT = auto()  # the whole name too; but "Student" may also be somebody's role
    NAME = auto()  # the whole name, or the first if surnames have a column
    FIRST = auto()
    MIDDLE = auto()
    LAST = auto()
    SECOND_LAST = auto()  # Spanish has two surnames


def plain(text: str) -> str:
    """Small letters with no accents, and single spaces for all that is between words.

    >>> plain("Apellido(s)"), plain("Pupil's FirstName"), plain("П.І.Б.")
    ('apellido', 'pupil first name', 'п і б')
    """
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)
    letters = unicodedata.normalize("NFKD", text.casefold())
    text = "".join(letter for letter in letters if not unicodedata.combining(letter))
    text = re.sub(r"\((s|a|as)\)|/as?\b|['’]s\b|['’ʼ`]", "", text)
    return " ".join(re.findall(r"[^\W\d_]+|\d+", text))


# These patterns are matched against plain() text, so й is written и, and ї is written і.
_STUDENT = (
    r"(student|pupil|learner|child|alumn[oa]|estudiante)s?|alumnado"
    r"|уч(ень|ня|ні|нів|ениця|ениці)|учени(к|ка|ки|ков|ца|цы)|(уча|обучаю)щ(иися|егося|иеся)"
    r"|студент[аиы]?"
)
_FILLER = r"legal|preferred|chosen|official|what|is|your|the|of|and|list|de|del|la|y|и|і|та"
_LAST = r"(last|family) ?names?|last|surnames?|apellidos?|прізвище|фамилия"
_FIRST = r"(first|given|christian) ?names?|first|forenames?|primer nombre|nombre pila"
_NAME = r"names?|nombres?|імя|имя"
_MIDDLE = r"middle ?names?|segundo nombre|по батькові|отчество"
_PARTS = {
    NamePart.NAME: _NAME,
    NamePart.FIRST: _FIRST,
    NamePart.MIDDLE: _MIDDLE,
    NamePart.LAST: rf"{_LAST}|(primer|1 er|1 o|1) apellido|apellido (1|paterno)",
    NamePart.SECOND_LAST: r"(segundo|2 do|2 o|2) apellido|apellido (2|materno)",
    # Of Ф. И. О. and П. І. Б., the middle letter has been dropped as the word "and".
    NamePart.WHOLE: r"full ?name|studentname|nombre completo|піб|п б|пі|фио|ф о|фи|повне імя"
    rf"|полное имя|(({_LAST}|{_FIRST}|{_NAME}|{_MIDDLE})( |$)){{2,}}",
}
_HINT_OF_A_SURNAME = re.compile(r"surn|last|family|\bape|\bap\b|фам|пріз")
_SUM = (
    r"totals?|totales|subtotal|average|avg|mean|median|count|maximum|minimum"
    r"|points possible|media|promedio|итого?|всего|средн\w+|разом|[ву]сього|середн\w+"
)
_BESIDE_A_SUM = (
    rf"{_STUDENT}|{_FILLER}|\d+|grand|class|overall|number|marks?|scores?|grades?|boys|girls"
    r"|nota|clase|grupo|general|балл?|по|в|у|класс?[уеі]?|учащихся|значение|значення"
)
_CLASS = r"class|year|form|grade|group|period|clase|curso|grupo|класс?а?|класу|групп?а"
_LONGEST_HEADING = 60


def part_headed(cell: str) -> NamePart | None:
    """None for any other heading, even "Parent's name" or "Student ID"."""
    if len(cell) > _LONGEST_HEADING:
        return None
    words = plain(cell).split()
    rest = " ".join(word for word in words if not re.fullmatch(f"{_STUDENT}|{_FILLER}", word))
    if not rest:
        return NamePart.STUDENT if any(re.fullmatch(_STUDENT, word) for word in words) else None
    return next((part for part, pattern in _PARTS.items() if re.fullmatch(pattern, rest)), None)


def name_columns(headings: Sequence[str]) -> list[int]:
    """The columns that make up a student's name; none if that is not certain."""
    parts = {n: part for n, cell in enumerate(headings) if (part := part_headed(cell))}
    others = [plain(cell) for n, cell in enumerate(headings) if cell and n not in parts]
    if {NamePart.FIRST, NamePart.LAST} <= set(parts.values()):
        spare = {NamePart.WHOLE, NamePart.STUDENT, NamePart.NAME}
    elif {NamePart.NAME, NamePart.LAST} <= set(parts.values()):
        spare = {NamePart.WHOLE, NamePart.STUDENT}
    elif len(parts) == 1:
        is_half = NamePart.LAST in parts.values() or any(map(_HINT_OF_A_SURNAME.search, others))
        return [] if others and is_half and NamePart.WHOLE not in parts.values() else list(parts)
    else:
        return []
    used = {column: part for column, part in parts.items() if part not in spare}
    if len(set(used.values())) < len(used):
        return []
    return sorted(used, key=lambda column: used[column].value)


def is_a_sum(cell: str) -> bool:
    """Such as "Total: 24" or "Class average"."""
    words = plain(cell[:_LONGEST_HEADING]).split()
    if not any(re.fullmatch(_SUM, word) for word in words):
        return False
    return all(re.fullmatch(f"{_SUM}|{_BESIDE_A_SUM}", word) for word in words)


def is_a_class(cell: str) -> bool:
    """Such as "Year 9 Physics" or "7-А класс"."""
    words = plain(cell).split()
    return any(map(str.isdigit, words)) and any(re.fullmatch(_CLASS, word) for word in words)
