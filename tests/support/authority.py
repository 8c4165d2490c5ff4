"""A real time-stamping authority on loopback: `openssl ts -reply` behind HTTP and HTTPS.

It makes its keys in the folder that is its argument, and then prints its two ports. The path of a
request chooses a fault. It adds each request to the file `requests`, and is down while `down` exists.
"""

import http.server
import os
import ssl
import subprocess
import sys
import threading
import time

SETTINGS = """
[tsa]
default_tsa = own
[own]
serial = serial
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
ess_cert_id_alg = sha256
[sha512_only]
serial = serial
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha512
"""


def openssl(command, data=None):
    words = ["openssl", *command.split()]
    return subprocess.run(words, input=data, capture_output=True, check=True).stdout


def certify(name, options=""):
    openssl(
        f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -subj /CN={name} "
        f"-keyout {name}.key -out {name}.pem {options}"
    )


def reply(query, signer="tsa", section="own"):
    return openssl(
        f"ts -reply -config tsa.cnf -section {section} -queryfile /dev/stdin "
        f"-signer {signer}.pem -inkey {signer}.key",
        query,
    )


def flipped(data, place):
    changed = bytearray(data)
    changed[place] ^= 1
    return bytes(changed)


# A request ends with its nonce and three bytes of certReq; its byte 40 lies in the root.
ANSWERS = {
    "/": reply,
    "/wrong-root": lambda query: reply(flipped(query, 40)),
    "/wrong-nonce": lambda query: reply(flipped(query, -4)),
    "/wrong-signature": lambda query: flipped(reply(query), -1),
    "/stranger": lambda query: reply(query, signer="stranger"),
    "/refusing": lambda query: reply(query, section="sha512_only"),
    "/garbage": lambda query: b"<html>Welcome</html>",
    "/huge": lambda query: bytes(4 << 20),
    "/slow": reply,
}


class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        query = self.rfile.read(int(self.headers["Content-Length"]))
        with open("requests", "a", encoding="ascii") as log:
            print(query.hex(), file=log)
        if os.path.exists("down") or self.headers["Content-Type"] != "application/timestamp-query":
            return self.send_error(503)
        body = ANSWERS[self.path](query)
        self.send_response(200)
        self.send_header("Content-Type", "application/timestamp-reply")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        # A drip defeats a time-out that is only for each read.
        while self.path == "/slow" and body:
            self.wfile.write(body[:1])
            body = body[1:]
            time.sleep(0.1)
        self.wfile.write(body)


os.chdir(sys.argv[1])
with open("tsa.cnf", "w", encoding="ascii") as file:
    file.write(SETTINGS)
STAMPING = "-config tsa.cnf -addext extendedKeyUsage=critical,timeStamping"
certify("ca")
certify("tsa", f"-CA ca.pem -CAkey ca.key {STAMPING}")
certify("stranger", STAMPING)
certify("web", "-addext subjectAltName=IP:127.0.0.1")

plain, secure = (http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) for _ in range(2))
tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
tls.load_cert_chain("web.pem", "web.key")
secure.socket = tls.wrap_socket(secure.socket, server_side=True)
threading.Thread(target=secure.serve_forever, daemon=True).start()
print(plain.server_port, secure.server_port, flush=True)
plain.serve_forever()
