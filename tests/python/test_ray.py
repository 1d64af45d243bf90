"""danwa.ray on a local Ray that stays on the loopback interface."""

import json
import os
import signal
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor

import danwa
import pytest

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def cluster():
    with pytest.MonkeyPatch.context() as patch, tempfile.TemporaryDirectory(prefix="ray") as folder:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # Whatever the system: loopback only.
        patch.setenv("RAY_DATA_PARQUET_FOOTER_NUM_ACTORS", "1")  # Each takes seconds to start.
        import ray
        import ray.data

        # Even with the dashboard and usage statistics off, this server would ask cloud providers' metadata
        # addresses where it runs.
        patch.setattr("ray._private.node.Node.start_api_server", lambda *args, **options: None)
        ray.init(
            "local", num_cpus=2, include_dashboard=False, object_store_memory=200 << 20, _temp_dir=folder
        )
        try:
            assert [node["NodeManagerAddress"] for node in ray.nodes()] == ["127.0.0.1"]
            ray.data.DataContext.get_current().enable_progress_bars = False
            yield ray
        finally:
            ray.shutdown()


def parsing_workers():
    """This test's own Ray workers that are in a parsing task."""
    import psutil  # Ray brings it.

    for process in psutil.Process().children(recursive=True):
        try:
            if "_parse_lines" in " ".join(process.cmdline()):
                yield process.pid
        except psutil.Error:
            continue


def test_each_document_is_written_once_though_a_worker_is_killed(cluster, story, program, tmp_path):
    from danwa.ray import parse_jsonl

    records = [
        json.dumps({"id": f"{n}", "text": f"Case {n}.\u2028{story}", "day": "2020-01-02"}, ensure_ascii=False)
        for n in range(240)
    ]
    records[7], records[100], records[101] = '{"text": 7}', "", '{"text": "No id."}'
    source = tmp_path / "cases.jsonl"
    source.write_text("\ufeff" + "\r\n".join(records))

    with ThreadPoolExecutor(1) as pool, pytest.warns(danwa.DanwaWarning, match="cases.jsonl:8"):
        job = pool.submit(parse_jsonl, source, tmp_path / "out", documents_per_task=30)
        victim = None
        while victim is None and not job.done():
            time.sleep(0.01)
            if list(tmp_path.glob(".out.*/*.jsonl")):
                victim = next(parsing_workers(), None)
        assert victim is not None, job.result()
        os.kill(victim, signal.SIGKILL)
        assert not (tmp_path / "out").exists()
        assert len(job.result()) == 1

    parts = list((tmp_path / "out").iterdir())
    written = [line for part in parts for line in part.read_bytes().splitlines()]
    expected = program("parse", source, "--to", "json", status=1).stdout.encode().splitlines()
    assert (len(parts), len(expected)) == (8, 238)
    assert sorted(written) == sorted(expected)
    assert sorted(os.listdir(tmp_path)) == ["cases.jsonl", "out"]
    with pytest.raises(danwa.UsageError, match="holds files already"):
        parse_jsonl(source, tmp_path / "out")


def test_parquet_keeps_its_columns_and_gains_one(cluster, story, tmp_path):
    import pyarrow as pa
    import pyarrow.parquet as pq
    from danwa.ray import parse_parquet

    table = pa.table({"n": pa.array(range(4), pa.int8()), "body": [story, None, "", "\ufeffHi."]})
    pq.write_table(table, tmp_path / "in.parquet")
    parse_parquet(tmp_path / "in.parquet", tmp_path / "out", text_column="body", documents_per_task=1)
    result = pq.read_table(tmp_path / "out").sort_by("n")
    assert result.drop_columns("discourse").equals(table)
    parsed, null, empty, marked = result["discourse"].to_pylist()
    expected = danwa.parse(story).to_dict()
    assert (parsed["edus"], parsed["error"]) == (expected["edus"], None)
    for node, fields in zip(parsed["rst"], expected["rst"], strict=True):
        assert {key: node[key] for key in fields} == pytest.approx(fields)
    assert (null["rst"], null["error"], empty["rst"]) == (None, "the text is null", [])
    assert marked["edus"] == [{"start": 1, "end": 4}]

    with pytest.raises(danwa.UsageError, match="no column 'text'"):
        parse_parquet(tmp_path / "in.parquet", tmp_path / "failed")
    assert sorted(os.listdir(tmp_path)) == ["in.parquet", "out"]
