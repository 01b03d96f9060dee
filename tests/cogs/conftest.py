import pytest


@pytest.fixture
async def casino(club):
    """A club under the casino preset, which has every move."""
    await club.casino("rules", preset="casino")
    return club
