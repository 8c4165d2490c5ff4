"""Checks recorded answers against the OpenAPI description whose path is the argument.

Standard input has one answer a line: {method, path, status, type, body}. Objects are checked as
closed, so that a field missing from the description is a fault too. Prints each fault.
"""

import json
import re
import sys

import jsonschema

# Older releases lack the draft that OpenAPI 3.1 uses; the keywords here mean the same in both.
Validator = getattr(jsonschema, "Draft202012Validator", jsonschema.Draft7Validator)


def resolve(api, node):
    while "$ref" in node:
        target = api
        for name in node["$ref"].split("/")[1:]:
            target = target[name]
        node = target
    return node


def closed(api, schema):
    """The schema with references filled in, allOf merged, and no undescribed fields allowed."""
    schema = dict(resolve(api, schema))
    if "allOf" in schema:
        parts = [closed(api, part) for part in schema["allOf"]]
        schema = {
            "type": "object",
            "required": sorted({name for part in parts for name in part["required"]}),
            "properties": {k: v for part in parts for k, v in part["properties"].items()},
        }
    if "properties" in schema:
        schema["properties"] = {k: closed(api, v) for k, v in schema["properties"].items()}
        schema.setdefault("required", [])
        schema["additionalProperties"] = False
    if "oneOf" in schema:
        schema["oneOf"] = [closed(api, choice) for choice in schema["oneOf"]]
    if "items" in schema:
        schema["items"] = closed(api, schema["items"])
    return schema


def described_responses(api, answer):
    for template, operations in api["paths"].items():
        segment = ".+" if template.startswith("/assets/") else "[^/]+"
        if re.fullmatch(re.sub(r"\{\w+\}", segment, template), answer["path"]):
            if operation := operations.get(answer["method"].lower()):
                return operation["responses"]
    return {"default": api["components"]["responses"]["Problem"]}


def faults(api, answer):
    responses = described_responses(api, answer)
    status = answer["status"]
    response = responses.get(str(status), responses["default"] if status >= 400 else None)
    if response is None:
        yield "the status is not described"
        return
    content = resolve(api, response).get("content")
    media_type = answer["type"].split(";")[0]
    if content is None:
        if answer["body"] or media_type:
            yield "there should be no content"
    elif media_type not in content and "*/*" not in content:
        yield f"the content type {media_type!r} is not described"
    elif media_type in ("application/json", "application/problem+json") and "*/*" not in content:
        schema = closed(api, content[media_type]["schema"])
        for error in Validator(schema).iter_errors(json.loads(answer["body"])):
            yield f"{list(error.path)}: {error.message[:300]}"


def main():
    with open(sys.argv[1], encoding="utf-8") as file:
        api = json.load(file)
    found = [
        f"{answer['method']} {answer['path']} {answer['status']}: {fault}"
        for answer in map(json.loads, sys.stdin.buffer)
        for fault in faults(api, answer)
    ]
    print(*found, sep="\n")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
