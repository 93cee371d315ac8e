"""The names by which this machine can be reached on its own network."""

import socket

import ifaddr


def own_names_and_addresses() -> list[str]:
    """List them as a Host header has them. Any other name may be a stranger's, pointed here."""
    name = socket.gethostname().lower()
    names = {name, f"{name.partition('.')[0]}.local", socket.getfqdn().lower()}
    addresses = (address for adapter in ifaddr.get_adapters() for address in adapter.ips)
    return sorted(names | {str(a.ip) if a.is_IPv4 else f"[{a.ip[0]}]" for a in addresses})
