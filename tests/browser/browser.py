"""Opens reports in headless Chromium and Firefox."""

import base64
import json
import os
import shutil
import subprocess
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromeService
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

LAPTOP = (1366, 768)
PHONE = (390, 844)
WINDOW = (1400, 1100)
A4_IN_CM = {"width": 21.0, "height": 29.7}


def find_program(*names: str) -> str:
    for name in names:
        if path := shutil.which(name):
            return path
    raise SystemExit(f"{names[0]} is not on the PATH; docs/report.md says where to get it")


class Browser(ABC):
    """One browser, which keeps its profile and the files that it saves under `directory`."""

    def __init__(self, directory: Path) -> None:
        self.downloads = directory / "downloads"
        self.downloads.mkdir()
        self.driver: Any = self.start_driver(directory)
        self.resize_page(*LAPTOP)

    @abstractmethod
    def start_driver(self, directory: Path) -> Any:
        """Returns Selenium's driver."""

    @abstractmethod
    def resize_page(self, width: int, height: int) -> None:
        """Sets the size of the page, which may be less than a window allows."""

    @abstractmethod
    def collect_errors(self) -> list[str]:
        """The page's errors and warnings, and in Chromium its requests for anything but itself, since the last call."""

    @abstractmethod
    def dispatch_touch(self, *fingers: list[tuple[float, float]]) -> None:
        """Puts each finger down at the first point of its path, moves them together, and lifts them."""

    def open_page(self, page: Path, address: str = "") -> None:
        self.driver.get("about:blank")
        self.collect_errors()
        self.driver.get(page.resolve().as_uri() + address)
        self.wait_until_idle()

    def run_script(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def wait_until_idle(self) -> None:
        """Waits until no part of the page is busy, and the network has been drawn."""
        self.run_script(
            """return (async () => {
                do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
                while (document.querySelector("[aria-busy=true]"));
                await new Promise((resolve) => requestAnimationFrame(resolve));
            })()"""
        )

    def find_element(self, selector: str) -> WebElement:
        element: WebElement = self.driver.find_element(By.CSS_SELECTOR, selector)
        return element

    def get_texts(self, selector: str) -> list[str]:
        script = "return [...document.querySelectorAll(arguments[0])].map((element) => element.textContent)"
        return list(self.run_script(script, selector))

    def get_text(self, selector: str) -> str:
        (only,) = self.get_texts(selector)
        return only

    def get_rows(self, selector: str) -> list[dict[str, str]]:
        """The rows of the table within `selector`, by heading."""
        script = """return [...document.querySelectorAll(`${arguments[0]} tbody tr`)].map((row) =>
            Object.fromEntries([...row.cells].map((cell) => [cell.dataset.label, cell.textContent])))"""
        return list(self.run_script(script, selector))

    def is_in_view(self, selector: str) -> bool:
        script = """const { top, bottom, left, right } = arguments[0].getBoundingClientRect();
            return bottom > top && top >= -1 && bottom <= innerHeight + 1 && left >= 0 && right <= innerWidth"""
        return bool(self.run_script(script, self.find_element(selector)))

    def scroll_to(self, selector: str) -> WebElement:
        element = self.find_element(selector)
        self.run_script("arguments[0].scrollIntoView({block: 'center'})", element)
        return element

    def click_element(self, selector: str) -> None:
        self.scroll_to(selector).click()
        self.wait_until_idle()

    def make_pointer(self) -> Any:
        chain: Any = webdriver.ActionChains  # Selenium gives it no types
        return chain(self.driver, duration=0)

    def download_file(self, selector: str) -> Path:
        """Clicks a button, and returns the file that it saves."""
        for old in self.downloads.iterdir():
            old.unlink()
        self.click_element(selector)

        def list_downloads(_: object) -> list[Path]:
            files = list(self.downloads.iterdir())
            if any(file.suffix in (".crdownload", ".part") or file.name.startswith(".") for file in files):
                return []
            return [file for file in files if file.stat().st_size > 0]

        saved: Path = WebDriverWait(self.driver, 30, 0.02).until(list_downloads)[0]
        return saved

    def print_to(self, path: Path) -> Path:
        """As a PDF on A4."""
        path.write_bytes(base64.b64decode(self.driver.execute("printPage", {"page": A4_IN_CM})["value"]))
        return path


class Chromium(Browser):
    FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync""".split()

    def start_driver(self, directory: Path) -> Any:
        options: Any = webdriver.ChromeOptions()
        options.binary_location = find_program("chromium", "chromium-browser", "google-chrome")
        for flag in [*self.FLAGS, "--window-size={},{}".format(*WINDOW), f"--user-data-dir={directory / 'profile'}"]:
            options.add_argument(flag)
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium does not start as root with it
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        driver: Any = webdriver.Chrome(service=ChromeService(find_program("chromedriver")), options=options)
        downloads = {"behavior": "allow", "downloadPath": str(self.downloads)}
        driver.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
        return driver

    def resize_page(self, width: int, height: int) -> None:
        is_phone = (width, height) == PHONE
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": is_phone}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": is_phone})

    def collect_errors(self) -> list[str]:
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        urls = [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]
        page = self.driver.current_url.partition("#")[0]
        requests = [url for url in urls if url != page and not url.startswith(("blob:", "data:"))]
        return [entry["message"] for entry in self.driver.get_log("browser")] + requests

    def dispatch_touch(self, *fingers: list[tuple[float, float]]) -> None:
        for step, positions in enumerate(zip(*fingers)):
            points = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(positions)]
            event = {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)
        self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        self.wait_until_idle()


class Firefox(Browser):
    # geckodriver turns off updates, telemetry and safe browsing. These stop what is left of background networking.
    PREFERENCES = {
        "network.dns.disabled": True,
        "network.captive-portal-service.enabled": False,
        "network.connectivity-service.enabled": False,
        "network.proxy.type": 0,
        "browser.download.folderList": 2,
        "browser.download.alwaysOpenPanel": False,
        "browser.download.viewableInternally.enabledTypes": "",
    }

    def start_driver(self, directory: Path) -> Any:
        options: Any = webdriver.FirefoxOptions()
        options.binary_location = find_program("firefox-esr", "firefox")
        options.add_argument("-headless")
        options.set_preference("browser.download.dir", str(self.downloads))
        options.set_preference("dom.w3c_touch_events.enabled", 1)
        for name, value in self.PREFERENCES.items():
            options.set_preference(name, value)
        # The console and the page's size are only to be had from Firefox's own window.
        service = FirefoxService(
            find_program("geckodriver"), service_args=["--allow-system-access"], log_path=str(directory / "driver.log")
        )
        driver: Any = webdriver.Firefox(service=service, options=options)
        driver.set_window_size(*WINDOW)
        return driver

    def dispatch_touch(self, *fingers: list[tuple[float, float]]) -> None:
        sources = []
        for finger, path in enumerate(fingers):
            first, *moves = [{"type": "pointerMove", "x": x, "y": y} for x, y in path]
            actions = [first, {"type": "pointerDown", "button": 0}, *moves, {"type": "pointerUp", "button": 0}]
            sources.append(
                {"type": "pointer", "id": f"finger{finger}", "parameters": {"pointerType": "touch"}, "actions": actions}
            )
        self.driver.execute("actions", {"actions": sources})
        self.wait_until_idle()

    def run_in_window(self, script: str) -> Any:
        with self.driver.context(self.driver.CONTEXT_CHROME):
            return self.run_script(script)

    def resize_page(self, width: int, height: int) -> None:
        self.run_in_window(f"gBrowser.selectedBrowser.style.cssText = 'width: {width}px; height: {height}px'")
        WebDriverWait(self.driver, 30, 0.02).until(
            lambda _: self.run_script("return [innerWidth, innerHeight]") == [width, height]
        )

    def collect_errors(self) -> list[str]:
        self.wait_until_idle()
        messages = self.run_in_window(
            """const messages = Services.console.getMessageArray().map(({ message }) => message);
            Services.console.reset();
            return messages"""
        )
        return [message for message in messages if "file:///" in message]


def open_in_libreoffice(workbook: Path, directory: Path) -> Path:
    """Returns the workbook as LibreOffice saves it again, in flat OpenDocument."""
    profile = f"-env:UserInstallation={(directory / 'office').as_uri()}"
    convert = ["--headless", "--convert-to", "fods", "--outdir", str(directory), str(workbook)]
    subprocess.run([find_program("soffice"), profile, *convert], check=True, stdout=subprocess.DEVNULL)
    return directory / f"{workbook.stem}.fods"
