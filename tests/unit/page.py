"""Runs the page's modules under Node."""

import json
import subprocess
from functools import cache
from urllib.parse import quote

from hwr.site.constants import constants
from hwr.site.files import WEB, read


def _address(source):
    return f"data:text/javascript,{quote(source)}"


@cache
def _import_map():
    """A module that resolves the imports from Python, as the page's import map does."""
    modules = {
        path.replace("python/", "python:").removesuffix(".js"): _address(source.decode())
        for path, source in constants(read(WEB, "project/*.js", "share/*.js")).items()
    }
    hook = f"""export const resolve = (name, context, next) =>
        next({json.dumps(modules)}[name] ?? name, context);"""
    return _address(f'import {{ register }} from "node:module"; register("{_address(hook)}");')


def in_page_modules(program, given):
    """What a program prints as JSON. It imports from hwr/web, and sees `given`."""
    start = 'import fs from "node:fs"; const given = JSON.parse(fs.readFileSync(0, "utf8"));'
    command = ["node", "--import", _import_map(), "--input-type=module", "--eval", start + program]
    return json.loads(subprocess.check_output(command, input=json.dumps(given).encode(), cwd=WEB))
