"""The editor's two homes. Import ``home`` and ``site``, and a test that takes ``home`` runs in both."""

import pytest

from tests.app.hosting import built, hosting
from tests.app.shared_snapshot import HostWithSnapshot
from tests.web.running import serving


@pytest.fixture(scope="module")
def site(testrun_uid):
    return built(testrun_uid)


@pytest.fixture(scope="module", params=["serve", "app"])
def home(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    with (
        serving(folder)
        if request.param == "serve"
        else hosting(request.getfixturevalue("site"), folder, HostWithSnapshot) as running
    ):
        yield running
