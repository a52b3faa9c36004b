"""This module finds this machine's addresses, and which of them phones are likely to reach."""

import ipaddress
import re

import ifaddr

from scorekeeper.core.errors import IllegalError, NotFoundError

LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile(
    r"docker|podman|br-|bridge|veth|virbr|vbox|virtual|vmnet|vmware|lx[cd]|cni|"
    r"tun|tap|wg|vpn|tailscale|^zt",
    re.IGNORECASE,
)


def own_addresses(chosen: str | None, *, lan: bool) -> list[str]:
    """List the addresses to announce: the `chosen` one, then real networks before virtual ones."""
    found = {
        ipaddress.IPv4Address(each.ip): bool(_VIRTUAL.search(adapter.nice_name))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    }
    # A machine is host 1 of the virtual networks that it runs, and seldom of a real one.
    ranked = sorted(found, key=lambda ip: (found[ip], ip.packed[-1] == 1, ip.packed[0] != 192))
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
