import pytest

from tests.server import Server, shared_database


@pytest.fixture
def serve(compiled_expert, transactional_db, tmp_path):
    """Starts a server of the test's own, which it may break."""
    servers = []

    def serve(**env):
        servers.append(Server(tmp_path / f"log{len(servers)}", shared_database() | env))
        return servers[-1].start()

    yield serve
    for server in servers:
        server.kill()
