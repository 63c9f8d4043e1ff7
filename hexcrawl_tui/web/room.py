"""Lets other devices reach the page: this machine's addresses, a password, and a QR code."""

import secrets
from ipaddress import ip_address, ip_network

import ifaddr
import segno

NO_NETWORK = "This machine is on no private network, so only it can see the page."
QR_STYLE = "#000000 on #ffffff"
# Likeliest first: a home's network, an office's, and the range that virtual machines favour.
_PRIVATE = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = ("docker", "br-", "bridge", "virbr", "veth", "vbox", "virtual", "vmnet", "tun", "wg")
_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # None is mistaken for another on a TV.
_BLOCKS = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def private_addresses() -> list[str]:
    """List this machine's addresses on private networks, the likeliest first. Nothing is sent."""
    ranked = [
        (any(word in adapter.nice_name.lower() for word in _VIRTUAL), rank, one.ip)
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        for rank, network in enumerate(_PRIVATE)
        if isinstance(one.ip, str) and ip_address(one.ip) in network
    ]
    return [address for *_, address in sorted(ranked)]


def new_password() -> str:
    """Make 120 random bits that can be typed. More would not let the QR code fit in 80x24."""
    return "".join(secrets.choice(_LETTERS) for _ in range(24))


def qr_lines(address: str) -> list[str]:
    """Draw a QR code in half blocks, to be shown in `QR_STYLE`."""
    rows = list(segno.make_qr(address, error="l").matrix_iter(border=2))
    rows.append((0,) * len(rows))  # Its side is odd.
    return [
        "".join(_BLOCKS[pair] for pair in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
