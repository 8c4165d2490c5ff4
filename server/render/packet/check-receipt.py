# Usage: python3 check-receipt.py RECEIPT CERTIFICATES [OPTIONS OF openssl ts -verify]
import base64, hashlib, json, subprocess, sys

def root(leaf, index, size, path):
    if size == 1 and index == 0 and not path:
        return hashlib.sha256(b"\0" + leaf.encode()).digest()
    if not 0 <= index < size or size == 1 or not path:
        sys.exit("The path does not fit the index and size.")
    left, other = 1 << ((size - 1).bit_length() - 1), bytes.fromhex(path[-1])
    if index < left:
        return hashlib.sha256(b"\1" + root(leaf, index, left, path[:-1]) + other).digest()
    return hashlib.sha256(b"\1" + other + root(leaf, index - left, size - left, path[:-1])).digest()

r = json.load(open(sys.argv[1], encoding="utf-8"))
digest = root(r["leaf"], r["index"], r["size"], r["path"]).hex()
for task in (["-verify", "-digest", digest, "-CAfile", *sys.argv[2:]], ["-reply", "-text"]):
    command = ["openssl", "ts", *task, "-token_in", "-in", "/dev/stdin"]
    if subprocess.run(command, input=base64.b64decode(r["token"])).returncode != 0:
        sys.exit("The receipt does not hold.")
print(r["leaf"])
