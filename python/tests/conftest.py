from collections.abc import Iterator

import pytest

import perebor


@pytest.fixture(autouse=True)
def default_limits() -> Iterator[None]:
    yield
    perebor.configure()
