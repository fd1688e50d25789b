import pytest

from game.engine import compiler


@pytest.fixture(autouse=True, params=["plain", "compiled"])
def engine(request, monkeypatch):
    """Every test here runs twice, so that the source stays fit to be compiled."""
    if request.param == "compiled" and not compiler.has_numba():
        pytest.skip("numba is not installed")
    monkeypatch.setenv("MOTIONLAB_ENGINE", request.param)
    return request.param
