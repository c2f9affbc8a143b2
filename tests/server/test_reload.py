import os
import signal

import yaml

from tests.support.processes import wait_for
from tests.support.replica import policy, replica, whoasks
from tests.support.upstream import upstream


def budgeted(calls, **sections):
    return yaml.safe_dump(policy(budget={"calls_per_day": calls}, **sections))


def swap_config_map(mount, version, text):
    """As the kubelet does it: a new directory, and one atomic change of a link."""
    (mount / version).mkdir()
    (mount / version / "policy.yaml").write_text(text)
    (mount / "..data_tmp").symlink_to(version)
    (mount / "..data_tmp").replace(mount / "..data")


def test_the_policy_follows_its_file_and_a_bad_one_keeps_the_old(tmp_path):
    file = tmp_path / "policy.yaml"
    swap_config_map(tmp_path, "..1", budgeted(100))
    file.symlink_to("..data/policy.yaml")
    with upstream() as server, replica(tmp_path, server.url, {}, "--policy", file) as proxy:

        def limit():
            return proxy.metric("budget_limit", unit="calls")

        swap_config_map(tmp_path, "..2", budgeted(200))
        wait_for(lambda: limit() == 200)

        file.write_text("budget: {cals_per_day: 1}")
        wait_for(lambda: "Did you mean 'calls_per_day'?" in proxy.log.read_text())
        proxy.send(["Still probing?"])
        assert (proxy.metric("policy_reload_ok"), limit(), len(server.shadows)) == (0, 200, 2)

        # The mistake is now in a pack that no good policy has named, and only the pack is mended.
        (tmp_path / "mine.yaml").write_text("axs: {}")
        file.write_text(budgeted(300, packs=["mine.yaml"]))
        wait_for(lambda: "Did you mean 'axes'?" in proxy.log.read_text())
        (tmp_path / "mine.yaml").write_text("axes: {}")
        wait_for(lambda: limit() == 300 and proxy.metric("policy_reload_ok"))

        # A change that leaves the size and time as they were, which only a signal reveals.
        status = file.stat()
        proxy.monitor().suspend()
        file.write_text(budgeted(400))
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
        proxy.monitor().resume()
        proxy.process.send_signal(signal.SIGHUP)
        wait_for(lambda: limit() == 400)


def test_check_exits_2_on_a_mistake_and_serve_refuses_minors(tmp_path):
    file = tmp_path / "policy.yaml"
    file.write_text("sampling:\n  rat: 1\n")
    checked = whoasks("check", file)
    assert checked.returncode == 2
    assert checked.stderr == f"{file}:2: sampling.rat: unknown key. Did you mean 'rate'?\n"

    file.write_text("packs: [core, minors]\n")
    assert "`serve` does not" in whoasks("check", file).stdout
    served = whoasks("serve", WHOASKS_UPSTREAM="http://127.0.0.1:1", WHOASKS_POLICY=str(file))
    assert served.returncode == 2
    assert f"{file}:1: packs[1]" in served.stderr
