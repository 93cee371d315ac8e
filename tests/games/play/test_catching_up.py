import asyncio
from types import SimpleNamespace

from games.play import catching_up
from tests.games.internals.test_channels import run


def test_pings_that_come_together_share_a_query_but_a_later_one_gets_its_own(monkeypatch):
    reads = []
    monkeypatch.setattr(
        catching_up, "load_newer_state", lambda state: reads.append(state) or len(reads)
    )
    one, other = (SimpleNamespace(table_id=number, revision=1) for number in (1, 2))

    async def ping():
        together = await asyncio.gather(*map(catching_up.newer_state, (one, one, other, one)))
        return together, await catching_up.newer_state(one)

    (first, second, of_other, third), later = run(ping())
    assert (first == second == third != of_other, later, len(reads)) == (True, 3, 3)
