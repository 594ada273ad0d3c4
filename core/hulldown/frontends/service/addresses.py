"""Where a server can be reached."""

from __future__ import annotations

import ipaddress

import ifaddr

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def addresses(listening: str) -> list[str]:
    """This machine's on its networks, as a URL has them, if the server listens on all. The likeliest comes first."""
    if not listening or not (own := ipaddress.ip_address(listening)).is_unspecified:
        return []
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    every = (ipaddress.ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found)
    usable = [str(ip) for ip in every if ip.version == own.version and not (ip.is_loopback or ip.is_link_local)]
    # Home and club routers hand out 192.168, while tunnels and containers mostly take other ranges.
    return [f"[{ip}]" if ":" in ip else ip for ip in sorted(usable, key=lambda ip: not ip.startswith("192.168."))]
