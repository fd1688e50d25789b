import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.text.language import set_language, system_language
from game.text.numbers import format_exact, format_number
from game.text.parsing import UserError, match_name, parse_number
from game.text.remarks import remarks


@pytest.mark.parametrize(
    ("raw", "number"),
    [
        ("9,8", 9.8),
        (" 9.8 ", 9.8),
        ("−3", -3),
        ("–3", -3),
        ("1 000", 1e3),
        (",5", 0.5),
        ("1,625", 1.625),
        ("1e3", 1e3),
        ("+2.", 2),
    ],
)
def test_numbers_as_people_type_them(raw, number):
    assert parse_number(raw) == number


@pytest.mark.parametrize("raw", ["nan", "inf", "1e999", "", "9,8,1", "1_0", "2 3", "1,000", "½"])
def test_what_is_not_one_number_is_refused_and_quoted(raw):
    with pytest.raises(UserError, match=f"“{raw}”"):
        parse_number(raw)


@given(st.floats(-1e8, 1e8), st.sampled_from(["en", "es"]))
def test_what_is_shown_can_be_typed_back(number, language):
    set_language(language)
    assert parse_number(format_exact(number)) == pytest.approx(number, rel=1e-9)
    assert parse_number(format_number(number)) == pytest.approx(number, rel=1e-5, abs=1e-4)


@pytest.mark.parametrize(
    ("raw", "small", "large"),
    [
        ("1,250", "1.25", "1250"),
        ("−12,345", "-12.345", "-12345"),
        ("1 000,001", "1000.001", "1000001"),
        ("10.000", "10", "10000"),
    ],
)
def test_a_doubtful_comma_is_a_decimal_and_says_so(raw, small, large):
    with remarks() as heard:
        assert parse_number(raw) == float(small)
    assert heard == [f"“{raw}” is read as the decimal {small}. For thousands, write {large}."]


def test_other_commas_pass_without_a_word():
    with remarks() as heard:
        assert [*map(parse_number, ["0,250", ",250", "1,25", "1,2500"])] == [0.25, 0.25, 1.25, 1.25]
    assert heard == []


def test_a_half_rounds_up():
    assert format_number(126.5625) == "126.563"


def test_a_wrong_name_gets_the_nearest_right_one():
    with pytest.raises(UserError, match=r"No “gravty”\. Did you mean “gravity”\?"):
        match_name("gravty", ["speed", "gravity"], "No {name}.")


@pytest.mark.parametrize(
    ("setting", "language"), [("uk_UA.UTF-8", "uk"), ("ca:es", "es"), ("de_DE", "en"), ("C", "en")]
)
def test_the_language_comes_from_the_system(monkeypatch, setting, language):
    monkeypatch.setenv("LANGUAGE", setting)
    assert system_language() == language
