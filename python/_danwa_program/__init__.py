"""Starts the `danwa` program. It lies outside the package, whose import would double the time to start."""

import os
import signal
import sys

_DEBIAN_CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


def lend_certificates() -> None:
    """The wheel's libcurl looks where Debian keeps certificates; on other systems, name Python's to it."""
    if os.path.exists(_DEBIAN_CERTIFICATES) or "SSL_CERT_FILE" in os.environ:
        return
    import ssl

    if certificates := ssl.get_default_verify_paths().cafile:
        os.environ["SSL_CERT_FILE"] = certificates


def main() -> None:
    lend_certificates()
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    program = os.path.join(os.path.dirname(os.path.dirname(__file__)), "danwa", "bin", "danwa")
    os.execv(program, ["danwa", *sys.argv[1:]])
