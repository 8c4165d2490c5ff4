"""A webhook's receiver on loopback, which checks signatures as Standard Webhooks describes.

usage: receiver.py SECRET [ANSWER...]
It gives the answers in turn, and 204 after them. An answer is a status, or `stall`. It prints its
port, and then a line of JSON for each request. It ends after five minutes.
"""

import base64
import hmac
import json
import signal
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = base64.b64decode(sys.argv[1].removeprefix("whsec_"))
ANSWERS = sys.argv[2:]


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        name, sent = self.headers["webhook-id"], self.headers["webhook-timestamp"]
        code = hmac.digest(KEY, f"{name}.{sent}.".encode() + body, "sha256")
        signed = self.headers["webhook-signature"] == "v1," + base64.b64encode(code).decode()
        answer = ANSWERS.pop(0) if ANSWERS else "204"
        line = {
            "id": name,
            "valid": signed and abs(time.time() - int(sent)) < 300,
            "answer": answer,
            "body": json.loads(body),
        }
        sys.stdout.write(json.dumps(line) + "\n")
        sys.stdout.flush()
        if answer == "stall":
            time.sleep(300)
        self.send_response(int(answer))
        self.end_headers()


signal.alarm(300)
server = ThreadingHTTPServer(("127.0.0.1", 0), Receiver)
print(server.server_port, flush=True)
server.serve_forever()
