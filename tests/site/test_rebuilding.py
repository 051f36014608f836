"""The course, built again in another folder, is the same byte for byte."""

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


def test_the_site_depends_on_no_folder_day_hash_seed_or_cache(site, tmp_path):
    project = Project.of_course(tmp_path)
    project.build(PYTHONHASHSEED="1", SOURCE_DATE_EPOCH="1000000000")
    assert differences(site, project.site) == []
    project.build(PYTHONHASHSEED="2")
    assert differences(site, project.site) == []
