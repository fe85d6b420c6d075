"""A server, and Chromium with its page."""

import shutil

import pytest
from browsing import opened, serving
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="session")
def address():
    with serving("--port", "0") as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--no-proxy-server"]
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)


@pytest.fixture
def page(browser, address):
    with browser.new_context() as context:
        errors = []
        context.on("weberror", lambda error: errors.append(error.error))
        yield opened(context, address)
        assert not errors
