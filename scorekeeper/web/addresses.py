"""Finds this machine's addresses, and which of them phones are likely to reach."""

import ipaddress
import re
import socket
from contextlib import suppress

import ifaddr

from scorekeeper.core.errors import IllegalError, NotFoundError

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"docker|podman|br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|lx[cd]|cni", re.IGNORECASE
)
_TUNNEL = re.compile(r"tun|tap|wg|vpn|tailscale|^zt", re.IGNORECASE)
_ANYWHERE = ("192.0.2.1", 9)
"""An address that is reserved for examples, and so is reached by the default route."""


def own_addresses(chosen: str | None, *, lan: bool) -> list[str]:
    """List the addresses to announce: the `chosen` one, the default route's, and then the others.

    A VPN often has the default route, but no phone at the table is on it.
    """
    found = {
        ipaddress.IPv4Address(each.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    }
    routed = default_route() if lan else None

    def unlikeliness(ip: ipaddress.IPv4Address) -> tuple[bool, ...]:
        is_tunnel, is_virtual = (bool(each.search(found[ip])) for each in (_TUNNEL, _VIRTUAL))
        # A machine is host 1 of the virtual networks that it runs, and seldom of a real one.
        return is_tunnel, str(ip) != routed, is_virtual, ip.packed[-1] == 1, ip.packed[0] != 192

    ranked = sorted(found, key=unlikeliness)
    usable = [str(ip) for ip in ranked if not (ip.is_loopback or ip.is_link_local)]
    if chosen is not None and chosen not in (every := [*usable, *map(str, found), LOOPBACK]):
        raise NotFoundError(
            "{word:q} is not an address of this machine.",
            "Use {words:or}.",
            word=chosen,
            words=dict.fromkeys(every),
        )
    if not lan and chosen not in (None, LOOPBACK):
        raise IllegalError("--host {address} needs --lan.", address=chosen)
    named = dict.fromkeys(filter(None, [chosen, *usable])) if lan else ()
    return list(named) or [LOOPBACK]


def default_route() -> str | None:
    """Give this machine's address on its default route, if it has one. No packet is sent."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(_ANYWHERE)
        return str(probe.getsockname()[0])
    return None
