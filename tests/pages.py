"""What a person does on any page."""

from playwright.sync_api import expect

_TOUCH = """([selector, type, finger, x, y]) => {
    const event = new PointerEvent(type, {
        bubbles: true, pointerId: 100 + finger, pointerType: "touch", isPrimary: finger === 1,
        buttons: type === "pointerup" ? 0 : 1, clientX: x, clientY: y,
    });
    document.querySelector(selector).dispatchEvent(event);
}"""


def says(page, text):
    expect(page.locator("#status")).to_contain_text(text, timeout=30_000)


def press(page, key, times=1):
    for _ in range(times):
        page.keyboard.press(key)


def middle_of(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, selector, what, finger, x, y):
    """`what` is down, move or up. No driver offers two fingers, so the page is sent the event."""
    page.evaluate(_TOUCH, [selector, f"pointer{what}", finger, x, y])


def copied(page):
    page.click("#copy")
    expect(page.locator("#receipt")).to_contain_text("Copied")
    text = page.input_value("#text")
    page.click("#close")
    return text


def choose_solution(page, number):
    page.select_option("#solution", index=number - 1)
    page.wait_for_function(
        f"() => typeof solutionNumber === 'number' && solutionNumber === {number}"
    )


def places_of_controls(page):
    return page.evaluate(
        """[...document.querySelectorAll(".controls > *")].map((control) => {
            const { x, y, width, height } = control.getBoundingClientRect();
            return [x + scrollX, y + scrollY, width, height].map(Math.round);
        })"""
    )


def choose_by_hand(page, label):
    """As after a click, the menu is left with the focus."""
    page.dispatch_event("#line", "pointerdown")
    page.focus("#line")
    page.select_option("#line", label=label)
