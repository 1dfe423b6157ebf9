"""Every test runs in each browser. The reports that several tests read are made once."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest
from browser import LAPTOP, Browser, Chromium, Firefox
from program import ANNOTATION, GOLUB, GOLUB_SAMPLES, Report, make_report, write_rows


@pytest.fixture(scope="session", params=[Chromium, Firefox], ids=["chromium", "firefox"])
def started(request: Any, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Browser]:
    browser = request.param(tmp_path_factory.mktemp("browser"))
    yield browser
    browser.driver.quit()


@pytest.fixture
def browser(started: Browser) -> Iterator[Browser]:
    """Every test also demands a silent console, and no request."""
    started.resize_page(*LAPTOP)
    yield started
    assert started.collect_errors() == []


@pytest.fixture(scope="session")
def golub(tmp_path_factory: pytest.TempPathFactory) -> Report:
    return make_report(tmp_path_factory.mktemp("golub"), "modules", GOLUB, *ANNOTATION, "--resamples", 2)


@pytest.fixture(scope="session")
def cluster_sets(tmp_path_factory: pytest.TempPathFactory, golub: Report) -> Path:
    """Parts of the modules, since no cluster is enriched in a set of the Gene Ontology."""
    lines = [
        [f"{name}.{part}", f"Part {part} of {name}", *genes[part::part]]
        for name, genes in golub.members.items()
        for part in range(1, 7)
    ]
    return write_rows(tmp_path_factory.mktemp("sets") / "parts.gmt", [line for line in lines if len(line) > 2])


@pytest.fixture(scope="session")
def curvature_report(tmp_path_factory: pytest.TempPathFactory, cluster_sets: Path) -> Report:
    options = ["--tcor", "0.7", "--tcurv", "0.4", "--sets", cluster_sets, "--samples", GOLUB_SAMPLES]
    return make_report(tmp_path_factory.mktemp("curvature_report"), "curvature", GOLUB, *options)
