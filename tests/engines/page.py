"""Usage: page.py WIDTH HEIGHT [FOLDER,SHOT,HH:MM,PICTURE]...   with one folder for all

Opens an exported folder in headless Chromium, sets its own controls to each shot and time, and
saves what it shows. three.js comes from LAMPLIGHT_TEST_NODE_MODULES, so nothing is fetched.
"""

import functools
import json
import os
import shutil
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

width, height, *views = sys.argv[1:]
folder = views[0].split(",")[0]
three = Path(os.environ["LAMPLIGHT_TEST_NODE_MODULES"]) / "three"
version = json.loads((three / "package.json").read_text())["version"]
CDN = f"https://cdn.jsdelivr.net/npm/three@{version}/"


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=folder))
threading.Thread(target=server.serve_forever, daemon=True).start()
errors = []


def answer(route):
    if route.request.url.startswith(CDN):
        route.fulfill(path=three / route.request.url.removeprefix(CDN))
    else:
        errors.append(f"the page asked for {route.request.url}")
        route.abort()


with sync_playwright() as playwright:
    flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog"]
    flags.append("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
    page = browser.new_page(viewport={"width": int(width), "height": int(height)})
    page.set_default_timeout(400_000)
    page.route(lambda url: url.startswith("https:"), answer)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("console", lambda said: said.type == "error" and errors.append(said.text[:2000]))

    page.goto((Path(folder).resolve() / "index.html").as_uri())
    assert "http.server" in page.get_by_role("alert").inner_text()

    page.goto(f"http://127.0.0.1:{server.server_port}/")
    page.wait_for_selector("nav:not([hidden]), [role=alert]")
    errors += page.get_by_role("alert").all_inner_texts()
    assert not errors, errors
    for view in views:
        _, shot, time, picture = view.split(",")
        hours, minutes = map(int, time.split(":"))
        page.get_by_label("Shot").select_option(shot)
        page.get_by_label("Hour").fill(str(60 * hours + minutes))
        page.get_by_text(time).wait_for()
        page.screenshot(path=picture, style="nav { visibility: hidden }")

    # Dragging orbits the camera.
    before = page.screenshot()
    page.mouse.move(10, 10)
    page.mouse.down()
    page.mouse.move(40, 10)
    page.mouse.up()
    page.evaluate("new Promise(requestAnimationFrame)")
    assert page.screenshot() != before
    assert not errors, errors
