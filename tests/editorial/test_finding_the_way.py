"""Our home page and API reference."""

import probkit
from probkit import examples
from tests.course import article
from tests.site.reading import DESKTOP


def test_the_home_page_makes_its_case_in_one_screen(page, site_url):
    page.set_viewport_size(DESKTOP["viewport"])
    page.goto(site_url)
    start = page.get_by_role("link", name="Start the course")
    for part in (start, page.locator(".pk-signature img:visible"), *page.locator(".pk-skills li").all()[:3]):
        box = part.bounding_box()
        assert box["y"] + box["height"] <= DESKTOP["viewport"]["height"]
    start.click()
    page.wait_for_url(f"{site_url}course/uncertainty/")


def test_the_reference_has_every_public_name(site):
    documented = {heading.id for heading in article(site, "reference").css(".doc-heading")}
    tables = [name for name, value in vars(examples).items() if isinstance(value, probkit.Table)]
    assert documented >= {f"probkit.{name}" for name in probkit.__all__}
    assert documented >= {f"probkit.examples.{name}" for name in tables}
    models = [
        "ghostbusters.Board.posterior",
        "ufo.UfoModel.log_evidence",
        "density.Density",
        "plots.plot_table",
    ]
    assert documented >= {f"probkit.{name}" for name in models}
