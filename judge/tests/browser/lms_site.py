"""An LMS on another site than the judge's, which frames its links. openssl signs its tokens."""

import base64
import html
import json
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

SPEC = "https://purl.imsglobal.org/spec/"
ROLE = "http://purl.imsglobal.org/vocab/lis/v2/membership#"


def encoded(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def posting(url: str, fields: dict[str, str]) -> str:
    inputs = "".join(f'<input type=hidden name={name} value="{html.escape(value)}">'
                     for name, value in fields.items())
    return f'<body onload="document.forms[0].submit()"><form method=post action="{url}">{inputs}'


class LmsSite(ThreadingHTTPServer):
    def __init__(self, folder: Path, self_signed: bool = False) -> None:
        super().__init__(("127.0.0.2", 0), Pages)
        self.url = f"http://127.0.0.2:{self.server_port}"
        self.key = str(folder / "lms.pem")
        subprocess.run(["openssl", "genrsa", "-out", self.key, "2048"], check=True)
        if self_signed:
            self.sign_own_certificate(str(folder / "lms.crt"))
        self.tool: dict[str, Any] = {}
        self.custom: dict[str, str] = {}
        self.gradebook: dict[str, float] = {}
        self.is_down = False
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def sign_own_certificate(self, file: str) -> None:
        subprocess.run(["openssl", "req", "-x509", "-key", self.key, "-out", file,
                        "-subj", "/CN=lms", "-addext", "subjectAltName=IP:127.0.0.2"], check=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(file, self.key)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url = self.url.replace("http:", "https:")

    def keys(self) -> object:
        shown = subprocess.check_output(["openssl", "rsa", "-in", self.key, "-noout", "-modulus"])
        modulus = bytes.fromhex(shown.decode().split("=")[1])
        return {"keys": [{"kty": "RSA", "e": "AQAB", "n": encoded(modulus)}]}

    def token(self, person: str, nonce: str) -> str:
        picks = person == "tess"
        message = {
            "version": "1.3.0", "deployment_id": "1", "custom": self.custom,
            "message_type": "LtiDeepLinkingRequest" if picks else "LtiResourceLinkRequest",
            "roles": [ROLE + ("Instructor" if picks else "Learner")],
            "context": {"id": "1", "title": "Algorithms"}}
        claims = {
            "iss": self.url, "aud": "client", "sub": person, "name": person.title(),
            "nonce": nonce, "exp": time.time() + 60,
            SPEC + "lti-dl/claim/deep_linking_settings": {
                "deep_link_return_url": self.url + "/picked"},
            SPEC + "lti-ags/claim/endpoint": {"lineitem": self.url + "/item"},
            **{SPEC + "lti/claim/" + name: value for name, value in message.items()}}
        signed = encoded(b'{"alg": "RS256"}') + "." + encoded(json.dumps(claims).encode())
        return signed + "." + encoded(subprocess.check_output(
            ["openssl", "dgst", "-sha256", "-sign", self.key], input=signed.encode()))

    def answer(self, path: str, fields: dict[str, str], body: str) -> object:
        """A page if it is text, and else JSON."""
        if path == "/frame":
            return ('<body onmessage="document.title = event.data.subject">'
                    f'<iframe width=900 height=600 src="{html.escape(fields["src"])}"></iframe>')
        if path == "/configuration":
            return {"issuer": self.url, "jwks_uri": self.url + "/keys",
                    **{name + "_endpoint": f"{self.url}/{name}"
                       for name in ["authorization", "token", "registration"]}}
        if path == "/registration":
            self.tool = json.loads(body)
            return {"client_id": "client"}
        if path == "/link":
            tool = self.tool[SPEC + "lti-tool-configuration"]
            target = (tool["messages"][0] if fields["as"] == "tess" else tool)["target_link_uri"]
            return posting(self.tool["initiate_login_uri"],
                           {"iss": self.url, "login_hint": fields["as"], "target_link_uri": target})
        if path == "/authorization":
            token = self.token(fields["login_hint"], fields["nonce"])
            return posting(fields["redirect_uri"], {"state": fields["state"], "id_token": token})
        if path == "/picked":
            claims = json.loads(base64.urlsafe_b64decode(fields["JWT"].split(".")[1] + "=="))
            self.custom = claims[SPEC + "lti-dl/claim/content_items"][0]["custom"]
            return "<main>The link is added."
        if path == "/item/scores":
            score = json.loads(body)
            self.gradebook[score["userId"]] = score["scoreGiven"]
        return self.keys() if path == "/keys" else {"access_token": "token"}

    def framing(self, url: str) -> str:
        return f"{self.url}/frame?{urlencode({'src': url})}"


class Pages(BaseHTTPRequestHandler):
    server: LmsSite

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        is_down = self.server.is_down
        answer = "" if is_down else self.server.answer(path, dict(parse_qsl(query or body)), body)
        is_page = isinstance(answer, str)
        self.send_response(503 if is_down else 200)
        self.send_header("Content-Type", "text/html" if is_page else "application/json")
        self.end_headers()
        self.wfile.write((str(answer) if is_page else json.dumps(answer)).encode())

    do_POST = do_GET

    def log_message(self, *parts: Any) -> None:
        pass
