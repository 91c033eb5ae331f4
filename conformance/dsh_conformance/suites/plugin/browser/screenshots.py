"""Pictures of the plugin's entries and of the page, with all that is private blanked out."""

from base64 import b64encode
from collections.abc import Sequence

from dsh_conformance.launch.browser import HEIGHT, WIDTH
from dsh_conformance.launch.page import Page
from dsh_conformance.protocol.trace import Trace
from dsh_conformance.redaction import printable

MAX_PICTURES = 30
_MARGIN = 16
_BLANKED = (
    "[data-conformance-private] { filter: contrast(0) !important; background: gray !important }"
)
_UNREADABLE = "canvas, iframe, img, video, embed, object { visibility: hidden !important }"


class Screenshots:
    def __init__(self, scripted: Sequence[str], *, has_secrets: bool) -> None:
        """With secrets of the user's about, what cannot be searched for them is left out too."""
        self._scripted = scripted
        self._style = _BLANKED + (_UNREADABLE if has_secrets else "")
        self._taken: dict[tuple[str | None, str], bytes] = {}

    def of_the_page(self, page: Page, occasion: str) -> None:
        self._take(page, (None, occasion), [0, 0, WIDTH, HEIGHT])

    def of_new_entries(self, page: Page) -> None:
        for shown in page.ask("shownEntries"):
            name = shown["slot"], shown["entry"]
            if name not in self._taken:
                page.host.note("page/entry-shown", slot=shown["slot"], entry=shown["entry"])
                self._take(page, name, shown["box"])

    def added_to(self, trace: Trace, page: Page) -> Trace:
        """After the trace has been redacted, which would cut them short."""
        for (slot, entry), picture in self._taken.items():
            names = page.host.redactor.fields({"slot": slot, "entry": entry})
            trace = trace.with_record("page/screenshot", **names, jpeg=b64encode(picture).decode())
        return trace

    def _take(self, page: Page, name: tuple[str | None, str], box: Sequence[float]) -> None:
        if name in self._taken or len(self._taken) >= MAX_PICTURES:
            return
        left, top = (max(each - _MARGIN, 0) for each in box[:2])
        right, bottom = min(box[2] + _MARGIN, WIDTH), min(box[3] + _MARGIN, HEIGHT)
        clip = {"x": left, "y": top, "width": right - left, "height": bottom - top}
        private = self._private_texts(page)
        page.ask("markPrivate", private)
        picture = page.screenshot(clip, self._style)
        # What came while the picture was being taken may be in it, and not blanked.
        if set(self._private_texts(page)) <= set(private):
            self._taken[name] = picture

    def _private_texts(self, page: Page) -> list[str]:
        def is_private(text: str) -> bool:
            for scripted in self._scripted:
                text = text.replace(scripted, "")
            return page.host.redactor.line(text) != printable(text)

        return list(filter(is_private, page.ask("texts")))
