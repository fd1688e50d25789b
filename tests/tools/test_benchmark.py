import pytest

pytest.importorskip("pymunk")

from tools.benchmark import Row, line


@pytest.mark.parametrize(
    ("row", "figure", "expected"),
    [
        (Row("", "a", "ms", most=8), 8, "| a | ≤ 8 ms | 8 ms |"),
        (Row("", "a", "MB", most=300), [250, 301], "| a | ≤ 300 MB | **250, 301 MB: missed** |"),
        (
            Row("", "a", "×", least=6),
            {"median": 5.9, "least": 5, "most": 7},
            "| a | ≥ 6 × | **5.9 ×: missed** (5 to 7) |",
        ),
        (Row("", "a"), 12000, "| a |  | 12,000 |"),
    ],
)
def test_a_row_is_marked_exactly_when_its_figure_misses_the_target(row, figure, expected):
    assert line(row, figure) == expected
