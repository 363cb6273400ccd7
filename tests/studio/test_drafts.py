"""No work is lost in the studio: drafts, tabs, restarts and saving."""

import json
import os
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from renderer import DesignError
from renderer.studio.drafts import Draft, Drafts, File, Keep, Mark
from renderer.studio.folder import Folder
from renderer.studio.server import _guarded_app

DESIGN = "[tiles.a]\npattern = 'b'\n"
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("blocked", "SecurityError"); } })"""


def kept(drafts, name="a.toml", time=1, draft_id=None, origin=None):
    draft_id = draft_id or str(uuid4())
    draft = Draft(draft_id, time, File(name, "", None), "b", False, "a")
    drafts.keep(Keep(draft_id, draft, origin))
    return Mark(draft_id, time)


def offered(drafts):
    return [Mark(draft.id, draft.time) for draft in drafts.offered()]


def test_a_draft_is_shelved_only_while_a_copy_stands_in_for_it(folder):
    drafts = Drafts(folder)
    first = kept(drafts)
    copy = kept(drafts, time=2, origin=first)
    assert offered(drafts) == [copy]
    assert drafts.find(first.id).text == "b"
    drafts.keep(Keep(copy.id, None, first))
    assert offered(drafts) == [first]
    later = kept(drafts, time=3, draft_id=first.id)
    drafts.shelve(first)
    assert offered(drafts) == [later]


def test_only_shelved_drafts_expire_and_a_damaged_one_hides_nothing(folder, state_folder):
    drafts = Drafts(folder)
    wanted = kept(drafts)
    discarded = kept(drafts)
    drafts.shelve(discarded)
    for path in list(state_folder.rglob("*.json")):
        os.utime(path, (0, 0))
        path.with_stem(str(uuid4())).write_bytes(path.read_bytes()[:40])
    assert offered(drafts) == [wanted]
    assert drafts.find(discarded.id) is None


def test_a_draft_is_found_from_any_folder_that_holds_its_file(folder):
    kept(Drafts(folder / "é 1"), "ü%.toml")
    kept(Drafts(folder / "é 1"), "")
    assert [draft.file.name for draft in Drafts(folder).offered()] == ["é 1/ü%.toml"]
    assert Drafts(folder / "é").offered() == []


@pytest.mark.parametrize("char", "\u3000\u00a0\u200c")
def test_names_may_hold_any_scripts_spaces_and_joiners(folder, char):
    Folder(folder).write(f"a{char}b.toml", DESIGN, None)
    assert Folder(folder).names() == [f"a{char}b.toml"]


@pytest.mark.parametrize(
    ("name", "reason"),
    [("1:2.toml", "has ':'"), ("a\0.toml", "control"), ("../a.toml", "outside"), (".a.txt", "dot")],
)
def test_a_name_is_refused_for_its_true_reason(folder, name, reason):
    with pytest.raises(DesignError, match=reason):
        Folder(folder).write(name, DESIGN, None)


@pytest.mark.parametrize(("port", "status"), [(80, 200), (8080, 403)])
def test_only_port_80_may_be_left_out_of_the_host(port, status):
    app = _guarded_app(port)
    app.get("/")(lambda: "page")
    headers = {"Host": "127.0.0.1", "Origin": "http://127.0.0.1"}
    assert app.test_client().get("/", headers=headers).status_code == status


@pytest.fixture
def server(studio):
    Path("a.toml").write_text(DESIGN)
    return studio("a.toml")


@pytest.fixture
def tab(new_page):
    """Opens tabs of one browser, which logs each request that fails."""
    first = new_page()
    errors = []

    def open_tab(server):
        page = first.context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(server.address)
        page.wait_for_selector("#floor[src]")
        return page

    open_tab.context = first.context
    yield open_tab
    assert errors == []


def sees(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=15_000)


def holds(page, text):
    expect(page.locator("#source")).to_have_value(text, timeout=15_000)


def press(page, name):
    scope = page.locator("dialog[open], body:not(:has(dialog[open]))")
    scope.get_by_role("button", name=name, exact=True).click()


def append(page, text):
    page.get_by_role("tab", name="Source").click()
    page.focus("#source")
    page.keyboard.press("Control+End")
    page.keyboard.type(text, delay=20)
    page.wait_for_timeout(200)
    return page.input_value("#source")


def stop(server):
    server.terminate()
    server.wait()


def test_each_tab_keeps_its_own_work(server, tab):
    first = tab(server)
    second = tab(server)
    work = append(first, "# one")
    Path("a.toml").write_text(DESIGN + "# disk\n")
    holds(second, DESIGN + "# disk\n")
    third = tab(server)
    holds(third, work)
    press(third, "Load that version")
    first.reload()
    holds(first, work)
    sees(first, "#name", "unsaved")
    third.close()

    works = []
    for page, comment in [(first, "# new 1"), (second, "# new 2")]:
        press(page, "New or open…")
        press(page, "blank")
        sees(page, "#name", "New design")
        works.append(append(page, comment))
    for page, text in zip([first, second], works, strict=True):
        page.reload()
        holds(page, text)
    press(second, "New or open…")
    expect(second.locator(".drafts li")).to_have_count(3)
    press(second, "a.toml · unsaved")
    holds(second, work)


def test_a_draft_outlives_its_port_and_needs_no_site_data(server, tab, studio, folder):
    tab.context.add_init_script(BLOCK_STORAGE)
    page = tab(server)
    work = append(page, "# one")
    stop(server)
    page = tab(studio("a.toml"))
    holds(page, work)
    work = append(page, "2")
    page.dblclick("#save")
    sees(page, "#name", "a.toml · saved")
    page.wait_for_timeout(300)
    expect(page.locator("dialog")).to_be_hidden()
    assert (Path("a.toml").read_text(), Drafts(folder).offered()) == (work, [])


def test_an_old_tab_warns_and_then_carries_on(server, tab, studio):
    page = tab(server)
    stop(server)
    sees(page, "#notice", "has stopped")
    work = append(page, "# away")
    with page.expect_download() as download:
        press(page, "Download the source")
    assert Path(download.value.path()).read_text() == work
    with page.expect_event("dialog") as warning:
        page.close(run_before_unload=True)
    warning.value.dismiss()
    again = studio("a.toml", port=urlsplit(server.address).port)
    sees(page, "#notice", "started again")
    newer = tab(again)
    holds(newer, work)
    expect(page.locator("#notice")).to_be_empty()
    page.keyboard.press("Control+s")
    sees(page, "#name", "· saved")
    assert Path("a.toml").read_text() == work
    newer.goto(server.address)
    sees(newer, "main", "new address each time")


def test_a_draft_left_in_the_browser_is_taken_over(server, tab):
    page = tab(server)
    setup = page.evaluate("fetch('setup').then(it => it.json())")
    file = {"name": "a.toml", "text": DESIGN, "version": Folder(Path()).read("a.toml").version}
    old = {"file": file, "text": DESIGN + "# old", "isPattern": False, "title": "a"}
    entry = [f"bdpq:{setup['folder']}:a.toml", json.dumps(old)]
    page.evaluate("entry => localStorage.setItem(...entry)", entry)
    page = tab(server)
    holds(page, DESIGN + "# old")
    assert page.evaluate("localStorage.length") == 0
    press(page, "Discard it")
    holds(page, DESIGN)
    page.wait_for_timeout(300)
    holds(tab(server), DESIGN)


def test_a_notice_goes_with_its_file_and_a_lost_file_is_kept(server, tab):
    other = DESIGN + "# other\n"
    Path("b.toml").write_text(other)
    page = tab(server)
    append(page, "# mine")
    Path("a.toml").write_text(DESIGN + "# theirs")
    sees(page, "#notice", "a.toml was changed")
    press(page, "New or open…")
    press(page, "b.toml")
    holds(page, other)
    expect(page.locator("#notice")).to_be_empty()
    Path("b.toml").rename("c.toml")
    sees(page, "#name", "b.toml · unsaved")
    page.reload()
    sees(page, "#notice", "b.toml has been renamed or deleted")
    press(page, "Save it again")
    sees(page, "#name", "b.toml · saved")
    assert Path("b.toml").read_text() == other


def test_shortcuts_focus_and_saving_a_mistake(server, tab):
    page = tab(server)
    work = append(page, "x")
    keyboard = page.context.new_cdp_session(page)

    def control(key, code):
        event = {"type": "keyDown", "modifiers": 2, "key": key, "code": code}
        keyboard.send("Input.dispatchKeyEvent", event)

    page.focus("#undo")
    page.keyboard.press("Enter")
    expect(page.locator("#undo")).to_be_disabled()
    expect(page.locator("#undo")).to_be_focused()
    control("н", "KeyY")  # Russian
    holds(page, work)
    control("z", "KeyW")  # AZERTY
    holds(page, DESIGN)
    control("y", "KeyT")  # Dvorak, whose ; is no Z
    holds(page, work)
    control(";", "KeyZ")
    control("ы", "KeyS")
    sees(page, "#notice", "Saved, but a.toml has a mistake at line 3")
    assert Path("a.toml").read_text() == work


def test_waiting_downloads_hold_up_nothing(server, tab):
    page = tab(server)
    held = []
    page.route("**/download/*", lambda route: held.append(route))
    page.click("#menu summary")
    for each in page.locator("#downloads button").all():
        each.click()
    page.keyboard.press("Escape")
    page.get_by_role("tab", name="Source").click()
    page.fill("#source", DESIGN.replace("'b'", "'q'"))
    page.get_by_role("tab", name="Text").click()
    sees(page, "#floor-text", "|qp|")
    assert len(held) == 1
    with page.expect_request("**/download/svg"):
        held[0].fulfill(body="picture")
    page.unroute_all(behavior="ignoreErrors")
