"""An LMS is registered, a teacher picks a problem, and a student's mark outlasts an outage."""

import time
from urllib.parse import urlencode

from chromium import PATIENCE_S
from journey import RIGHT, Journey
from lms_site import LmsSite


class Lms(Journey):
    def enter_frame(self, lms: LmsSite, url: str) -> None:
        self.browser.post("url", url=lms.framing(url))
        self.browser.post("frame", id=0)

    def refuse_self_signed_provider(self) -> None:
        browser = self.browser
        provider = LmsSite(self.server.course.parent, self_signed=True)
        browser.open("/staff/lms")
        browser.click("details:last-of-type summary")
        browser.type("[name=provider]", provider.url)
        browser.type("[name=provider_client]", "client")
        browser.click("#provider [value='2']")
        browser.click("#provider button")
        self.see("lms-provider", "SSL peer certificate")
        provider.shutdown()

    def register(self, lms: LmsSite) -> None:
        browser = self.browser
        browser.open("/staff/lms")
        browser.click("[name=invite]")
        invitation = browser.expect("/lti/register", "#invitation")
        browser.click("summary")
        self.see_in_both_languages("lms-new", "Connect")
        self.enter_frame(
            lms, invitation + "&" + urlencode({"openid_configuration": lms.url + "/configuration"}))
        browser.expect("The judge is registered")
        browser.wait_until("document.readyState === 'complete'")
        browser.click("#close")
        browser.post("frame", id=None)
        browser.wait_until("document.title === 'org.imsglobal.lti.close'")
        browser.open("/staff/lms")
        browser.click("#approve-platform")
        browser.expect("Now add a link")

    def pick(self, lms: LmsSite) -> None:
        browser = self.browser
        self.enter_frame(lms, "/link?as=tess")
        browser.expect("yet to approve the course")
        browser.open("/staff/lms")
        self.see("lms-course", "waits for approval")
        browser.click(".approve-course")
        browser.expect("Fetch the roster")
        browser.post("url", url=lms.url + "/link?as=tess")
        self.see("lms-picker", "100 points")
        self.enter_frame(lms, "/link?as=tess")
        browser.expect("What should the link open?")
        browser.click("[name=JWT]")
        browser.expect("The link is added")

    def run(self) -> None:
        browser = self.browser
        self.server.stop()
        self.server.options = ["--public-url", self.server.url]
        self.server.start()
        self.sign_in_as_instructor()
        self.refuse_self_signed_provider()
        lms = LmsSite(self.server.course.parent)
        self.register(lms)
        self.pick(lms)

        self.enter_frame(lms, "/link?as=ann")
        browser.expect("a tab of its own")
        browser.click("#open")
        browser.follow_new_tab()
        browser.expect("Ann", ".personal")
        assert browser.evaluate("location.pathname").startswith("/problems/")
        lms.is_down = True
        self.hand_in(RIGHT, "Accepted")
        self.sign_in_as_instructor()
        self.wait_for_page("/staff/lms", "status 503")
        self.see_in_both_languages("lms-late", "100 / 100")

        self.server.stop()
        self.server.start()
        lms.is_down = False
        self.wait_for_page("/staff/lms", "None.")
        assert lms.gradebook == {"ann": 100}
        lms.shutdown()

    def wait_for_page(self, path: str, words: str) -> None:
        deadline = time.monotonic() + PATIENCE_S
        self.browser.open(path)
        while words not in self.browser.expect(""):
            assert time.monotonic() < deadline, words
            time.sleep(0.5)
            self.browser.open(path)
