"""The few things that tests do in both browsers: Chromium through Playwright, and Firefox through Selenium."""

import base64
import time

PAPERS = {"a4": (21.0, 29.7), "letter": (21.59, 27.94)}  # centimetres
PATIENCE = 30  # seconds


class Tab:
    """What is built on the actions that each browser's subclass has."""

    def wait(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not self.run(f"() => Boolean({condition})"):
            assert time.monotonic() < deadline, f"Never true: {condition}\n{self.text()[-600:]}"
            time.sleep(0.03)

    def text(self):
        return self.run("() => document.body.innerText")

    def shows(self, text):
        self.wait(f"document.body.innerText.includes({text!r})")

    def press(self, label):
        if self.run("label => document.querySelector('.more div')?.textContent.includes(label)", label):
            self.click("//summary")
        self.click(f'(//button[.="{label}" or @aria-label="{label}"])[last()]')

    def type(self, label, text):
        self.keys(f'//*[@aria-label="{label}"]', text)

    def value(self, label):
        return self.run("""label => document.querySelector(`[aria-label="${label}"]`)?.value""", label)

    def sign_in(self, student):
        self.shows("Get your problems")
        self.keys("//input", f"{student}\n")
        self.wait("document.querySelector('.columns')")


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page = self.frame = page
        self.open = page.goto
        self.reload = page.reload

    def run(self, function, argument=None):
        return self.frame.evaluate(function, argument)

    def click(self, xpath):
        self.frame.click(f"xpath={xpath}")

    def keys(self, xpath, text):
        self.frame.locator(f"xpath={xpath}").press_sequentially(text)

    def new_tab(self):
        return ChromiumTab(self.page.context.new_page())

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def pdf(self, paper):
        return self.page.pdf(format=paper)

    def downloaded(self, label):
        with self.page.expect_download() as download:
            self.press(label)
        return download.value.path().read_text("utf-8")

    def enter_frame(self):
        self.frame = self.page.query_selector("iframe").content_frame()


def start_firefox(binary, geckodriver, downloads):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = binary, True
    options.add_argument("-headless")
    options.set_preference("security.fileuri.strict_origin_policy", True)  # as users have it; geckodriver turns it off
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    driver = webdriver.Firefox(options, webdriver.FirefoxService(geckodriver))
    driver.set_script_timeout(10 * PATIENCE)
    return driver


class FirefoxTab(Tab):
    def __init__(self, driver, downloads):
        driver.switch_to.window(driver.window_handles[0])
        driver.switch_to.new_window("tab")
        self._driver, self.handle, self.downloads = driver, driver.current_window_handle, downloads

    @property
    def driver(self):
        if self._driver.current_window_handle != self.handle:
            self._driver.switch_to.window(self.handle)
        return self._driver

    def open(self, address):
        self.driver.get(address)

    def reload(self):
        self.driver.refresh()

    def run(self, function, argument=None):
        return self.driver.execute_script("return window.eval(arguments[0])(arguments[1])", f"({function})", argument)

    def click(self, xpath):
        self.driver.find_element("xpath", xpath).click()

    def keys(self, xpath, text):
        self.driver.find_element("xpath", xpath).send_keys(text.replace("\n", "\ue007"))  # WebDriver's Enter

    def new_tab(self):
        return FirefoxTab(self._driver, self.downloads)

    def resize(self, width, height):
        self.driver.browsing_context.set_viewport(context=self.handle, viewport={"width": width, "height": height})

    def pdf(self, paper):
        from selenium.webdriver.common.print_page_options import PrintOptions

        options = PrintOptions()
        options.page_width, options.page_height = PAPERS[paper]
        options.shrink_to_fit = False
        return base64.b64decode(self.driver.print_page(options))

    def downloaded(self, label):
        self.press(label)
        path, deadline = self.downloads / "answer.yaml", time.monotonic() + PATIENCE
        while not (path.exists() and path.stat().st_size):
            assert time.monotonic() < deadline, "Nothing was downloaded"
            time.sleep(0.03)
        text = path.read_text("utf-8")
        path.unlink()
        return text

    def enter_frame(self):
        """A sandboxed frame has a process of its own, and keys are lost until that has the focus."""
        self.driver.switch_to.frame(0)
        self.wait("document.querySelector('input')")
        self.run("() => addEventListener('keydown', () => { window.hearsKeys = true; })")
        deadline = time.monotonic() + PATIENCE
        while not self.run("() => window.hearsKeys"):
            assert time.monotonic() < deadline, "The frame takes no keys"
            self.click("//input")
            self.keys("//input", "\ue008")  # WebDriver's Shift
