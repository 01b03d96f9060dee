"""How large a `/simulate` is allowed by default."""

import pytest

from bot import config
from bot.host import memory

MIB = 2**20


@pytest.mark.parametrize(
    ("groups", "limits"),
    [
        ("0::/", {"memory.max": 256 * MIB}),
        ("0::/a/bot", {"a/bot/memory.max": "max", "a/memory.max": 256 * MIB}),
        ("0::/a/bot", {"a/bot/memory.max": 256 * MIB, "a/memory.max": 900 * MIB}),
        ("5:cpu:/x\n4:memory:/docker/abc\n0::/", {"memory/memory.limit_in_bytes": 256 * MIB}),
    ],
)
def test_the_lowest_limit_of_a_container_or_service_counts(tmp_path, groups, limits):
    files = {f"sys/fs/cgroup/{name}": limit for name, limit in limits.items()}
    for name, content in (files | {"proc/self/cgroup": groups}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{content}\n")
    assert memory.allowed({"SERVER_MEMORY": "1024"}, tmp_path) == 256 * MIB


@pytest.mark.parametrize("unlimited", ["0", "", "plenty"])
def test_a_panel_with_no_limit_leaves_the_machines(tmp_path, unlimited):
    assert memory.allowed({"SERVER_MEMORY": unlimited}, tmp_path) == memory.allowed({}, tmp_path)


@pytest.mark.parametrize(("mebibytes", "hands"), [(256, 0), (384, 100_000), (512, 100_000_000)])
def test_the_default_fits_a_panels_memory_and_a_setting_wins(tmp_path, mebibytes, hands):
    panel = {"SERVER_MEMORY": str(mebibytes), "BLACKJACK_HOME": str(tmp_path)}
    assert config.load(panel).simulate_hands == hands
    assert config.load(panel | {"BLACKJACK_SIMULATE_HANDS": "5000"}).simulate_hands == 5000
