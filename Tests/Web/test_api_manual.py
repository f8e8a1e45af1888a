"""The pages on HTTP and access, and docs/openapi.yaml, say what the server does."""

import json
import os
import re
import shlex
import subprocess

import pytest
from openapi_spec_validator import validate as validate_spec

from api import SPEC, call, validate
from programs import PROJECT

PAGE = (PROJECT / "docs/http.md").read_text()
SCHEMAS = SPEC["components"]["schemas"]


@pytest.fixture(autouse=True)
def evening(daemon):
    daemon.define("volume max=100 step=1 default=40")
    daemon.peer.ask("scene-put evening volume 20")


def test_the_transcript_is_what_curl_prints(server):
    transcript = re.search(r"```console\n(.*?)```", PAGE, re.DOTALL)[1]
    environment = {"TOKEN": server.token, "PATH": os.environ["PATH"]}
    replayed = ""
    for command in re.findall(r"^\$ (.*)", transcript, re.MULTILINE):
        here = command.replace(":7531", f":{server.port}")
        replayed += f"$ {command}\n" + subprocess.check_output(here, shell=True, env=environment, text=True)
    assert replayed == transcript


def test_each_body_of_the_page_is_taken(server):
    table, scenes = PAGE.split("## Bodies")[1].split("A body is always")[0].split("\nA scene's")
    writes = [body for row in table.splitlines() for cell in row.split("|")[2:] for body in re.findall("`(.*?)`", cell)]
    recalls = re.findall("`(.*?)`", scenes)[1:]
    assert (len(writes), len(recalls)) == (11, 2)
    for path, schema, bodies in [("sliders/volume", "Write", writes), ("scenes/evening", "Recall", recalls)]:
        for body in bodies:
            assert call(server, "POST", path, body)[0] == 200, body
            if body.startswith("{"):
                validate(json.loads(body), SCHEMAS[schema])


def test_each_operation_and_example_of_the_openapi_file_works(server):
    validate_spec(SPEC)
    done = 0
    for template, item in SPEC["paths"].items():
        path = template.format(**{it["name"]: it["example"] for it in item.get("parameters", [])}).removeprefix("/api/")
        for method in item.keys() - {"parameters"}:
            contents = item[method].get("requestBody", {}).get("content", {}).values()
            examples = [(it["value"], content["schema"]) for content in contents for it in content["examples"].values()]
            for body, schema in examples or [(None, {})]:
                validate(body, schema)
                assert call(server, method.upper(), path, body)[0] == 200
                done += 1
    assert done == 8


def test_the_openapi_file_has_the_daemons_keys(server):
    def keys_of(command):
        with server.admitted() as peer:
            peer.send(f"{command} unheard-of=1")
            return set(peer.recv().split("it takes ")[1].strip().split(", "))

    # No request over HTTP is part of a drag, so `held` is of no use there.
    assert SCHEMAS["Write"]["properties"].keys() == keys_of("set a 1") - {"held"} | {"value"}
    assert SCHEMAS["Recall"]["properties"].keys() == keys_of("scene-recall a")
    assert SCHEMAS["Slider"]["properties"].keys() == keys_of("define a") | {"given", "configured", "holder"}


def test_a_guest_gets_the_lights_and_nothing_else(daemon, serve):
    daemon.define("light/desk")
    command = re.search(r"```sh\nsliderweb (.*) --listen \S+\n", (PROJECT / "docs/web-access.md").read_text())[1]
    assert [it["name"] for it in call(serve(*shlex.split(command)), "GET", "sliders")[1]] == ["light/desk"]
