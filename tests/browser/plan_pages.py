"""The admin's pages for lists and plans, as staff use them. Counts each click and each entry."""

import re

from playwright.sync_api import expect


class Staff:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.actions = 0
        self.status = page.locator("#status")

    def press(self, name, role="button"):
        self.actions += 1
        self.page.get_by_role(role, name=name, exact=role == "button").first.click()

    def follow(self, name):
        with self.page.expect_navigation():
            self.press(name, "link")

    def fill(self, label, text):
        self.actions += 1
        self.page.get_by_label(label).fill(text)

    def choose(self, label, option):
        """Leaves alone, and does not count, what is chosen already."""
        field = self.page.get_by_label(re.compile(f"^{label}"))
        if not field.locator("option:checked").inner_text().endswith(option):
            self.actions += 1
            wanted = field.locator("option", has_text=re.compile(f"{re.escape(option)}$"))
            field.select_option(wanted.last.get_attribute("value"))

    def attach(self, file):
        self.actions += 1
        self.page.get_by_label("File:").set_input_files(file)

    def open_list(self, model):
        self.actions += 1
        self.page.goto(f"/admin/building/{model}/")

    def preview_list(self, file):
        self.open_list("place")
        self.follow("Import a list")
        self.choose("Site", self.site)
        self.attach(file)

    def import_list(self, file):
        self.preview_list(file)
        with self.page.expect_navigation():
            self.press("Import")

    def upload(self, file, floor):
        self.choose("Floor:", f"Floor {floor}")
        self.attach(file)

    def scale(self, start, end, length):
        self.page.wait_for_url("**/fit/")
        self.click(start, end)
        self.fill("Its length", length)

    def save_fit(self):
        with self.page.expect_navigation():
            self.press("Save and trace")

    def pixel(self, spot):
        """`spot` is in shares of the picture's width and height, from its top left."""
        expect(self.page.locator("#ground")).to_have_attribute("transform", re.compile("scale"))
        box = self.page.locator("#ground image").bounding_box()
        return box["x"] + spot[0] * box["width"], box["y"] + spot[1] * box["height"]

    def click(self, *spots):
        for spot in spots:
            self.actions += 1
            self.page.mouse.click(*self.pixel(spot))
            self.settle()

    def drag(self, start, end):
        self.actions += 1
        start, end = self.pixel(start), self.pixel(end)
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()
        self.settle()

    def use(self, tool, *spots):
        self.press(tool)
        self.click(*spots)

    def settle(self):
        expect(self.page.locator("#stage[aria-busy=true]")).to_have_count(0)
        self.page.evaluate("new Promise(requestAnimationFrame)")
