"""Usage: check_libraries.py WHEEL INSTALLED_BINARY...

Checks that the binaries load only the wheel's own libraries and those that the policy of its
manylinux tag allows, and that the wheel names each library that it holds.
"""

import json
import re
import subprocess
import sys
import zipfile
from importlib.resources import files

wheel, *binaries = sys.argv[1:]
tag = re.search(r"manylinux_\d+_\d+", wheel)[0]
policies = json.loads(
    files("auditwheel.policy").joinpath("manylinux-policy.json").read_text()
)
allowed = next(policy["lib_whitelist"] for policy in policies if policy["name"] == tag)

listing = subprocess.check_output(["ldd", *binaries], text=True)
loaded = dict(re.findall(r"(\S+) => (.+?)(?: \(0x\w+\))?$", listing, re.MULTILINE))
own = {name for name, path in loaded.items() if "/spinodal.libs/" in path}
assert any("igraph" in name for name in own), listing
assert set(loaded) - own <= set(allowed), set(loaded) - own - set(allowed)
assert "not found" not in listing, listing

with zipfile.ZipFile(wheel) as archive:
    name = next(name for name in archive.namelist() if name.endswith("licenses/NOTICE"))
    notice = archive.read(name).decode()
stated = set(re.findall(r"^(\S+?)\.so\S*:", notice, re.MULTILINE))
held = {re.sub(r"-[0-9a-f]{8}\b.*", "", name) for name in own}
assert held == stated, held ^ stated
print(f"{tag}: {len(own)} libraries of its own, and {sorted(set(loaded) - own)}")
