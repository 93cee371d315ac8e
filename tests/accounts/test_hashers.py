import os
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth import hashers

from accounts.hashers import PBKDF2PasswordHasher


def test_a_crowd_of_sign_ins_leaves_a_core_free_and_reads_djangos_own_hashes(monkeypatch):
    stored = hashers.PBKDF2PasswordHasher().encode("hjärter", "salt", iterations=20_000)
    pbkdf2, running, most = hashers.pbkdf2, [], []

    def counted(*args, **kwargs):
        running.append(args)
        most.append(len(running))
        hashed = pbkdf2(*args, **kwargs)
        running.pop()
        return hashed

    monkeypatch.setattr(hashers, "pbkdf2", counted)
    with ThreadPoolExecutor(os.cpu_count() + 4) as threads:
        assert all(threads.map(PBKDF2PasswordHasher().verify, ["hjärter"] * 20, [stored] * 20))
    assert max(most) <= max(1, os.cpu_count() - 1)
