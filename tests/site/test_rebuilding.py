"""A course, built again in another folder, is the same byte for byte."""

import pytest

from tests.project import Project


def differences(one, other):
    names = {path.relative_to(site) for site in (one, other) for path in site.rglob("*") if path.is_file()}
    assert len(names) > 100
    return sorted(
        str(name)
        for name in names
        if not ((one / name).exists() and (other / name).exists())
        or (one / name).read_bytes() != (other / name).read_bytes()
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("built", "copy"),
    [("site", Project.of_course), ("sample_site", Project.of_sample)],  # only the sample has data and modules
    ids=["course", "sample"],
)
def test_the_site_depends_on_no_folder_day_hash_seed_or_cache(built, copy, request, tmp_path):
    site, project = request.getfixturevalue(built), copy(tmp_path)
    project.build(PYTHONHASHSEED="1", SOURCE_DATE_EPOCH="1000000000")
    assert differences(site, project.site) == []
    project.build(PYTHONHASHSEED="2")
    assert differences(site, project.site) == []
