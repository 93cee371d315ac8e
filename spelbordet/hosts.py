"""The names by which this machine can be reached on its own network."""

import socket
from ipaddress import IPv4Address

import ifaddr

EVERY_ADDRESS = ("0.0.0.0", "::")
LOOPBACK = ("localhost", "127.0.0.1", "::1")
_VIRTUAL_ADAPTERS = ("docker", "br-", "virbr", "lxc", "podman", "tun", "wg", "tailscale")


def own_names_and_addresses() -> list[str]:
    """List them as a Host header has them. Any other name may be a stranger's, pointed here."""
    name = socket.gethostname().lower()
    names = {name, f"{name.partition('.')[0]}.local", socket.getfqdn().lower()}
    return sorted(names | {f"[{a}]" if ":" in a else a for a in own_addresses()})


def own_addresses() -> list[str]:
    addresses = (address for adapter in ifaddr.get_adapters() for address in adapter.ips)
    return [str(address.ip if address.is_IPv4 else address.ip[0]) for address in addresses]


def address_at_home() -> str:
    """Return the address that a phone on the same network is likeliest to reach, or "" if none."""
    candidates = [
        (adapter.name.startswith(_VIRTUAL_ADAPTERS), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not (address.is_loopback or address.is_link_local)
    ]
    return min(candidates, key=lambda candidate: candidate[:2])[2] if candidates else ""
