import pytest

from tests.support.table_driver import TableDriver


@pytest.fixture
def driver(database):
    return TableDriver(database)
