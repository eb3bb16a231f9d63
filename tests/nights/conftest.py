import pytest

from tests.support.databases import findings
from tests.support.night_driver import NightDriver


@pytest.fixture
def night(database):
    """Whatever the test does, the audit must find nothing."""
    yield NightDriver(database)
    assert findings(database.location) == []
