"""What tests need from outside Python. Without it they are skipped, except in CI, where that is a failure."""

import os
import shutil
import threading
from pathlib import Path

import pytest

pytest.register_assert_rewrite("support", "reference", "browsing", "on_page")

TESTS = Path(__file__).parent


def needed(found, what):
    if not found:
        assert not os.environ.get("CI"), f"CI must have {what}"
        pytest.skip(f"{what} is not installed: see .ci/run")
    return found


@pytest.fixture(scope="session")
def browser():
    """Chromium, driven by Playwright."""
    path = needed(shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    """A page in Chromium, on which no script may fail."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(45000)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context.new_page()
    context.close()
    assert not errors


@pytest.fixture(scope="session")
def npm_package():
    """The folder of a package that `package.json` lists, by its name."""

    def folder(name):
        needed((TESTS / "node_modules" / name).is_dir(), f"{name} from npm")
        return TESTS / "node_modules" / name

    return folder


@pytest.fixture(scope="session")
def pyodide(npm_package):
    """Exports take Pyodide from npm's copy."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DENDROGRADE_PYODIDE", str(npm_package("pyodide")))
        yield npm_package("pyodide")


@pytest.fixture(scope="session")
def site():
    """The address of a practice server."""
    import waitress

    from dendrograde.web.app import create_app

    server = waitress.create_server(create_app(), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{server.effective_port}/"
