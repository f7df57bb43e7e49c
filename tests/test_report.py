import datetime

import pytest
from test_render import HOSTILE
from test_tables import save

from rootward import InputError
from rootward.report.dates import day_part, parse_days

REVIEWS = {
    "The pizza was delicious, but the service was slow.": 6,
    "Slow service. We loved the pizzas.": 3,
    "The service was very slow! The service was slow.": 2,
    f"The soup was awful. {HOSTILE}": 1,
    "": 1,
}


@pytest.fixture(scope="module")
def report(tmp_path_factory, command):
    folder = tmp_path_factory.mktemp("report")
    texts = [text for text, count in REVIEWS.items() for _ in range(count)]
    shops = ["North"] * 5 + ["north "] * 4 + ["<b>South</b>"] * 4
    days = ["01/02/2026"] * 6 + ["25/09/2026 10:30"] * 5 + ["soon", ""]
    rows = [["shop", "day", "review"], *zip(shops, days, texts, strict=True)]
    options = "--by", "Shop", "--date", "day", "--target", "pizza,wine"
    command("report", "-i", save(folder / "a.csv", rows), "-o", folder / "a.html", *options)
    return folder / "a.html"


def test_alike_remarks_are_grouped_and_each_review_counts_once(page, report):
    page.goto(report.as_uri())
    complaint, praise = (side.locator("details").first for side in page.locator("section").all())
    assert complaint.inner_text().split()[:2] == ["service", "11"]
    assert "slow\xa0(11)" in complaint.inner_text()
    assert "Slow service" in complaint.locator("mark").all_inner_texts()
    assert praise.inner_text().split()[:2] == ["pizza", "9"]
    assert "12 reviews" in page.inner_text("body")
    assert "Left out as empty: 1" in page.inner_text("body")


def test_breakdowns(page, report):
    page.goto(report.as_uri())
    rows = [row.split("\t")[:2] for row in page.locator("tr:has(td)").all_inner_texts()]
    assert dict(rows) == {
        "pizza": "9",
        "wine": "0",
        "<b>South</b>": "3",
        "North": "9",
        "2026-02": "6",
        "2026-09": "5",
        "(no date)": "1",
    }


def test_the_page_loads_nothing_runs_nothing_and_fits_a_phone(page, report):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(report.as_uri())
    assert requests == [report.as_uri()]
    assert page.locator("script, img").count() == 0
    assert "<script>" in page.text_content("body")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


@pytest.mark.parametrize(
    "spelling",
    [
        "2026-03-04",
        "2026-03-04T23:30:00+05:00",
        "2026/3/4",
        "20260304",
        "04.03.2026",
        "4 March 2026",
        "Mar 4, 2026, 9:30 PM",
        "04-MAR-26",
        "Wed Mar 04 09:30:00 +0000 2026",
        "1772625600",
    ],
)
def test_date_spellings(spelling):
    assert list(parse_days({day_part(spelling)}, None).values()) == [datetime.date(2026, 3, 4)]


def test_the_order_of_day_and_month_is_never_guessed():
    assert parse_days({"03/04/2026", "03/25/2026"}, None)["03/04/2026"].month == 3
    assert parse_days({"03/04/2026", "2026-01-02"}, "day-first") == {
        "03/04/2026": datetime.date(2026, 4, 3),
        "2026-01-02": datetime.date(2026, 1, 2),
    }
    with pytest.raises(InputError, match="03/04/2026 could have its day or its month first"):
        parse_days({"03/04/2026"}, None)
    with pytest.raises(InputError, match="holds no dates"):
        parse_days({"5", "North"}, None)


def test_a_report_on_nothing_is_refused(tmp_path, command):
    source = save(tmp_path / "a.csv", [["id", "text"], ["1", ""]])
    assert "holds no text" in command("report", "-i", source, "-o", tmp_path / "a.html", status=1)
    assert list(tmp_path.iterdir()) == [source]
