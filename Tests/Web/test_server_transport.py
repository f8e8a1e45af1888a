"""TLS and a reverse proxy, with a browser at the far end."""

import http.client
import re
import socket
import ssl
import subprocess

import pytest
from playwright.sync_api import expect

from programs import PATIENCE, PROJECT, accepts, ask, free_port, sliderweb, until
from screen import Slider


def make_certificate(folder, name):
    certificate, key = folder / f"{name}.pem", folder / f"{name}.key"
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days", "1",
         "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key],
        check=True, capture_output=True)
    return certificate, key


def check_it_works(page, daemon):
    slider = Slider(page, "volume")
    slider.input.press("End")
    expect(slider.value).to_have_text("100")
    assert daemon.peer.value("volume") == 100


def test_tls(folder, daemon, serve, visit):
    daemon.define("volume max=100 step=1")
    certificate, key = make_certificate(folder, "server")
    server = serve("--tls-cert", certificate, "--tls-key", key)
    assert server.control.startswith("https://")

    trusting = ssl.create_default_context(cafile=certificate)
    trusting.set_alpn_protocols(["h2", "http/1.1"])
    peer = server.admitted(ssl=trusting)
    assert peer.socket.selected_alpn_protocol() == "http/1.1"
    assert len(ask(peer, "describe volume\n" * 4000, replies=4000)) == 4000
    with pytest.raises(Exception, match="valid HTTP response|reset"):
        server.connect(base=server.base.replace("https", "http"))
    check_it_works(visit(server.control, ignore_https_errors=True), daemon)


def test_the_manuals_certificate_is_one_that_a_strict_client_trusts(folder, daemon, serve):
    recipe = re.search(r"```sh\n(host=.*?)```", (PROJECT / "docs/web-access.md").read_text(), re.DOTALL)[1]
    recipe = recipe.replace("192.168.1.20", "127.0.0.1")
    subprocess.run(["sh", "-ec", recipe], cwd=folder, check=True, capture_output=True)
    trusting = ssl.create_default_context(cafile=folder / "ca.crt")
    trusting.verify_flags |= ssl.VERIFY_X509_STRICT
    peer = serve("--tls-cert", folder / "web.crt", "--tls-key", folder / "web.key").admitted(ssl=trusting)
    assert ask(peer, "ping") == ["OK"]


def test_the_page_arrives_whole_through_a_narrow_network(server):
    with socket.socket() as peer:
        peer.settimeout(PATIENCE)
        peer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        peer.connect(("127.0.0.1", server.port))
        peer.sendall(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n")
        response = http.client.HTTPResponse(peer)
        response.begin()
        assert response.read().endswith(b"</html>\n")


def test_a_certificate_that_cannot_be_used_stops_the_start(folder):
    (certificate, key), (_, other_key) = make_certificate(folder, "a"), make_certificate(folder, "b")
    for pair, complaint in [
        ((certificate, other_key), "a certificate and its key"), ((key, certificate), "a certificate and its key"),
        ((certificate, folder / "none"), "none: No such file"),
    ]:
        result = sliderweb(folder, "--listen", "127.0.0.1:0", "--tls-cert", pair[0], "--tls-key", pair[1], timeout=20)
        assert (result.returncode, result.stdout, complaint in result.stderr) == (1, "", True)


def test_behind_nginx_as_the_manual_sets_it_up(folder, daemon, server, visit):
    daemon.define("volume max=100 step=1")
    location = re.search(r"```nginx\n(.*?)```", (PROJECT / "docs/web-access.md").read_text(), re.DOTALL)[1]
    port = free_port()
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid {folder}/pid; events {{}}
        http {{
            access_log off; {scratch}
            server {{ listen 127.0.0.1:{port}; {location.replace("7531", str(server.port))} }}
        }}""")
    nginx = subprocess.Popen(["/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"])
    try:
        until(lambda: accepts(socket.AF_INET, ("127.0.0.1", port)))
        check_it_works(visit(f"http://127.0.0.1:{port}/sliders/#token={server.token}"), daemon)
    finally:
        nginx.kill()
        nginx.wait()
